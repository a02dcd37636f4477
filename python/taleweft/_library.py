"""The library: a file of documents to search, and to tell stories from."""

from __future__ import annotations

import datetime
import json
import os
import pathlib
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from . import _native
from ._document import Document
from ._errors import UsageError, warn
from ._inputs import Names, Path, ReadingOptions, Stored, Texts, inputs_of, listed
from ._jobs import Run, pipeline, result
from ._results import Results
from ._stories import Story
from ._table import Table

Genre: TypeAlias = Literal["news", "fiction", "poem", "letter", "transcript", "reference", "other"]


class Filters(TypedDict, total=False):
    """Which of a library's documents are meant, under the command line's names."""

    collection: Names
    mentioning: Names
    since: str | int | datetime.date
    until: str | int | datetime.date
    where: Mapping[str, object]
    genre: Genre
    pictures: bool
    skip_reprints: bool


def _selection(filters: Mapping[str, Any]) -> str:
    def pairs(fields: Mapping[str, object]) -> list[tuple[str, str]]:
        return [(name, value if isinstance(value, str) else json.dumps(value)) for name, value in fields.items()]

    forms: dict[str, Any] = {"collection": listed, "mentioning": listed, "since": str, "until": str, "where": pairs}
    forms["genre"] = str
    return json.dumps({name: forms.get(name, bool)(value) for name, value in filters.items() if value is not None})


def _given(**choices: object) -> str:
    return json.dumps({name: value for name, value in choices.items() if value is not None})


def _place(point: tuple[float, float] | None) -> dict[str, object] | None:
    return None if point is None else {"name": "", "latitude": point[0], "longitude": point[1]}


@dataclass(frozen=True)
class Selection(Stored):
    """Some of a library's documents, for any function that takes texts."""

    library: Library
    filters: Filters

    def _input(self) -> tuple[_native.Library, str]:
        return self.library._file, _selection(self.filters)

    def _without_reprints(self) -> Selection:
        return Selection(self.library, self.filters | {"skip_reprints": True})


