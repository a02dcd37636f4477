"""How well a library tells an edit of a file from another text that takes its place."""

import json
import lzma
import random
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from harness import argument_parser, data_file, output_of, print_table

# A sentence, and a short report.
LENGTHS = (15, 120)

Words = list[str]


def with_changes(words: Words, share: float, others: Words, chance: random.Random) -> Words:
    """Some words replaced by those of another text, at least one."""
    places = set(chance.sample(range(len(words)), max(1, round(share * len(words)))))
    return [chance.choice(others).upper() if at in places else word for at, word in enumerate(words)]


def share_of_versions(binary: str, pairs: Sequence[Sequence[Words]]) -> float:
    """Add the first text of each pair, write the second over it, and add that."""
    with tempfile.TemporaryDirectory() as folder:
        texts = Path(folder, "texts")
        texts.mkdir()
        add = [binary, "add", str(texts), "--library", f"{folder}/library.taleweft", "--format=jsonl", "--any-language"]
        for side in range(2):
            for number, pair in enumerate(pairs):
                (texts / f"{number}.txt").write_text(" ".join(pair[side]))
            counts = json.loads(output_of(add))
    return float(counts["replaced"] / (counts["replaced"] + counts["added"]))


def main() -> None:
    arguments = argument_parser(__doc__).parse_args()
    stories: dict[str, list[Words]] = defaultdict(list)
    with lzma.open(data_file(arguments.shared, "storylines/ecb_stories.jsonl.xz")) as lines:
        for report in map(json.loads, lines):
            stories[report["story"]].append(report["text"].split())
    rows = [["The file then holds", *(f"{length} words" for length in LENGTHS)]]
    for length in LENGTHS:
        chance = random.Random(0)
        firsts, seconds = ([reports[at][:length] for reports in stories.values()] for at in range(2))
        others = firsts[7:] + firsts[:7]
        cases = {
            "The text with a tenth of its words replaced": [
                with_changes(words, 0.1, other, chance) for words, other in zip(firsts, others, strict=True)
            ],
            "Its first half": [words[: len(words) // 2] for words in firsts],
            "Another outlet's report of the same event": seconds,
            "A report of another event": seconds[7:] + seconds[:7],
        }
        rows += [[name] for name in cases] if len(rows) == 1 else []
        for row, texts in zip(rows[1:], cases.values(), strict=True):
            row.append(f"{share_of_versions(arguments.binary, list(zip(firsts, texts, strict=True))):.0%}")
    print(f"Taken for a new version, of {len(stories)} files:\n")
    print_table(rows)


if __name__ == "__main__":
    main()
