"""The product's own decisions. Rust computes the features, for training as for reading."""

import io
import json
import random
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taleweft_training.entities.network import stored
from taleweft_training.entities.texts import Text
from taleweft_training.model_file import Tensors, write_model
from taleweft_training.programs import output_of

# So many bytes of texts are resolved at once, since the features of all would fill the memory.
PORTION = 8 << 20


@dataclass
class Decision:
    """Words are given by their offsets."""

    word: int
    options: list[int]
    features: NDArray[np.float16]


@dataclass
class Resolution:
    """Entities and quotes are as in `taleweft read`, but that each mention's head is an offset."""

    entities: list[dict[str, Any]]
    quotes: list[dict[str, Any]]
    decisions: list[Decision]

    def __post_init__(self) -> None:
        self.heads = [[mention["head"] for mention in entity["mentions"]] for entity in self.entities]
        self.entity_of = {head: number for number, heads in enumerate(self.heads) for head in heads}

    def heads_with(self, head: int) -> list[int]:
        """The head words of a mention's entity."""
        return self.heads[self.entity_of[head]] if head in self.entity_of else [head]


def of_row(row: dict[str, Any]) -> Resolution:
    """From a document as `taleweft read` writes it."""
    entities = [
        entity | {"mentions": [it | {"head": row["words"][it["head"]]["start"]} for it in entity["mentions"]]}
        for entity in row["entities"]
    ]
    return Resolution(entities, row["quotes"], [])


def by_best_links(text: Text) -> Resolution:
    """What the reader alone makes of a text, which the scorers must beat. It has no quotes, and is never sure."""
    (row, candidates), groups = json.loads(text.line), list[list[dict[str, Any]]]()
    for candidate in candidates:
        best = next((link["antecedent"] for link in candidate["links"][:1] if link["score"] > 0), None)
        groups.append([] if best is None else groups[best])
        if candidate["probability"] > 0.5:
            word = row["words"][candidate["word"]]
            groups[-1].append({"start": word["start"], "end": word["end"], "head": word["start"], "confidence": 0})
    distinct = {id(group): group for group in groups if group}
    return Resolution([{"name": "", "mentions": group} for group in distinct.values()], [], [])


def write_scorers(path: Path, networks: dict[str, Tensors]) -> None:
    parts = {f"{name}.{part}": values for name, weights in networks.items() for part, values in stored(weights).items()}
    write_model(path, "entities", parts, {})


def portions(texts: Sequence[Text]) -> Iterator[list[Text]]:
    portion, size = [], 0
    for text in texts:
        portion.append(text)
        size += len(text.line)
        if size >= PORTION:
            yield portion
            portion, size = [], 0
    yield portion


def resolve(
    texts: Sequence[Text], examples: Path, networks: dict[str, Tensors], question: str = "none"
) -> Iterator[tuple[Text, Resolution]]:
    """Each text with what some networks make of it, and their decisions on one question."""
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "entities.model")
        write_scorers(model, networks)
        for portion in portions(texts):
            given = b"".join(text.line for text in portion).decode()
            output = io.BytesIO(output_of(examples / "decisions", given, question, model))
            for text in portion:
                entities, quotes, asked = json.loads(output.readline())
                counts = [count for *_, count in asked]
                features = np.frombuffer(output.read(4 * sum(counts)), "<f4").astype(np.float16)
                rows = np.split(features, np.cumsum(counts))
                decisions = [
                    Decision(word, options, own.reshape(len(options), -1))
                    for (word, options, _), own in zip(asked, rows, strict=False)
                ]
                yield text, Resolution(entities, quotes, decisions)


def with_distractors(text: Text) -> Text:
    """Adds hopeless links, near and far. On texts that it has seen, the reader proposes few but the right ones."""
    generator, (row, candidates) = random.Random(0), json.loads(text.line)
    for at, candidate in enumerate(candidates):
        near = 10 if row["words"][candidate["word"]]["upos"] == "PRON" else 2
        distances = {*range(1, near + 1), *(round(128 ** generator.random()) for _ in range(2))}
        distances -= {at - link["antecedent"] for link in candidate["links"]}
        candidate["links"] += [{"antecedent": at - far, "score": -30} for far in sorted(distances) if far <= at]
    return replace(text, line=json.dumps([row, candidates]).encode() + b"\n")
