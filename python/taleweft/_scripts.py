"""Script models: what usually happens next in a chain."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, cast

from . import _native
from ._document import Chain
from ._inputs import Path, ReadingOptions, Texts, for_learning, name_or_file
from ._jobs import pipeline, result, run
from ._options import Notation, Order, Select, given
from ._table import Table

Steps: TypeAlias = str | Iterable[str] | Chain
Ranking: TypeAlias = Literal["lift", "probability"]


class ModelOptions(TypedDict, total=False):
    """What to learn, under the command line's names. Each model has its own usual values."""

    events: Notation
    roles: Path
    select: Select
    nominal: bool
    prepositions: bool
    order: Order
    bare: bool
    skip: int | Literal["all"]
    markers: bool
    discounting: Literal["absolute", "witten-bell", "kneser-ney"]
    backoff: bool
    discount: float
    mix: float
    min_documents: int
    dimensions: int
    window: int
    epochs: int
    seed: int
    start_from: Path
    forward: bool
    compact: bool


class LearningOptions(ReadingOptions, ModelOptions, total=False):
    """How to read, and what to learn."""


@dataclass(frozen=True)
class Evidence:
    """How often an answer was seen `after`, `before` or `with` one of the steps around its gap."""

    slot: str
    place: str
    count: int


@dataclass(frozen=True)
class Prediction:
    """A slot for a gap."""

    slot: str
    score: float
    probability: float
    documents: int
    evidence: list[Evidence]
    lift: float


class Model:
    """Ranks the slots that could fill a gap in a chain. Threads may share it."""

    def __init__(self, native: _native.Model) -> None:
        self._native = native

    @classmethod
    def open(cls, path: Path) -> Model:
        """A file of `save`, or of `taleweft learn`. The string `"general"` is the built-in model."""
        return cls(_native.Model.open(name_or_file(path)))

    @classmethod
    def from_bytes(cls, file: bytes) -> Model:
        return cls(_native.Model(file))

    def to_bytes(self) -> bytes:
        return self._native.to_bytes()

    def save(self, path: Path) -> None:
        self._native.save(path)

    @property
    def settings(self) -> dict[str, Any]:
        return dict(json.loads(self._native.settings()))

    @property
    def documents(self) -> int:
        """How many documents with chains it was learned from."""
        return self._native.documents()

    @property
    def slots(self) -> dict[str, int]:
        """Each slot that it can answer with, and how often that was seen."""
        return dict(self._native.slots())

    def predict(
        self, chain: Steps, *, top: int | None = None, entity: str | None = None, rank: Ranking | None = None
    ) -> list[Prediction]:
        """The best slots for the gap `_` among some slots or sentences. Without one, the gap is at the end."""
        options = given(top=top, entity=entity, rank=rank)
        answers = json.loads(result(self._native.predict(pipeline(), _written(chain), options)))
        return [Prediction(**it | {"evidence": [Evidence(**one) for one in it["evidence"]]}) for it in answers]

    def generate(
        self,
        start: Steps = (),
        *,
        steps: int | None = None,
        seed: int | None = None,
        temperature: float | None = None,
        entity: str | None = None,
        rank: Ranking | None = None,
    ) -> list[str]:
        """A likely chain that goes on from some slots or sentences. With a seed its steps are drawn at random."""
        options = given(steps=steps, seed=seed, temperature=temperature, entity=entity, rank=rank)
        return list(json.loads(result(self._native.generate(pipeline(), _written(start), options))))

    def score(self, steps: Steps) -> list[float]:
        """Each step's log probability after those before it. Their sum is the chain's."""
        return list(result(self._native.score(pipeline(), _written(steps))))

    def order(self, steps: Steps) -> list[str]:
        """Some steps in their likeliest order."""
        return list(json.loads(result(self._native.order(pipeline(), _written(steps)))))

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_bytes, (self.to_bytes(),)

    def __repr__(self) -> str:
        return f"<Model {self.settings['model']} of {self.documents:,} documents>"


def _written(steps: Steps) -> str:
    return steps if isinstance(steps, str) else " ".join(steps.slots if isinstance(steps, Chain) else steps)


def settings_of(model: str | None, options: Mapping[str, Any]) -> str:
    if options.get("start_from") is not None:
        options = {**options, "start_from": name_or_file(options["start_from"])}
    return _native.Model.settings_for(given(model=model, **options))


def _split(model: str | None, options: LearningOptions) -> tuple[str, ReadingOptions]:
    reading = {name: value for name, value in options.items() if name not in ModelOptions.__annotations__}
    own = {name: value for name, value in options.items() if name not in reading}
    return settings_of(model, own), cast("ReadingOptions", reading)


def learn(texts: Texts, model: str | None = None, **options: Unpack[LearningOptions]) -> Model:
    """Learn a script model: `weighted-bigram`, `word2vec` or another, and by default the most accurate."""
    settings, reading = _split(model, options)
    return Model(run(lambda pipeline: _native.Model.learn(pipeline, settings), for_learning(texts), reading))


def cloze(
    texts: Texts,
    model: str | None = None,
    *,
    against: str | None = None,
    folds: int | None = None,
    **options: Unpack[LearningOptions],
) -> Table:
    """Measure how often a model finds a step that was hidden from it. The last row has its recall on all tests."""
    settings, reading = _split(model, options)
    texts, test = for_learning(texts), given(against=against, folds=folds)
    return Table(run(lambda pipeline: _native.Model.cloze(pipeline, settings, test), texts, reading))
