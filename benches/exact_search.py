"""Time exact search in a running server, beside SQLite's FTS5 and tantivy on the same texts.

Each gives the number of matching sentences and the text of twelve. The peers are called in this process, and the
server over HTTP. Their sentences are cut by a pattern, so the counts differ a little. Needs `pip install tantivy`.
"""

import json
import sqlite3
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import tantivy

from harness import CACHE, argument_parser, print_table
from suite.inputs import SENTENCE_END, Inputs
from suite.over_http import Server, serving

TOP, ROUNDS = 12, 5
# All three read these alike.
QUERIES = ("lighthouse", "government", '"prime minister"', '"of the"', "police AND arrested", "flood OR storm")

Search = Callable[[str], int]


def sentences(texts: Path) -> Iterator[str]:
    with texts.open(encoding="utf-8") as lines:
        for line in lines:
            for paragraph in json.loads(line)["text"].split("\n\n"):
                yield from SENTENCE_END.split(paragraph)


def ours(server: Server, query: str) -> int:
    return int(server.post("library/search", topic=query, top=TOP, exact=True)["total"])


def fts5(texts: Path, folder: Path) -> Search:
    index = sqlite3.connect(folder / "fts5")
    with index:
        index.execute("CREATE VIRTUAL TABLE sentences USING fts5 (text)")
        index.executemany("INSERT INTO sentences VALUES (?)", zip(sentences(texts)))
        index.execute("INSERT INTO sentences (sentences) VALUES ('optimize')")

    def search(query: str) -> int:
        index.execute("SELECT text FROM sentences(?) LIMIT ?", (query, TOP)).fetchall()
        return int(index.execute("SELECT count(*) FROM sentences(?)", (query,)).fetchone()[0])

    return search


def with_tantivy(texts: Path, folder: Path) -> Search:
    index = tantivy.Index(tantivy.SchemaBuilder().add_text_field("text", stored=True).build(), str(folder))
    writer = index.writer(heap_size=1 << 30, num_threads=1)
    for sentence in sentences(texts):
        writer.add_document(tantivy.Document(text=sentence))
    writer.commit()
    index.reload()
    searcher = index.searcher()

    def search(query: str) -> int:
        found = searcher.search(index.parse_query(query, ["text"]), TOP)
        for _, address in found.hits:
            searcher.doc(address)
        return int(found.count)

    return search


def cell(search: Search, query: str) -> str:
    return f"{1000 * min(timeit.repeat(partial(search, query), repeat=ROUNDS, number=1)):.1f} ms, {search(query):,}"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--inputs", type=Path, default=CACHE / "inputs", metavar="FOLDER", help="where they are kept")
    arguments = parser.parse_args()
    inputs = Inputs(arguments.binary, arguments.shared, arguments.inputs, 1)
    texts, library = inputs.path("all.jsonl"), inputs.path("all.taleweft")
    with tempfile.TemporaryDirectory(dir=CACHE) as folder, serving(arguments.binary, library) as server:
        searches: list[Search] = [partial(ours, server), fts5(texts, Path(folder)), with_tantivy(texts, Path(folder))]
        rows = [[f"`{query}`", *(cell(search, query) for search in searches)] for query in QUERIES]
    print_table([["Query", "Taleweft", "FTS5", "tantivy"], *rows])


if __name__ == "__main__":
    main()
