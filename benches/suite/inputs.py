"""The inputs, each in two sizes. They are made when a job first needs them, and kept."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path

from harness import ROOT, Text, json_lines, longest_novel, output_of, texts_in
from suite.formats import WRITERS

LINES = 100_000
PAIRS = 5_000
CORPORA = ("berlin", "fairytales", "film_plots", "wikinews_dated", "wikinews", "wikipedia", "biographies", "novels")
TALE = ROOT / "samples/the-millers-goose.txt"
SENTENCE_END = re.compile(r"(?<=[a-z]{2}[.?!])\s+(?=[A-Z])")


@dataclass(frozen=True)
class Inputs:
    """The whole inputs if `every` is 1, and with 10 a tenth of each."""

    binary: str
    shared: Path
    folder: Path
    every: int

    def place(self, name: str) -> Path:
        return self.folder / str(self.every) / name

    def path(self, name: str) -> Path:
        """`plots.jsonl` is raw, `plots.read.jsonl` was read, and `plots.model` was learned from that."""
        path = self.place(name)
        if not path.exists():
            draft = path.parent / "drafts" / name
            draft.parent.mkdir(parents=True, exist_ok=True)
            corpus, form = name.split(".", 1)
            self._make(corpus, form, draft)
            draft.rename(path)
        return path

    def _make(self, corpus: str, form: str, draft: Path) -> None:
        def run(command: str, source: str, *options: str) -> None:
            output_of([self.binary, command, str(self.path(f"{corpus}.{source}")), *options, str(draft)])

        match form:
            case "jsonl":
                draft.write_bytes(json_lines(self._texts(corpus)))
            case "read.jsonl":
                run("read", "jsonl", "-o")
            case "conllu":
                run("read", "read.jsonl", "-o")
            case "model":
                run("learn", "read.jsonl", "-o")
            case "counts":
                run("learn", "read.jsonl", "--model", "weighted-bigram", "-o")
            case "schemas":
                run("schemas", "read.jsonl", "--save")
            case "taleweft":
                run("add", "jsonl", "--library")
            case _:
                paragraphs = [" ".join(part.split()) for part in self._novel()["text"].split("\n\n")]
                draft.write_bytes(WRITERS[form](list(filter(None, paragraphs))))

    def _texts(self, corpus: str) -> Iterable[Text]:
        match corpus:
            case "lines":
                # Some lines with other letters are foreign quotations, which would be refused.
                plain = (line for line in self._sentences() if line.isascii())
                lines = dict.fromkeys(line for line in plain if 5 <= len(line.split()) <= 14)
                return self._some({"id": str(at), "text": line} for at, line in enumerate(islice(lines, LINES)))
            case "pairs":
                pairs = islice(pairwise(self._sentences()), PAIRS)
                return self._some({"first": first, "second": second} for first, second in pairs)
            case "tales":
                return self._some(texts_in(self.shared, "fairytales"))
            case "plots":
                return self._some(texts_in(self.shared, "film_plots"))
            case "tale":
                return [{"id": "tale", "text": TALE.read_text("utf-8")}]
            case "novel":
                return [self._novel()]
            case _:
                return self._library()

    def _library(self) -> Iterator[Text]:
        for corpus in CORPORA:
            texts = texts_in(self.shared, corpus)
            # Berlin is whole in both sizes, so that both have the stories' people and places.
            yield from texts if corpus == "berlin" else self._some(texts)

    def _some(self, texts: Iterable[Text]) -> Iterator[Text]:
        return islice(texts, 0, None, self.every)

    def _sentences(self) -> Iterator[str]:
        for corpus in ("wikipedia", "biographies", "film_plots", "wikinews"):
            for text in texts_in(self.shared, corpus):
                for paragraph in text["text"].splitlines():
                    yield from filter(None, SENTENCE_END.split(paragraph))

    def _novel(self) -> Text:
        novel = longest_novel(self.shared)
        return novel | {"id": "novel", "text": novel["text"][: len(novel["text"]) // self.every]}
