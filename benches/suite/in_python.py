"""Time one job through the Python package: in_python.py JOB FILE WORD OUT"""

import json
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal

import taleweft

Call = Callable[[], object]


def on_texts(job: str, file: Path, word: str, out: Path) -> Call:
    def rows() -> Iterator[dict[str, Any]]:
        return map(json.loads, file.open(encoding="utf-8"))

    calls: dict[str, Call] = {
        "read": lambda: deque(taleweft.read(rows()), maxlen=0),
        "add": lambda: taleweft.Library(out).add(rows()),
        "relate": lambda: taleweft.relate(rows()),
        "events": lambda: taleweft.events(file),
        "chains": lambda: taleweft.chains(file),
        "entities": lambda: taleweft.entities(file),
        "network": lambda: taleweft.network(file),
        "schemas": lambda: taleweft.schemas(file),
        "learn": lambda: taleweft.learn(file, word),
        "cloze": lambda: taleweft.cloze(file, word),
        "match": lambda: taleweft.Schemas.open(word).match(file),
        "across": lambda: taleweft.relate_across(file),
    }
    return calls[job]


def on_model(job: str, model: taleweft.Model, word: str) -> Call:
    model.predict("go:subj")
    return lambda: getattr(model, job)(word)


def on_library(job: str, library: taleweft.Library, word: str) -> Call:
    def story(kind: Literal["biography", "news", "tour"]) -> taleweft.Story:
        return library.story(word, kind=kind)

    library.find("lighthouse")
    calls: dict[str, Call] = {
        "list": library.list,
        "names": lambda: library.entities(top=50),
        "timeline": lambda: library.timeline(word),
        "find": lambda: library.find(word),
        "find-dated": lambda: library.find(word, since=1900),
        "find-exact": lambda: library.find(word, exact=True, top=12),
        "storylines": library.storylines,
        "quotes": lambda: taleweft.quotes(library, speaker=word),
        "claims": lambda: taleweft.events(library, about=word),
        "chronology": lambda: library.timeline(word),
        "review": library.review,
        "biography": lambda: story("biography"),
        "news": lambda: story("news"),
        "tour": lambda: story("tour"),
        "page": lambda: story("biography").export("html"),
        "open": lambda: library.document(word).events[:1],
        "add-one": lambda: library.add(Path(word)),
        "remove": lambda: library.remove(word),
    }
    return calls[job]


def main(job: str, file: str, word: str, out: str) -> None:
    if file.endswith(".taleweft"):
        call = on_library(job, taleweft.Library(file), word)
    elif file.endswith(".model"):
        call = on_model(job, taleweft.Model.open(file), word)
    else:
        call = on_texts(job, Path(file), word, Path(out))
    began = time.perf_counter()
    call()
    print(json.dumps({"seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main(*sys.argv[1:])
