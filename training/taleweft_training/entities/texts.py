"""The texts that the scorers learn from and are measured on, with what the reader makes of them."""

import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from taleweft_training.coreference import entities_of
from taleweft_training.corpora.hidden_tags import Dialogue
from taleweft_training.documents import Document, from_json
from taleweft_training.mentions import mentions_by_head
from taleweft_training.programs import output_of
from taleweft_training.scores import PRONOUNS

LETTERS = re.compile(r"\w+")

Source = Document | Dialogue


@dataclass
class Text:
    source: Source
    line: bytes  # what the example `candidates` wrote
    # For an annotated document, the entity of the mention that each word heads, by the word's offset.
    entities: dict[int, int] = field(default_factory=dict)

    @cached_property
    def firsts(self) -> dict[int, int]:
        """The offset of each gold entity's first mention."""
        return {entity: start for start, entity in sorted(self.entities.items(), reverse=True)}

    @property
    def is_snippet(self) -> bool:
        """Whether it is one of GAP's, which have no words and one labelled pronoun."""
        return isinstance(self.source, Document) and not self.source.words

    def form(self, start: int) -> str:
        """The letters that start at an offset, in lower case."""
        found = LETTERS.match(self.source.text, start)
        return found[0].lower() if found else ""

    def is_pronoun(self, start: int) -> bool:
        return self.form(start) in PRONOUNS


def gold_entities(gold: Document, found: Document) -> dict[int, int]:
    """Entities are numbered as the corpus's quotes have them."""
    if gold.quotes:
        return {start: mention.entity for start, mention in mentions_by_head(found, gold.mentions).items()}
    return {start: number for number, starts in enumerate(entities_of(gold, found)[0]) for start in starts}


def text_of(source: Source, line: bytes) -> Text:
    """`line` is a JSON list that starts with the document as it was read."""
    if isinstance(source, Document) and source.words:
        return Text(source, line, gold_entities(source, from_json(json.loads(line)[0])))
    return Text(source, line)


def read(sources: Sequence[Source], examples: Path, reader: Path | None, work: Path | None) -> list[Text]:
    """Reading is the costly part, so it is kept in `work`, under the checksum of the texts and the reader."""
    given = "".join(json.dumps({"id": source.id, "text": source.text}) + "\n" for source in sources)
    checksum = zlib.crc32(given.encode() + (reader.read_bytes() if reader else b""))
    kept = work / f"{checksum:08x}.jsonl" if work else None
    if kept and kept.exists():
        output = kept.read_bytes()
    else:
        output = output_of(examples / "candidates", given, *filter(None, [reader]))
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(output)
    return [text_of(*pair) for pair in zip(sources, output.splitlines(keepends=True), strict=True)]
