"""A document and its parts, as views of the Rust one in which each index leads to the part that it names.

Each list of parts crosses to Python when it is first asked for.
"""

from __future__ import annotations

import gc
import json
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _html, _native

T = TypeVar("T")
P = TypeVar("P", bound="_Part")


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
    def chapters(self) -> list[Chapter]:
        """Those that have numbered headings."""
        return self._parts(Chapter, "chapters")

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

    @cached_property
    def _colours(self) -> dict[Entity, int]:
        """A number for each entity that recurs, the most mentioned first."""
        actors = {chain.entity for chain in self.chains if len(chain.slots) > 1}
        recurring = [entity for entity in self.entities if len(entity.mentions) > 1 or entity in actors]
        return {entity: rank for rank, entity in enumerate(sorted(recurring, key=lambda it: -len(it.mentions)))}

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
        """The text with its recurring entities in colour and its events underlined, and then the longest chains."""
        colours = self._colours
        entities = {mention.head.index: entity for entity in colours for mention in entity.mentions}
        events = {event.word.index: event for event in self.events}

        def marked(word: Word) -> _html.Mark:
            if word.index in events:
                return _html.Mark(word.start, word.end, str(events[word.index]), is_event=True)
            is_piece = word.relation in ("flat", "compound")
            entity = entities.get(word.index) or (entities.get(word.head.index) if word.head and is_piece else None)
            return _html.Mark(word.start, word.end, entity.name if entity else "", colours[entity] if entity else None)

        chains = sorted((chain for chain in self.chains if len(chain.slots) > 1), key=lambda chain: -len(chain.slots))
        title, text = str(self.fields.get("title") or self.id), self.error or self.text
        return _html.document(title, text, map(marked, self.words), len(self.words), (it._drawn() for it in chains))


class _Field(Generic[T]):
    """A part's JSON field of the same name. JSON leaves out some that have their default."""

    def __init__(self, default: Any = None) -> None:
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, part: _Part, owner: type | None = None) -> T:
        value: T = self if part is None else part._json.get(self.name, self.default)
        return value


class _Part:
    """Something in a document. It also serves as its own index: `document.entities[chain.entity]`."""

    __slots__ = ("_json", "document", "index")

    def __init__(self, document: Document, index: int, fields: dict[str, Any]) -> None:
        self.document, self.index, self._json = document, index, fields

    def __index__(self) -> int:
        return self.index

    def __eq__(self, other: object) -> bool:
        # An argument, a mention or a step gets a new view each time that it is asked for.
        return isinstance(other, _Part) and self._json is other._json

    def __hash__(self) -> int:
        return id(self._json)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self)!r}>"

    def to_dict(self) -> dict[str, Any]:
        """As the command line's JSON has it, with indexes for the other parts."""
        return dict(self._json)

    def _parts(self, kind: type[P], name: str) -> list[P]:
        return [kind(self.document, index, fields) for index, fields in enumerate(self._json[name])]

    def _entity(self, name: str) -> Entity | None:
        index: int | None = self._json[name]
        return None if index is None else self.document.entities[index]

    def _word(self, name: str) -> Word:
        index: int = self._json[name]
        return self.document.words[index]


class _Span(_Part):
    """A part with a place: `document.text[start:end]` is its text."""

    __slots__ = ()

    @property
    def start(self) -> int:
        return int(self._span()["start"])

    @property
    def end(self) -> int:
        return int(self._span()["end"])

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    def span_in(self, doc: Any, label: str = "") -> Any:
        """The tokens that hold this part in a spaCy Doc of the same text."""
        return doc.char_span(self.start, self.end, label=label, alignment_mode="expand")

    def _span(self) -> dict[str, Any]:
        return self._json

    def __str__(self) -> str:
        return self.text


class Chapter(_Span):
    """A chapter, from its heading to the next."""

    __slots__ = ()
    number = _Field[int]()
    heading = _Field[str]()

    def __str__(self) -> str:
        return self.heading


class Sentence(_Span):
    """A sentence."""

    __slots__ = ()


class Word(_Span):
    """A word, with its labels in the terms of Universal Dependencies."""

    __slots__ = ()
    lemma = _Field[str]()
    upos = _Field[str]()
    xpos = _Field[str]("")
    features = _Field[str]("")
    relation = _Field[str]()
    supersense = _Field[str | None]()
    realis = _Field[bool](False)

    @property
    def head(self) -> Word | None:
        return None if self._json["head"] is None else self._word("head")

    @property
    def sentence(self) -> Sentence:
        return self.document.sentences[self.document._native.sentence_of(self.index)]


