"""The stage that makes the scorers, from training splits alone.

The reader is right on 99% of the links in the texts that it learned from, so those teach only the grammar's network,
which does not see its scores. The others learn from the same texts in disguise, and from texts that are new to it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from taleweft_training.corpora import read_gold
from taleweft_training.corpora.gap import read_gap
from taleweft_training.corpora.hidden_tags import in_news, in_novels, is_held_out
from taleweft_training.entities.disguise import disguised
from taleweft_training.entities.labels import confidence_examples, entity_examples, speaker_examples
from taleweft_training.entities.measures import figures
from taleweft_training.entities.network import Example, Settings, fit
from taleweft_training.entities.resolving import Resolution, by_best_links, resolve, with_distractors, write_scorers
from taleweft_training.entities.texts import Source, Text, read
from taleweft_training.json_lines import rows_of
from taleweft_training.model_file import Tensors

SETTINGS = {
    "grammar": Settings(48, 8000, 0.05, 0.1, hidden_features=range(14)),
    "entity": Settings(32, 3000, 0.3, 0.3),
    "speaker": Settings(32, 2500, 0.4, 0.3),
    "confidence": Settings(16, 3000, 0.1, 0.15),
}
LABELS: dict[str, Callable[[Text, Resolution], Iterator[Example]]] = {
    "grammar": entity_examples,
    "entity": entity_examples,
    "speaker": speaker_examples,
    "confidence": confidence_examples,
}
# GAP has one example to a text, and the hard ones.
GAP_WEIGHT = 8
NOT_BY_LINKS = {"speakers", "sure", "sure-and-right"}

Networks = dict[str, Tensors]


def train(
    gold: Path,
    examples: Path,
    output: Path,
    gap: Path,
    novels: Path,
    news: Path,
    reader: Path | None,
    work: Path | None,
) -> None:
    def texts(sources: Iterable[Source]) -> list[Text]:
        return read(list(sources), examples, reader, work)

    development = {corpus: read_gold(gold, corpus, "dev") for corpus in ("gum", "litbank")}
    held_out = {document.id for document in development["litbank"]}
    gum, litbank = (texts(read_gold(gold, corpus, "train")) for corpus in development)
    new_litbank = texts(disguised(litbank))
    unseen = texts(disguised(gum)) + new_litbank + texts(read_gap(gap / "train.tsv"))
    stretches = texts(stretch for stretch in in_novels(rows_of(novels)) if stretch.id not in held_out)
    articles = texts(article for article in in_news(rows_of(news)) if not is_held_out(article))
    dialogues = stretches + articles + new_litbank
    # The speakers' second round learns from the beliefs about the turns around that the first round leads to.
    rounds = [("entity", unseen), ("speaker", dialogues), ("speaker", dialogues), ("confidence", unseen)]
    networks: Networks = {}
    for question, its in [("grammar", list(map(with_distractors, gum + litbank))), *rounds]:
        networks[question] = fit(asked(its, examples, networks, question), SETTINGS[question])
    write_scorers(output, networks)
    for corpus, sources in (development | {"gap": read_gap(gap / "dev.tsv")}).items():
        own = texts(sources)
        plain = figures(corpus, [(text, by_best_links(text)) for text in own])
        for name, figure in figures(corpus, list(resolve(own, examples, networks))).items():
            print(corpus, name, figure, *([] if name in NOT_BY_LINKS else [f"by best links {plain[name]}"]), sep="\t")


def asked(texts: list[Text], examples: Path, networks: Networks, question: str) -> list[Example]:
    return [
        replace(example, weight=GAP_WEIGHT) if text.is_snippet else example
        for text, found in resolve(texts, examples, networks, question)
        for example in LABELS[question](text, found)
    ]