class Library(Stored):
    """The same file as the command line's and the web app's. Threads may share it, and it needs no closing."""

    def __init__(
        self,
        path: Path = "library.taleweft",
        create: bool = True,
        threads: int | None = None,
        reader: Path | None = None,
    ) -> None:
        self.path, self._threads, self._reader = pathlib.Path(path).absolute(), threads, reader
        self._opened = os.getpid(), _native.Library(pipeline({"threads": threads, "reader": reader}), self.path, create)

    @property
    def _file(self) -> _native.Library:
        # A forked process has none of the threads that searched before.
        if self._opened[0] != os.getpid():
            self._opened = Library(self.path, False, self._threads, self._reader)._opened
        return self._opened[1]

    def add(
        self,
        texts: Texts,
        *,
        collection: Names = (),
        again: bool = False,
        image_model: Path | None = None,
        **options: Unpack[ReadingOptions],
    ) -> dict[str, int]:
        """Read texts into the library, and count what was `added`, `replaced`, `unchanged`, `skipped` and `failed`.

        A row becomes a new version of the earlier row of its id. A text without an id gets a hash as that. An
        `image_model` tells what photos show: a folder, or a name to fetch such as "timm/resnet18.a1_in1k".
        """
        options.setdefault("threads", self._threads)
        options.setdefault("reader", self._reader)
        path = os.fspath(self.path)
        adding = Run(options, spare=path) if again else Run(options, spare=path, recall=path)
        job = self._file.add(
            adding.pipeline, listed(collection), again, os.fspath(image_model) if image_model else None
        )
        counts, _ = adding.finish(job, inputs_of(texts, options, ids_by_content=True), lambda end: end[1])
        return dict(json.loads(counts))

    def reread(
        self,
        *,
        from_text: bool = False,
        only_joining: bool = False,
        reader: Path | None = None,
        **filters: Unpack[Filters],
    ) -> dict[str, int]:
        """Read the documents again that another reader or release has read. Corrections, versions and stories stay.

        Trees and entities that came with the inputs stay too, unless you read `from_text`.
        With `only_joining`, every reading stays, and only the entities are joined again.
        """
        if only_joining:
            return dict(json.loads(result(self._file.join_again(_selection(filters)))))
        reading = Run({"threads": self._threads, "reader": reader or self._reader})
        job = self._file.reread(reading.pipeline, from_text, _selection(filters))
        counts, _ = reading.finish(job, (), lambda end: end[1])
        return dict(json.loads(counts))

    def remove(self, documents: Names = (), **filters: Unpack[Filters]) -> int:
        """Remove documents by their ids or files, or all that pass the filters, and count them.

        A warning first names each story that quotes one, so turning warnings into errors stops the removal.
        """
        chosen = listed(documents), _selection(filters)
        for note in json.loads(result(self._file.removal_notes(*chosen))):
            warn(note)
        count, note = json.loads(result(self._file.remove(*chosen)))
        if note:
            warn(note)
        return int(count)

    def correct(
        self,
        documents: Names,
        *,
        title: str | None = None,
        author: str | None = None,
        date: str | int | datetime.date | None = None,
        genre: Genre | None = None,
        withdraw: bool = False,
    ) -> Table:
        """Correct documents by their ids or files. An empty string clears a field, and `withdraw` takes all back."""
        written = None if date is None else str(date)
        details = _given(title=title, author=author, date=written, genre=genre, withdraw=withdraw)
        return Table(result(self._file.correct(listed(documents), details)))

    def versions(self, documents: Names = ()) -> Table:
        """The texts that some documents have had, or those of all that have been edited."""
        return Table(result(self._file.versions(listed(documents))))

    def restore(self, document: str, version: int | None = None) -> int:
        """Make a version the current one, by default the one that was so before, and give its number."""
        if version is not None and version < 1:
            raise UsageError("versions are numbered from 1")
        return int(result(self._file.restore(document, version)))

    def list(self, **filters: Unpack[Filters]) -> Table:
        return Table(result(self._file.list(_selection(filters))))

    def collections(self) -> Table:
        return Table(result(self._file.collections()))

    def unread(self, collection: Names = (), *, dismiss: bool = False) -> Table:
        """The inputs that were left out when they were last added. `dismiss` then takes them off the list."""
        return Table(result(self._file.unread(listed(collection), dismiss)))

    def document(self, id: str) -> Document:
        return Document(result(self._file.document(id)))

    def select(self, **filters: Unpack[Filters]) -> Selection:
        """Some documents, as in `taleweft.events(library.select(collection="news"))`."""
        return Selection(self, filters)

    def entities(
        self,
        words: str = "",
        *,
        type: str | None = None,
        top: int | None = None,
        **filters: Unpack[Filters],
    ) -> Table:
        """The people, places and things that its documents share, the most frequent first."""
        return Table(result(self._file.entities(words, type, sys.maxsize if top is None else top, _selection(filters))))

    def merge(self, entity: str, others: Names) -> Table:
        """Make other entities part of one, whose name stays. Each is a name, or `#` and a number."""
        return Table(result(self._file.merge(entity, listed(others))))

    def split(self, entity: str, *, documents: Names = (), named: Names = (), name: str | None = None) -> Table:
        """Make an entity someone else, of a new `name`, in some `documents` or wherever it is `named` so."""
        return Table(result(self._file.split(entity, listed(documents), listed(named), name)))

    def rename(self, entity: str, name: str) -> Table:
        """Give an entity another name. It is still found by the old one."""
        return Table(result(self._file.rename(entity, name)))

    def review(self, document: str | None = None, *, top: int = 20, **filters: Unpack[Filters]) -> Table:
        """The likeliest wrong merges and splits as questions: inside one document, or else across documents."""
        if top < 0:
            raise UsageError("top cannot be negative")
        return Table(result(self._file.review(document, top, _selection(filters))))

    def answer(self, id: str, accept: bool, document: str | None = None, **filters: Unpack[Filters]) -> str:
        """Answer a question of the same `review`, and describe the correction that this makes."""
        return str(result(self._file.answer(id, accept, document, _selection(filters))))

    def corrections(self) -> Table:
        """The corrections that can be undone, the latest first."""
        return Table(result(self._file.corrections()))

    def undo(self, correction: int | None = None) -> str:
        """Undo the correction of a number, or else the latest, and describe it."""
        return str(result(self._file.undo(correction)))

    def storylines(self, *, top: int | None = None, **filters: Unpack[Filters]) -> Table:
        """The running stories of its documents, the largest first. A document is in one at most."""
        if top is not None and top < 0:
            raise UsageError("top cannot be negative")
        return Table(result(self._file.storylines(sys.maxsize if top is None else top, _selection(filters))))

    def timeline(
        self,
        name: str,
        *,
        with_: str | None = None,
        developments: bool = False,
        top: int | None = None,
        **filters: Unpack[Filters],
    ) -> Table:
        """An entity's events in the order of time.

        For a topic, or with any of the three options, it is a chronology: a row for each development with its sources.
        `with_` keeps those that a second entity is part of, and `top` the weightiest.
        """
        if top is not None and top < 0:
            raise UsageError("top cannot be negative")
        rows, notice = result(self._file.timeline(name, with_, developments, top, _selection(filters)))
        if notice := json.loads(notice):
            warn(notice)
        return Table(rows)

    def find(
        self,
        topic: str = "",
        *,
        exact: bool = False,
        like: str | None = None,
        top: int | None = None,
        skip: int = 0,
        documents: bool = False,
        place: str | None = None,
        near: tuple[float, float] | None = None,
        within: float | None = None,
        tone: str | None = None,
        **filters: Unpack[Filters],
    ) -> Results:
        """Passages, or documents, on a keyword, a name, a claim or a question, or `like` the document of an id.

        With `exact`, it is every match of words, `"phrases"`, `AND`, `OR`, `NOT`, `NEAR`, `prefix*` and `misspelt~`.
        """
        if bool(topic) == bool(like):
            raise UsageError("give a topic, or the id of a document as like=")
        query = _given(
            topic=topic,
            exact=exact,
            like=like,
            top=sys.maxsize if exact and top is None else top,
            skip=skip,
            documents=documents,
            place=place,
            near=_place(near),
            kilometres=within,
            tone=tone,
        )
        return Results(*result(self._file.find(query, _selection(filters))))

    def story(
        self,
        topic: str = "",
        *,
        kind: Literal["biography", "news", "tour"] | None = None,
        minutes: float | None = None,
        near: tuple[float, float] | None = None,
        travel: Literal["walk", "cycle", "transit", "drive"] | None = None,
        pace: Literal["slow", "normal", "fast"] | None = None,
        tone: str | None = None,
        collection: str | None = None,
    ) -> Story:
        """Tell a biography, a news story or a tour. `near` is a latitude and a longitude."""
        request = _given(
            topic=topic,
            kind=kind,
            minutes=minutes,
            near=_place(near),
            travel=travel,
            pace=pace,
            tone=tone,
            collection=collection,
        )
        return Story(result(self._file.story(request)))

    def suggest(self, story: Story, step: str, *, top: int = 3, pictures: bool = False) -> Table:
        """The passages that could follow the step of this id, by their relation to it, or `pictures` for it."""
        return Table(result(self._file.suggest(story._native, step, top, pictures)))

    def stories(self) -> Table:
        return Table(result(self._file.stories()))

    def open_story(self, id: str) -> Story:
        return Story(result(self._file.open_story(id)))

    def save_story(self, story: Story, id: str, *, publish: bool = False) -> None:
        """Keep a story under a new id. The web app's visitors see those that are published."""
        result(self._file.save_story(story._native, id, publish))

    def delete_story(self, id: str) -> None:
        result(self._file.delete_story(id))

    def _input(self) -> tuple[_native.Library, str]:
        return self.select()._input()

    def _without_reprints(self) -> Selection:
        return self.select(skip_reprints=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Library, (self.path, False, self._threads, self._reader)

    def __repr__(self) -> str:
        return f"Library({str(self.path)!r})"