class Mention(_Span):
    """One place where a text refers to an entity."""

    __slots__ = ()
    confidence = _Field[float]()

    @property
    def head(self) -> Word:
        return self._word("head")


class Entity(_Part):
    """Someone or something in a text, with all its mentions."""

    __slots__ = ()
    name = _Field[str]()
    type = _Field[str]()
    gender = _Field[str | None]()
    number = _Field[str | None]()

    @property
    def aliases(self) -> list[str]:
        return list(self._json.get("aliases", ()))

    @property
    def members(self) -> list[Entity]:
        return [self.document.entities[member] for member in self._json.get("members", ())]

    @property
    def mentions(self) -> list[Mention]:
        return self._parts(Mention, "mentions")

    def __str__(self) -> str:
        return self.name


class Argument(_Span):
    """One participant or circumstance of an event. `start` and `end` are those of its whole `phrase`."""

    __slots__ = ()
    role = _Field[str]()

    @property
    def text(self) -> str:
        """Its head word with its compounds."""
        return str(self._json["text"])

    @property
    def phrase(self) -> str:
        return super().text

    @property
    def word(self) -> Word:
        return self._word("word")

    @property
    def entity(self) -> Entity | None:
        return self._entity("entity")

    def _span(self) -> dict[str, Any]:
        return dict(self._json["phrase"])

    def __str__(self) -> str:
        return f"{self.role}={self.text}"


class Event(_Span):
    """A predicate with its arguments. `start` and `end` are those of its word."""

    __slots__ = ()
    verb = _Field[str]()
    particle = _Field[str | None]()
    negated = _Field[bool]()
    passive = _Field[bool]()
    modality = _Field[str | None]()
    happened = _Field[bool]()
    stance = _Field[str | None]()
    nominal = _Field[bool]()
    time_rank = _Field[int]()

    @property
    def source(self) -> Entity | None:
        """Who claims it. There is none for the text's own voice, or where the text names nobody."""
        return self._entity("source")

    @property
    def noun(self) -> Word | None:
        """The noun that makes one event with a light verb: "walk" in "took a walk"."""
        return None if self._json["noun"] is None else self._word("noun")

    @property
    def date(self) -> str | None:
        """The date or range in which it falls: `1961-08-13`, `1961`, `1939/1945`."""
        return str(self._json["date"]["when"]) if self._json["date"] else None

    @property
    def date_inferred(self) -> bool | None:
        """Whether the date was carried over, and not stated in the event's own clause."""
        return bool(self._json["date"]["inferred"]) if self._json["date"] else None

    @property
    def word(self) -> Word:
        return self._word("word")

    @property
    def arguments(self) -> list[Argument]:
        return self._parts(Argument, "arguments")

    def _span(self) -> dict[str, Any]:
        return self.word._json

    def __str__(self) -> str:
        verb = " ".join(filter(None, ["not" if self.negated else None, self.verb, self.particle]))
        return f"{verb}({', '.join(map(str, self.arguments))})"


class Step(_Part):
    """One event of a chain, with the entity's role in it."""

    __slots__ = ()
    role = _Field[str]()

    @property
    def event(self) -> Event:
        return self.document.events[int(self._json["event"])]

    def __str__(self) -> str:
        return f"{self.role} of {self.event}"


class Chain(_Part):
    """The slots that one entity fills, in order."""

    __slots__ = ()

    @property
    def entity(self) -> Entity:
        return self.document.entities[int(self._json["entity"])]

    @property
    def steps(self) -> list[Step]:
        return self._parts(Step, "steps")

    @property
    def slots(self) -> list[str]:
        """Its steps as a script model takes them: `arrest:dobj`."""
        return list(self.document._slots[self.index])

    def __str__(self) -> str:
        return f"{self.entity.name}: {' '.join(self.slots)}"

    def _drawn(self) -> str:
        steps = ((slot, str(step.event)) for slot, step in zip(self.slots, self.steps, strict=True))
        return _html.chain(self.entity.name, self.document._colours.get(self.entity), steps, len(self.slots))

    def _repr_html_(self) -> str:
        return _html.frame(self._drawn())


class Quote(_Span):
    """A quotation with any marks that it has, or reported speech."""

    __slots__ = ()

    @property
    def speaker(self) -> Entity | None:
        return self._entity("speaker")

    @property
    def addressee(self) -> Entity | None:
        return self._entity("addressee")


class Time(_Span):
    """Words that name a time."""

    __slots__ = ()
    date = _Field[str | None]()
