"""Texts to documents."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from typing import Any, Unpack, overload

from . import _native
from ._document import Document
from ._errors import InputError
from ._inputs import IN_MEMORY, Input, ReadingOptions, Stored, Text, Texts, inputs_of, items_of
from ._jobs import Problem, Run


@overload
def read(texts: Text, **options: Unpack[ReadingOptions]) -> Document: ...
@overload
def read(texts: os.PathLike[str] | Stored | Iterable[Any], **options: Unpack[ReadingOptions]) -> Iterator[Document]: ...
def read(texts: Texts, **options: Unpack[ReadingOptions]) -> Document | Iterator[Document]:
    """Read one text, or stream many through all cores, in their order.

    Among many, a text that cannot be read gives an empty document with an `error`, so that results stay in step.
    """
    if isinstance(texts, Document) and texts.error:
        return texts
    if isinstance(texts, str | Mapping | Document):
        return read_one(next(inputs_of(texts, options)), options)
    return _stream(Run(options), inputs_of(items_of(texts), options))


def read_one(text: Input, options: ReadingOptions) -> Document:
    (document,) = _stream(Run(options | {"errors": "raise"}), [text])
    return document


def _stream(reading: Run, inputs: Iterable[Input]) -> Iterator[Document]:
    is_empty = True
    with closing(reading.messages(_native.Document.read(reading.pipeline), inputs)) as messages:
        for kind, value in messages:
            if kind == "item" or (kind == "problem" and value.is_failure and value.place.startswith(IN_MEMORY)):
                is_empty = False
                yield Document(value) if kind == "item" else _unread(value)
    if is_empty and reading.first_failure:
        raise InputError(str(reading.first_failure))


def _unread(problem: Problem) -> Document:
    name = problem.place.removeprefix(IN_MEMORY).removesuffix(", line 1")
    empty = {"id": name, "text": "", "sentences": [], "words": []}
    return Document.from_json(json.dumps(empty), problem.cause)
