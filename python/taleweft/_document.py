"""A document, as a view of the Rust one. Each list of its parts crosses to Python when it is first asked for."""

from __future__ import annotations

import gc
import json
from functools import cached_property
from typing import Any

from . import _native
from ._drawing import draw_document
from ._parts import Argument, Chain, Entity, Event, Mention, P, Quote, Sentence, Step, Time, Word

# Users' pickles may name any of these in this module.
__all__ = ["Argument", "Chain", "Document", "Entity", "Event", "Mention", "Quote", "Sentence", "Step", "Time", "Word"]


class Document:
    """A text with all that has been read from it. If it could not be read, `error` says why and it is empty."""

    def __init__(self, native: _native.Document, error: str | None = None) -> None:
        self._native, self.error = native, error

    @classmethod
    def from_json(cls, line: str, error: str | None = None) -> Document:
        """One line of `taleweft read`."""
        return cls(_native.Document(line), error)

    def to_json(self) -> str:
        return self._native.to_json()

    def to_conllu(self) -> str:
        return self._native.to_conllu()

    @property
    def id(self) -> str:
        return self._native.id()

    @cached_property
    def text(self) -> str:
        return self._native.text()

    @cached_property
    def fields(self) -> dict[str, Any]:
        """The input's other fields, such as `title` and `date`."""
        return dict(json.loads(self._native.part("fields")))

    @cached_property
    def sentences(self) -> list[Sentence]:
        return self._parts(Sentence, "sentences")

    @cached_property
    def words(self) -> list[Word]:
        return self._parts(Word, "words")

    @cached_property
    def entities(self) -> list[Entity]:
        return self._parts(Entity, "entities")

    @cached_property
    def times(self) -> list[Time]:
        return self._parts(Time, "times")

    @cached_property
    def events(self) -> list[Event]:
        return self._parts(Event, "events")

    @cached_property
    def chains(self) -> list[Chain]:
        return self._parts(Chain, "chains")

    @cached_property
    def quotes(self) -> list[Quote]:
        return self._parts(Quote, "quotes")

    @cached_property
    def reported_speech(self) -> list[Quote]:
        return self._parts(Quote, "reported_speech")

    @cached_property
    def _slots(self) -> list[list[str]]:
        return self._native.slots()

    def _parts(self, kind: type[P], name: str) -> list[P]:
        written, was_collecting = self._native.part(name), gc.isenabled()
        # The collector would go over a novel's parts again and again while they are made, and find no garbage.
        gc.disable()
        try:
            return [kind(self, index, fields) for index, fields in enumerate(json.loads(written))]
        finally:
            if was_collecting:
                gc.enable()

    def __reduce__(self) -> tuple[Any, ...]:
        return Document.from_json, (self.to_json(), self.error)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and (self.error, self.to_json()) == (other.error, other.to_json())

    def __hash__(self) -> int:
        return hash((self.id, self.text))

    def __repr__(self) -> str:
        return f"<Document {self.id!r}: {self.error or self.text[:60] + '…' * (len(self.text) > 60)!r}>"

    def _repr_html_(self) -> str:
        return draw_document(self)
