"""UDS-Time: pairs of predicates with their order in time."""

from dataclasses import dataclass
from pathlib import Path

from taleweft_training.json_lines import rows_of


@dataclass
class TimedPair:
    text: str
    first: int  # where each predicate's head word starts
    second: int
    relation: str  # of the first to the second: before, after or overlap
    lead: float  # how much earlier the second lies than the first, from -1 to 1


def read_temporal(path: Path) -> list[TimedPair]:
    rows = list(rows_of(path))
    leads = [(row["start1"] - row["start2"] + row["end1"] - row["end2"]) / 2 for row in rows]
    return [
        TimedPair(row["text"], row["event1"][0], row["event2"][0], row["relation"], lead)
        for row, lead in zip(rows, leads, strict=True)
    ]
