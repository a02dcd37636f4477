"""Narrative schemas: what usually happens in a corpus, and to whom."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, Unpack, overload

from . import _native
from ._errors import warn
from ._inputs import Names, Path, ReadingOptions, Texts, for_learning, listed, name_or_file
from ._jobs import run
from ._options import given
from ._table import Table

Method: TypeAlias = Literal["careful", "paper"]

_DRAWN = 5


@dataclass(frozen=True)
class SchemaRole:
    """The slots that one participant fills, and the nouns that it goes by."""

    name: str
    slots: list[str]
    fillers: list[str]


@dataclass(frozen=True)
class Schema:
    """Several verbs in their usual order, whose slots are shared out among roles."""

    seed: str
    score: float
    steps: list[str]
    verbs: list[str] = field(repr=False)
    roles: list[SchemaRole] = field(repr=False)
    merged: list[str] = field(repr=False)
    documents: int
    examples: list[dict[str, Any]] = field(repr=False)
    _alone: Schemas = field(repr=False, compare=False)

    def _repr_svg_(self) -> str:
        return self._alone.to_svg()


class Schemas(Sequence[Schema]):
    """The schemas of one corpus: the best first, or in the order of their seeds."""

    def __init__(self, native: _native.Schemas) -> None:
        self._native = native

    @classmethod
    def open(cls, path: Path) -> Schemas:
        """A file of `save`, or of `taleweft schemas --save`. The string `"general"` is the built-in schemas."""
        return cls(_native.Schemas.open(name_or_file(path)))

    @classmethod
    def from_json(cls, file: str) -> Schemas:
        return cls(_native.Schemas(file))

    def to_json(self) -> str:
        return self._native.to_file()

    def save(self, path: Path) -> None:
        _native.write_file(path, self.to_json().encode())

    def to_svg(self) -> str:
        return self._native.svg()

    def to_table(self) -> Table:
        return Table(self._native.table())

    def match(self, texts: Texts, **options: Unpack[ReadingOptions]) -> Table:
        """Which of these schemas each text tells, who plays the roles, and what it leaves out."""
        return Table(run(self._native.tellings, texts, options))

    @property
    def documents(self) -> int:
        """How many documents they were learned from."""
        return int(self._file["documents"])

    @cached_property
    def _file(self) -> dict[str, Any]:
        return dict(json.loads(self.to_json()))

    def __len__(self) -> int:
        return len(self._file["schemas"])

    @overload
    def __getitem__(self, key: int) -> Schema: ...
    @overload
    def __getitem__(self, key: slice) -> Schemas: ...
    def __getitem__(self, key: int | slice) -> Schema | Schemas:
        places = range(len(self))[key]
        if isinstance(places, range):
            return Schemas(self._native.chosen(list(places)))
        fields, alone = self._file["schemas"][places], self[places : places + 1]
        roles = [SchemaRole(**role) for role in fields["roles"]]
        return Schema(**fields | {"roles": roles}, steps=alone._native.steps()[0], _alone=alone)

    def __reduce__(self) -> tuple[Any, ...]:
        return Schemas.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<Schemas: {len(self)} of {self.documents:,} documents>"

    def _repr_svg_(self) -> str:
        return self[:_DRAWN].to_svg()


def arguments_of(seeds: Names, method: Method | None, verbs: int | None) -> str:
    return given(seeds=listed(seeds), method=method, verbs=verbs)


def noted(learned: tuple[_native.Schemas, list[str]]) -> Schemas:
    for note in learned[1]:
        warn(note)
    return Schemas(learned[0])


def schemas(
    texts: Texts,
    *,
    seeds: Names = (),
    method: Method | None = None,
    verbs: int | None = None,
    keep_reprints: bool = False,
    **options: Unpack[ReadingOptions],
) -> Schemas:
    """Learn schemas: one for each seed verb, or else for all frequent verbs. `verbs` is the most that one has."""
    arguments = arguments_of(seeds, method, verbs)
    learned = run(
        lambda pipeline: _native.Schemas.learn(pipeline, arguments, keep_reprints),
        texts if keep_reprints else for_learning(texts),
        options,
        has_read=lambda learned: Schemas(learned[0]).documents,
    )
    return noted(learned)
