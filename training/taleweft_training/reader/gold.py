"""The annotated corpora, as the teacher and the students learn from them and are scored on them."""

from dataclasses import dataclass
from pathlib import Path

from taleweft_training.corpora import GOLD_CORPORA, read_gold
from taleweft_training.corpora.gap import MEANT, gap_f1, read_gap
from taleweft_training.documents import Document
from taleweft_training.mentions import place_mentions
from taleweft_training.reader.batches import Corpus
from taleweft_training.reader.checkpoint import Reader
from taleweft_training.reader.labels import Labels
from taleweft_training.reader.reading import fill, read
from taleweft_training.reader.sheets import FIELDS, UNLINKED, UNSURE, document_of, sheet_of
from taleweft_training.scores import score

TRUSTED_FIELDS = {"litbank": ("boundary", "entity", "realis", "cluster"), "semcor": ("sense",), "gap": ("cluster",)}

Split = dict[str, list[Document]]


@dataclass
class Gold:
    train: Split
    dev: Split
    labels: Labels


def read_split(corpora: Path, gap: Path, split: str) -> Split:
    documents = {corpus: read_gold(corpora, corpus, split) for corpus in GOLD_CORPORA}
    return documents | {"gap": read_gap(gap / f"{split}.tsv")}


def with_tree(reader: Reader, novel: Document) -> Document:
    """A LitBank text with the reader's tree, and its own sentences, events and mentions."""
    sheet = sheet_of(novel, reader.labels)
    fill(reader, [sheet])
    parsed = document_of(novel.id, sheet, reader.labels)
    realis = {word.start: word.realis for word in novel.words}
    for word in parsed.words:
        word.realis, word.entity = realis.get(word.start), None if word.entity is None else UNLINKED
    place_mentions(parsed, novel.mentions)
    return parsed


def partly_linked(reader: Reader, snippets: list[Document]) -> list[Document]:
    """GAP's snippets whose pronoun means one of the names, with the reader's words. Its other mentions are UNSURE."""
    snippets = [snippet for snippet in snippets if any(name.entity == MEANT for name in snippet.mentions[1:])]
    documents = read(reader, snippets)
    for snippet, parsed in zip(snippets, documents, strict=True):
        for word in parsed.words:
            word.entity = None if word.entity is None else UNSURE
        place_mentions(parsed, snippet.mentions)
    return documents


def gold_mix(reader: Reader, split: Split, shares: dict[str, float]) -> list[tuple[Corpus, float]]:
    mix = []
    for name, share in shares.items():
        sheets = [sheet_of(document, reader.labels) for document in split[name]]
        pieces = [reader.vocabulary.encode(sheet.text, sheet.spans) for sheet in sheets]
        mix.append((Corpus(sheets, pieces, reader.labels, TRUSTED_FIELDS.get(name, FIELDS)), share))
    return mix


def report(reader: Reader, split: Split) -> None:
    for corpus, golds in split.items():
        pairs = list(zip(golds, read(reader, golds), strict=True))
        figures = {"f1": gap_f1(pairs)} if corpus == "gap" else score(corpus, pairs)
        print(f"{corpus}:", ", ".join(f"{name} {figure}" for name, figure in figures.items()), flush=True)
