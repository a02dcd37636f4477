"""Stories: passages of a library, joined into storylines."""

from __future__ import annotations

import json
import os
import pathlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from . import _html, _native
from ._errors import StoryError
from ._inputs import Path
from ._table import Table

ExportFormat: TypeAlias = Literal["json", "markdown", "html", "timelinejs", "storymapjs", "twee", "geojson"]


@dataclass(frozen=True)
class StoryStep:
    """What a reader sees at once. `text` is an editor's own, and `credits` has a line for each passage."""

    id: str
    title: str
    text: str
    date: str | None
    place: dict[str, Any] | None
    passages: list[dict[str, Any]]
    credits: list[str]


class Story:
    """A biography, a news story or a tour, in its sources' own words."""

    def __init__(self, native: _native.Story) -> None:
        self._native = native

    @classmethod
    def open(cls, path: Path) -> Story:
        """A file that was exported as `json`."""
        try:
            return cls.from_json(pathlib.Path(path).read_text(encoding="utf-8-sig"))
        except (OSError, UnicodeDecodeError) as error:
            raise StoryError(f"cannot open the story {os.fspath(path)}: {error}") from error

    @classmethod
    def from_json(cls, file: str) -> Story:
        return cls(_native.Story(file, {}))

    def export(self, format: ExportFormat) -> str:
        """All that readers can reach, with its branches."""
        return self._native.export(format)

    def save(self, path: Path) -> None:
        """Export to a file, whose name's end gives the format: `.html`, `.md`, `.docx`, `.timeline.json` or another."""
        _native.write_file(path, self._native.export_file(_native.Story.format_of(os.fspath(path))))

    def to_dict(self) -> dict[str, Any]:
        """The author's whole copy, with all that an export leaves out."""
        return dict(json.loads(self._native.whole()[0]))

    def to_table(self) -> Table:
        return Table(self._native.table())

    @cached_property
    def _file(self) -> dict[str, Any]:
        return self.to_dict()

    @property
    def title(self) -> str:
        return str(self._file["title"])

    @property
    def kind(self) -> str | None:
        return self._file["kind"] or None

    @property
    def notice(self) -> str | None:
        """What a reader should know: that the library had too little to fill the time, for example."""
        return self._file.get("notice") or None

    @property
    def minutes(self) -> float:
        return self._native.minutes()

    @cached_property
    def steps(self) -> list[StoryStep]:
        """The main line. `to_dict` also has the branches."""
        names = ("id", "title", "text", "date", "place", "passages")
        steps = ((json.loads(step), lines) for step, lines in self._native.main_line())
        return [StoryStep(**{name: step[name] for name in names}, credits=lines) for step, lines in steps]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, self._native.whole()

    def __repr__(self) -> str:
        return f"<Story {self.title!r} of {len(self.steps)} steps>"

    def _repr_html_(self) -> str:
        def drawn(step: StoryStep) -> _html.Step:
            heading = " · ".join(filter(None, [step.date, step.title]))
            texts = (passage["clarified"] or passage["text"] for passage in step.passages)
            return _html.Step(heading, step.text, zip(texts, step.credits, strict=True))

        return _html.story(self.title, self.notice or "", map(drawn, self.steps))


def _unpickled(file: str, published: dict[str, str]) -> Story:
    return Story(_native.Story(file, published))
