"""Whatever users call their texts, as the inputs that a job is fed."""

import hashlib
import json
import math
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native
from ._document import Document
from ._errors import warn

Path: TypeAlias = str | os.PathLike[str]
Names: TypeAlias = str | Iterable[str]
Input: TypeAlias = tuple[str, str, bytes] | tuple[str, _native.Document] | tuple[_native.Library, str] | list[str]

# What a message calls a document that is in no file. Its id follows.
IN_MEMORY = "document: "
_ARROW_ROWS = 256
# The options that say nothing of any file.
RUN_OPTIONS = ("threads", "reader", "aliases", "errors")


class Stored(ABC):
    """Documents of a library."""

    @abstractmethod
    def _input(self) -> tuple[_native.Library, str]: ...

    @abstractmethod
    def _without_reprints(self) -> "Stored": ...


Text: TypeAlias = str | Mapping[str, Any] | Document
Texts: TypeAlias = Text | os.PathLike[str] | Stored | Iterable[Any]


class ReadingOptions(TypedDict, total=False):
    """How to read, under the command line's names."""

    threads: int | None
    reader: Path | None
    aliases: Path | None
    errors: Literal["warn", "raise"]
    format: str
    text_field: str
    id_field: str
    title_field: str
    author_field: str
    date_field: str
    source_field: str
    date_order: Literal["day-first", "month-first"]
    encoding: str
    any_language: bool


@dataclass(frozen=True)
class _File:
    """Unlike pathlib, this leaves a URL's slashes alone."""

    name: str

    def __fspath__(self) -> str:
        return self.name


@dataclass(frozen=True)
class _Files:
    names: list[str]


def files(*names: Path) -> list[os.PathLike[str]]:
    """Files, folders or URLs, for any function that takes texts. A plain string is always a text itself."""
    return [_File(os.fspath(name)) for name in names]


def listed(names: Names | None) -> list[str]:
    return [names] if isinstance(names, str) else list(() if names is None else names)


def for_learning(texts: Texts) -> Texts:
    """The same, with a library's reprints counted once."""
    return texts._without_reprints() if isinstance(texts, Stored) else texts


def inputs_of(texts: Texts, options: ReadingOptions, *, ids_by_content: bool = False) -> Iterator[Input]:
    """Texts without an id get their place among `texts`, or a hash if that id will outlive the call."""
    if isinstance(texts, str) and _looks_like_a_path(texts):
        warn(f"{texts!r} is taken as a text; to read what it names, pass taleweft.files({texts!r})")
    id_field = options.get("id_field", "id").lower()
    # Whether an option is meant for a file depends on the others. Without one, a slow source need not be waited for.
    is_whole = isinstance(texts, Sequence) or any(name not in RUN_OPTIONS for name in options)
    for number, item in _with_files_together(items_of(texts)) if is_whole else enumerate(items_of(texts)):
        if isinstance(item, Document):
            if item.error is None:
                # A library replaces what came under the same name, and this id may be a place in an earlier call.
                yield IN_MEMORY + (_hash(item.text.encode()) if ids_by_content else item.id), item._native
        elif isinstance(item, Stored):
            yield item._input()
        elif isinstance(item, _Files):
            yield item.names
        elif isinstance(item, os.PathLike):
            yield [os.fspath(item)]
        else:
            row = _row(item, options.get("text_field", "text"))
            key = next((name for name in row if name.strip().lower() == id_field), None)
            if key is None and "id_field" not in options:
                key = "id"
            if key and row.get(key) in (None, ""):
                row[key] = _hash(_line(row)) if ids_by_content else str(number)
            name = str(row[key] if key else number).encode(errors="replace").decode()
            yield IN_MEMORY + name, "jsonl", _line(row)


def _with_files_together(items: Iterator[Any]) -> Iterator[tuple[int, object]]:
    """The numbered items, where the files that follow one another are one, as a command's arguments are."""
    for are_files, run in groupby(enumerate(items), lambda numbered: isinstance(numbered[1], os.PathLike)):
        if are_files:
            yield 0, _Files([os.fspath(file) for _, file in run])
        else:
            yield from run


def _looks_like_a_path(text: str) -> bool:
    # pathlib raises for a name that is too long, as most texts are.
    return len(text) < 1000 and any(map(str.isalnum, text)) and os.path.exists(text)  # noqa: PTH110


def items_of(texts: Any) -> Iterator[object]:
    if isinstance(texts, str | Mapping | Document | Stored | os.PathLike):
        return iter([texts])
    if isinstance(texts, bytes | bytearray):
        raise TypeError("decode the bytes, or pass their file as taleweft.files(name)")
    # The tables of pandas, Polars and Arrow, which would iterate over their columns.
    if hasattr(texts, "itertuples"):
        return (dict(zip(texts.columns, row, strict=True)) for row in texts.itertuples(index=False, name=None))
    if hasattr(texts, "to_pylist"):
        return (row for at in range(0, len(texts), _ARROW_ROWS) for row in texts.slice(at, _ARROW_ROWS).to_pylist())
    items: Iterable[object] = texts.iter_rows(named=True) if hasattr(texts, "iter_rows") else texts
    return iter(items)


def name_or_file(path: Path) -> str:
    """Only a string names a built-in model: `pathlib` drops the `./` that would set a file apart."""
    name = os.fspath(path)
    return "./general" if name == "general" and not isinstance(path, str) else name


def _row(item: object, text_field: str) -> dict[str, Any]:
    if isinstance(item, Mapping):
        return {str(name): None if _is_missing(value) else value for name, value in item.items()}
    # What is no string goes on as `false`, and is refused in its place like any other bad document.
    return {text_field: item if isinstance(item, str) else False}


def _is_missing(value: object) -> bool:
    """JSON has no NaN and no infinity."""
    return (isinstance(value, float) and not math.isfinite(value)) or type(value).__name__ in ("NAType", "NaTType")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _line(row: Mapping[str, Any]) -> bytes:
    return json.dumps(row, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)).encode()
