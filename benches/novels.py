"""Measure how whole novels keep their characters together and apart.

For each novel, ten of its commonest names are listed, each of one character. A name's share is the part of its
mentions that lies in one entity. No entity may be the main one of two names.
"""

import json
import re
import sys
from collections import Counter
from typing import Any

from harness import argument_parser, json_lines, output_of, print_table, texts_in

FLOOR = 95.0
# Model-labelled, by the number that starts the novel's id.
NAMES = {
    "1342": "Elizabeth, Mr. Darcy, Jane, Mr. Bingley, Wickham, "
    "Mrs. Bennet, Mr. Collins, Lydia, Lady Catherine, Mr. Bennet",
    "2852": "Holmes, Sir Henry, Watson, Sir Charles, Dr. Mortimer, Stapleton, Barrymore, Selden, Frankland, Mrs. Lyons",
    "113": "Mary, Colin, Dickon, Martha, Ben Weatherstaff, "
    "Mrs. Medlock, Dr. Craven, Mr. Craven, Mrs. Sowerby, Mr. Roach",
    "120": "Silver, Jim, Flint, Dr. Livesey, Gray, Ben Gunn, Captain Smollett, Hands, Mr. Trelawney, Morgan",
    "2641": "Lucy, Cecil, Miss Bartlett, Mr. Beebe, George, "
    "Freddy, Mrs. Honeychurch, Miss Lavish, Mr. Emerson, Mr. Eager",
}


def entities_of(document: dict[str, Any], name: str) -> Counter[int]:
    """The entities of the mentions that are this name and no more."""
    pattern = re.compile(r"\s+".join(map(re.escape, name.split())))
    return Counter(
        number
        for number, entity in enumerate(document["entities"])
        for mention in entity["mentions"]
        if pattern.fullmatch(document["text"], mention["start"], mention["end"])
    )


def figures(document: dict[str, Any]) -> tuple[float, str, list[str]]:
    """The lowest share, its name, and the names that share an entity."""
    found = {name: entities_of(document, name) for name in NAMES[document["id"].split("_")[0]].split(", ")}
    share, worst = min((100 * max(c.values(), default=0) / max(c.total(), 1), name) for name, c in found.items())
    mains = {name: counts.most_common(1)[0][0] for name, counts in found.items() if counts}
    return share, worst, [name for name, main in mains.items() if list(mains.values()).count(main) > 1]


def main() -> int:
    arguments = argument_parser(__doc__).parse_args()
    novels = [novel for novel in texts_in(arguments.shared, "novels") if novel["id"].split("_")[0] in NAMES]
    output = output_of([arguments.binary, "read", "-", "--from", "jsonl"], json_lines(novels))
    found = {document["title"]: figures(document) for document in map(json.loads, output.splitlines())}
    rows = [[title, f"{share:.1f}", name, ", ".join(mixed)] for title, (share, name, mixed) in found.items()]
    print_table([["novel", "lowest share", "its name", "in one entity"], *rows])
    return int(any(share < FLOOR or mixed for share, _, mixed in found.values()))


if __name__ == "__main__":
    sys.exit(main())
