"""Every job that is timed, and the interfaces that have it."""

from dataclasses import dataclass

from suite.formats import WRITERS

INTERFACES = ("command", "rust", "python", "http")
NO_HTTP, NO_PYTHON, COMMAND = INTERFACES[:3], ("command", "rust", "http"), INTERFACES[:1]
CHAIN = "meet:subj marry:subj _ leave:subj"
STEPS = "marry:subj meet:subj leave:subj kill:subj escape:subj arrive:subj find:subj return:subj"


@dataclass(frozen=True)
class Job:
    """The drivers take `name`, the input and `word`. In `command` these are FILE and WORD, and OUT is a new file."""

    name: str
    input: str
    command: str
    word: str = ""
    interfaces: tuple[str, ...] = INTERFACES
    changes_input: bool = False
    # The input of later jobs that OUT becomes.
    makes: str = ""

    @property
    def title(self) -> str:
        word = f" {self.word}" if self.word and self.word not in (CHAIN, STEPS) else ""
        return f"{self.name}{word}: {self.input}"


def from_raw_text() -> list[Job]:
    return [
        *(
            Job("read", f"{corpus}.jsonl", "read FILE", interfaces=NO_HTTP)
            for corpus in ("lines", "tales", "plots", "novel")
        ),
        *(Job("add", f"{corpus}.jsonl", "add FILE --library OUT") for corpus in ("lines", "novel")),
        Job("relate", "pairs.jsonl", "relate FILE", interfaces=NO_HTTP),
    ]


def loading() -> list[Job]:
    """Only Rust can load a file without reading it, which would hide the cost."""
    return [Job("load", f"novel.{form}", "", interfaces=("rust",)) for form in (*WRITERS, "conllu", "read.jsonl")]


def from_documents() -> list[Job]:
    def job(name: str, corpus: str, command: str, word: str = "", interfaces: tuple[str, ...] = NO_HTTP) -> Job:
        return Job(name, f"{corpus}.read.jsonl", command, word, interfaces)

    return [
        *(
            job(name, corpus, f"{name} FILE")
            for name in ("events", "chains", "entities", "network", "schemas")
            for corpus in ("lines", "plots", "novel")
        ),
        *(
            job("write", "plots", "read FILE --format WORD", form, COMMAND)
            for form in ("conllu", "csv", "parquet", "text")
        ),
        *(
            job("learn", "plots", "learn FILE --model WORD -o OUT", model)
            for model in ("weighted-bigram", "word2vec", "network")
        ),
        job("cloze", "plots", "cloze FILE --model WORD", "weighted-bigram"),
        job("match", "plots", "schemas FILE --match WORD", "plots.schemas"),
        job("across", "tales", "relate --across FILE"),
    ]


def from_models() -> list[Job]:
    return [
        Job("predict", "plots.model", "predict FILE WORD", CHAIN, NO_HTTP),
        Job("generate", "plots.model", "generate FILE", interfaces=NO_HTTP),
        Job("score", "plots.model", "score FILE WORD", STEPS, NO_HTTP),
        Job("order", "plots.model", "order FILE WORD", STEPS, NO_HTTP),
        Job("merge-models", "plots.counts", "merge-models FILE FILE -o OUT", interfaces=COMMAND),
    ]


def from_library() -> list[Job]:
    def job(name: str, command: str, word: str = "", on: tuple[str, ...] = INTERFACES, changes: bool = False) -> Job:
        return Job(name, "all.taleweft", f"{command} --library FILE", word, on, changes)

    return [
        job("list", "list"),
        job("names", "entities"),
        job("timeline", "timeline WORD", "London"),
        job("storylines", "storylines"),
        *(job("find", "find WORD", topic) for topic in ("shipwreck", "Germany", "Who founded the university?")),
        job("find-dated", "find WORD --since 1900", "love"),
        job("find-exact", "find WORD --exact --top 12", '"prime minister" AND resign*'),
        job("quotes", "quotes --speaker WORD", "Barack Obama"),
        job("claims", "events --about WORD", "Barack Obama"),
        job("chronology", "timeline WORD", "Gaza war"),
        job("review", "review"),
        job("biography", "story WORD --kind biography", "Otto von Bismarck"),
        job("news", "story WORD --kind news", "earthquake"),
        job("tour", "story WORD --kind tour", "Berlin"),
        job("page", "story WORD --export html", "Otto von Bismarck"),
        Job("open", "novel.taleweft", "", "novel", INTERFACES[1:]),
        job("network", "network", on=COMMAND),
        job("schemas", "schemas", on=COMMAND),
        job("export", "export", on=COMMAND),
        job("add-one", "add WORD", "tale.jsonl", changes=True),
        job("remove", "remove WORD", "tale", changes=True),
        job("rename", "rename WORD Elsewhere", "George W. Bush", NO_PYTHON, changes=True),
        job("merge", "merge WORD Kreuzberg", "Otto Hahn", NO_PYTHON, changes=True),
        job("split", "split WORD --named Obama --as Another", "Barack Obama", COMMAND, changes=True),
        job("find-while-adding", "", "tales.jsonl", ("http",), changes=True),
        Job("scripts", "plots.taleweft", "", interfaces=("http",), changes_input=True),
    ]


GROUPS = {
    "raw": from_raw_text(),
    "formats": loading(),
    "documents": from_documents(),
    "models": from_models(),
    "corpus": [Job("add", "all.jsonl", "add FILE --library OUT", interfaces=COMMAND, makes="all.taleweft")],
    "library": from_library(),
}
