"""Write the names of ImageNet's classes with those of their wider kinds, which the image model's answers are put in.

python -m taleweft_training.imagenet imagenet_synsets.txt /usr/share/wordnet models/imagenet.tsv
"""

import argparse
from pathlib import Path

# Nobody looks for a photo by these, or they would mislead.
TOO_WIDE = {
    *("entity", "physical entity", "abstraction", "object", "whole", "artifact", "instrumentality", "matter"),
    *("living thing", "organism", "chordate", "vertebrate", "placental", "causal agent", "commodity", "solid"),
    *("consumer goods", "substance", "device", "covering", "protective covering", "conveyance", "structure"),
    *("equipment", "implement", "container", "communication", "natural object", "creation", "article", "part"),
    *("relation", "durables", "fluid", "instrument", "mechanism", "support", "obstruction", "medium", "foodstuff"),
}


def nouns(wordnet: Path) -> dict[str, tuple[str, list[str]]]:
    """Each synset's first word and its hypernyms, by its offset."""
    synsets = {}
    for line in (wordnet / "data.noun").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            row = line.split(" | ")[0].split()
            synsets[row[0]] = row[4].replace("_", " "), [row[at + 1] for at, sign in enumerate(row) if sign == "@"]
    return synsets


def names(offset: str, synsets: dict[str, tuple[str, list[str]]]) -> list[str]:
    name, hypernyms = synsets[offset]
    wider = [other for hypernym in hypernyms for other in names(hypernym, synsets)]
    return [own for own in dict.fromkeys([name, *wider]) if own not in TOO_WIDE]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("classes", type=Path, help="timm's list of the classes' synsets, in the model's order")
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    synsets = nouns(arguments.wordnet)
    lines = ["\t".join(names(name.removeprefix("n"), synsets)) for name in arguments.classes.read_text().split()]
    arguments.output.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    main()
