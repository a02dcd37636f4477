"""Time one job through the server, with the requests that the app makes: over_http.py BINARY JOB FILE WORD OUT"""

import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

DIRECT = build_opener(ProxyHandler({}))
# The text and the outline of a first screen.
FIRST_PARTS = 3


class Server:
    def __init__(self, url: str) -> None:
        self.url = url

    def send(self, path: str, body: bytes | None = None, **query: object) -> bytes:
        with DIRECT.open(f"{self.url}api/{path}?{urlencode(query)}", body) as response:
            return bytes(response.read())

    def get(self, path: str, **query: object) -> Any:
        return json.loads(self.send(path, None, **query))

    def post(self, path: str, **body: object) -> Any:
        return json.loads(self.send(path, json.dumps(body).encode()))

    def upload(self, file: Path) -> None:
        self.send("documents/upload", file.read_bytes(), name=file.name)

    def finish(self) -> None:
        while (job := self.get("jobs")[0])["state"] in ("waiting", "running"):
            time.sleep(0.005 if job["documents"] < 2 else 0.1)
        if job["state"] != "done":
            raise SystemExit(f"The job failed: {job}")

    def search(self, topic: str, **filters: object) -> Any:
        return self.post("library/search", topic=topic, top=12, without_reprints=True, **filters)["passages"]

    def open(self, key: int) -> None:
        for part in range(min(FIRST_PARTS, len(self.get("document", key=key)["parts"]))):
            self.get("document/part", key=key, part=part)

    def entity(self, name: str) -> int:
        return int(self.get("entities", name=name, top=1)[0]["key"])


@contextmanager
def serving(binary: str, library: Path) -> Iterator[Server]:
    command = [binary, "serve", "--port", "0", "--library", str(library)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield Server(re.findall(r"http:\S+", server.stdout.readline())[0])
        finally:
            server.kill()


def call_for(server: Server, job: str, file: Path, word: str) -> Callable[[], object]:
    def story(kind: str) -> Any:
        return server.post("stories/generate", topic=word, kind=kind)["story"]

    def export() -> bytes:
        request = {"name": "story", "story": story("biography"), "format": "html"}
        return server.send("stories/export", json.dumps(request).encode())

    def waiting_for(start: Callable[[], object]) -> None:
        start()
        server.finish()

    def key_of(name: str) -> Any:
        return server.get("stories/source", id=name)

    server.search("lighthouse")
    if job == "find-while-adding":
        server.upload(Path(word))
        while server.get("jobs")[0]["documents"] == 0:
            time.sleep(0.01)
    calls: dict[str, Callable[[], object]] = {
        "add": lambda: waiting_for(lambda: server.upload(file)),
        "list": lambda: server.get("documents", top=50),
        "names": lambda: server.get("entities", top=50),
        "timeline": lambda: server.get("entity/timeline", key=server.entity(word), top=50),
        "find": lambda: server.search(word),
        "find-dated": lambda: server.search(word, since="1900"),
        "find-while-adding": lambda: server.search("Who built the bridge?"),
        "find-exact": lambda: server.search(word, exact=True),
        "storylines": lambda: server.get("storylines", top=50),
        "quotes": lambda: server.get("quotes", speaker=server.entity(word), top=50),
        "claims": lambda: server.get("entity/claims", key=server.entity(word), side="about", top=50),
        "chronology": lambda: server.get("timeline", topic=word, top=50),
        "review": lambda: server.get("review", top=1),
        "biography": lambda: story("biography"),
        "news": lambda: story("news"),
        "tour": lambda: story("tour"),
        "page": export,
        "open": lambda: server.open(key_of(word)),
        "add-one": lambda: waiting_for(lambda: server.upload(Path(word))),
        "remove": lambda: server.post("documents/remove", documents=[key_of(word)]),
        "rename": lambda: server.post("entity/rename", key=server.entity(word), name="Elsewhere"),
        "merge": lambda: server.post("entity/merge", key=server.entity(word), others=[server.entity("Kreuzberg")]),
        "scripts": lambda: waiting_for(lambda: server.post("scripts/learn")),
    }
    return calls[job]


def main(binary: str, job: str, file: str, word: str, out: str) -> None:
    with serving(binary, Path(out if job == "add" else file)) as server:
        call = call_for(server, job, Path(file), word)
        began = time.perf_counter()
        call()
        print(json.dumps({"seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main(*sys.argv[1:])
