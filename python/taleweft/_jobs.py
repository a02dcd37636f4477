"""Waits for native jobs, feeds them, and tells of their problems."""

import functools
import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from . import _native
from ._errors import InputError, UsageError, warn
from ._inputs import RUN_OPTIONS, Input, ReadingOptions, Texts, inputs_of
from ._options import given

# A batch ends at so many inputs, bytes or seconds, so that neither large texts nor a slow source hold much up.
_BATCH_INPUTS, _BATCH_BYTES, _BATCH_SECONDS = 64, 1 << 20, 0.02
_WARNINGS = 30


class Problem(NamedTuple):
    place: str
    cause: str
    is_failure: bool

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


def pipeline(options: ReadingOptions | None = None) -> _native.Pipeline:
    options = options or {}
    threads, reader, aliases = options.get("threads"), options.get("reader"), options.get("aliases")
    if threads is not None and threads < 1:
        raise UsageError("threads must be 1 or more")
    shared = _pipeline(os.getpid(), threads, os.fspath(reader) if reader else None)
    return shared.with_aliases(aliases) if aliases else shared


@functools.cache
def _pipeline(process: int, threads: int | None, reader: str | None) -> _native.Pipeline:
    """One for each process, since a forked one has none of its parent's threads."""
    return _native.Pipeline(threads, reader)


def follow(
    job: _native.Job, inputs: Iterable[Input] = (), options: str = "{}"
) -> Generator[tuple[str, Any], None, None]:
    """A job's messages: any number of `item` and `problem`, and then `end`. Leaving early stops the job."""
    remaining = iter(inputs)
    try:
        while True:
            match job.wait():
                case ("hungry", _):
                    job.feed(_batch(remaining), options)
                case ("problem", problem):
                    yield "problem", Problem(*problem)
                case (kind, value):
                    yield kind, value
                    if kind == "end":
                        return
    finally:
        job.stop()


def _batch(inputs: Iterator[Input]) -> list[Input]:
    batch: list[Input] = []
    size, deadline = 0, time.monotonic() + _BATCH_SECONDS
    for one in inputs:
        batch.append(one)
        size += len(one[-1]) if isinstance(one[-1], bytes) else 0
        if len(batch) == _BATCH_INPUTS or size > _BATCH_BYTES or time.monotonic() > deadline:
            break
    return batch


def result(job: _native.Job) -> Any:
    """What a job that reads nothing ends with."""
    return dict(follow(job))["end"]


class Run:
    """A job on the user's texts. Its problems become warnings, or an error if the user asks for that."""

    def __init__(self, options: ReadingOptions, **native_options: str) -> None:
        if unknown := options.keys() - ReadingOptions.__annotations__.keys():
            raise UsageError(f"there is no option {min(unknown)!r}")
        if options.get("errors", "warn") not in ("warn", "raise"):
            raise UsageError('errors must be "warn" or "raise"')
        self.options, self.pipeline = options, pipeline(options)
        self.first_failure: Problem | None = None
        self._problems = 0
        others = {name: value for name, value in options.items() if name not in RUN_OPTIONS}
        self._native_options = given(**others | native_options)

    def messages(self, job: _native.Job, inputs: Iterable[Input]) -> Generator[tuple[str, Any], None, None]:
        with closing(follow(job, inputs, self._native_options)) as messages:
            for kind, value in messages:
                if kind == "problem":
                    self._tell(value)
                elif kind == "end" and self._problems > _WARNINGS:
                    warn(f"{self._problems - _WARNINGS} more inputs had problems")
                yield kind, value

    def _tell(self, problem: Problem) -> None:
        if problem.is_failure:
            if self.options.get("errors") == "raise":
                raise InputError(str(problem))
            self.first_failure = self.first_failure or problem
        self._problems += 1
        if self._problems <= _WARNINGS:
            warn(str(problem))

    def finish(self, job: _native.Job, inputs: Iterable[Input], has_read: Callable[[Any], object] = bool) -> Any:
        """What the job ends with. It is an error if there were failures and nothing else."""
        end = dict(self.messages(job, inputs))["end"]
        if self.first_failure and not has_read(end):
            raise InputError(str(self.first_failure))
        return end


def run(
    start: Callable[[_native.Pipeline], _native.Job],
    texts: Texts,
    options: ReadingOptions,
    has_read: Callable[[Any], object] = bool,
) -> Any:
    one = Run(options)
    return one.finish(start(one.pipeline), inputs_of(texts, options), has_read)
