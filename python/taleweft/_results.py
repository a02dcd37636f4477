"""What a search found."""

from __future__ import annotations

import html
import json
from typing import Any

from ._table import Table


class Results(Table):
    """A table of passages, with what its rows alone do not say."""

    total: int | None
    """In an exact search, how many passages or documents match in all."""
    answered: bool | None
    """For a question, whether an answer was found. If not, the rows are only related to it."""
    did_you_mean: str | None
    """The query with the library's spelling of a name that it lacks."""
    notice: str | None
    """Anything else to know, such as that a title has the words."""

    def __init__(self, parquet: bytes, outcome: str) -> None:
        super().__init__(parquet)
        self._outcome = outcome
        told = json.loads(outcome)
        self.total, self.answered = told["total"], told["answered"]
        self.did_you_mean, self.notice = told["did_you_mean"], told["notice"]

    def __reduce__(self) -> tuple[Any, ...]:
        return Results, (self._parquet, self._outcome)

    def _repr_html_(self) -> str:
        notes = [
            self.answered is False and "No answer was found. These passages are only related.",
            self.total is not None and f"Matches: {self.total:,}",
            self.notice,
            self.did_you_mean and f"Did you mean: {self.did_you_mean}",
        ]
        return "".join(f"<p>{html.escape(str(note))}</p>" for note in notes if note) + super()._repr_html_()
