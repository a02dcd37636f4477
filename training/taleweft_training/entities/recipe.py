"""The stage that makes the scorers.

The reader is right on 99% of the links in the texts that it learned from, so those teach only the grammar's network,
which does not see its scores. All that weighs its scores is fitted on texts that it has not seen.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from taleweft_training.corpora import read_gold
from taleweft_training.corpora.conllu import gum_genre
from taleweft_training.corpora.gap import read_gap
from taleweft_training.corpora.hidden_tags import in_news, in_novels, is_held_out
from taleweft_training.entities.labels import confidence_examples, entity_examples, speaker_examples
from taleweft_training.entities.measures import figures
from taleweft_training.entities.network import Example, Settings, fit
from taleweft_training.entities.resolving import Resolution, resolve, with_distractors, write_scorers
from taleweft_training.entities.texts import Source, Text, read
from taleweft_training.json_lines import rows_of
from taleweft_training.model_file import Tensors

SETTINGS = {
    "grammar": Settings(48, 8000, 0.05, 0.1, hidden_features=range(14)),
    "entity": Settings(16, 700, 0.5, 0.3),
    "speaker": Settings(32, 2500, 0.2, 0.2),
    "confidence": Settings(16, 1500, 0.15, 0.15),
}
LABELS: dict[str, Callable[[Text, Resolution], Iterator[Example]]] = {
    "grammar": entity_examples,
    "entity": entity_examples,
    "speaker": speaker_examples,
    "confidence": confidence_examples,
}
# GAP has one example to a text, and the hard ones.
GAP_WEIGHT = 2
FOLDS = 4
# GUM's texts of these genres are not free for every use, so they only measure.
RESTRICTED_GENRES = {"fiction", "whow", "essay", "letter", "podcast"}

Networks = dict[str, Tensors]


@dataclass
class Corpora:
    seen: list[Text]
    dialogues: list[Text]
    # Texts that the reader has not seen, by corpus. Each has its fold, or None if nothing is fitted on it.
    unseen: dict[str, list[tuple[Text, int | None]]]

    def in_fold(self, fold: int | None) -> list[Text]:
        return [text for texts in self.unseen.values() for text, own in texts if own == fold]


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

    gum, litbank = (read_gold(gold, corpus, "dev") for corpus in ("gum", "litbank"))
    held_out = {document.id for document in litbank}
    litbank_train = texts(read_gold(gold, "litbank", "train"))
    stretches = texts(stretch for stretch in in_novels(rows_of(novels)) if stretch.id not in held_out)
    articles = texts(article for article in in_news(rows_of(news)) if not is_held_out(article))
    is_free = [gum_genre(document) not in RESTRICTED_GENRES for document in gum]
    unseen: dict[str, list[tuple[Text, int | None]]] = {
        "gum": [(text, at % FOLDS if is_free[at] else None) for at, text in enumerate(texts(gum))],
        "litbank": [(text, at % FOLDS) for at, text in enumerate(texts(litbank))],
        "gap-train": [(text, at % FOLDS) for at, text in enumerate(texts(read_gap(gap / "train.tsv")))],
        "gap": [(text, None) for text in texts(read_gap(gap / "dev.tsv"))],
    }
    corpora = Corpora(
        texts(read_gold(gold, "gum", "train")) + litbank_train, stretches + articles + litbank_train, unseen
    )
    networks = {"grammar": fitted("grammar", asked(map(with_distractors, corpora.seen), examples, {}, "grammar"))}
    by_fold = with_entity(corpora, examples, networks)
    by_fold = with_speaker(corpora, examples, by_fold)
    by_fold = with_confidence(corpora, examples, by_fold)
    write_scorers(output, by_fold[None])
    for corpus, row in cross_validated(corpora, examples, by_fold).items():
        print(corpus, *(f"{name} {figure}" for name, figure in row.items()), sep="\t")


def asked(texts: Iterable[Text], examples: Path, networks: Networks, question: str) -> list[Example]:
    return [
        replace(example, weight=GAP_WEIGHT) if text.is_snippet else example
        for text, found in resolve(list(texts), examples, networks, question)
        for example in LABELS[question](text, found)
    ]


def fitted(question: str, examples: Sequence[Example]) -> Tensors:
    return fit(examples, SETTINGS[question])


def with_each_left_out(
    question: str, by_fold: list[list[Example]], networks: dict[int | None, Networks]
) -> dict[int | None, Networks]:
    """Adds a network to each fold's that is fitted on the other folds. That of None is fitted on all."""

    def others(fold: int | None) -> list[Example]:
        return [example for own, its in enumerate(by_fold) if own != fold for example in its]

    return {fold: its | {question: fitted(question, others(fold))} for fold, its in networks.items()}


def with_entity(corpora: Corpora, examples: Path, networks: Networks) -> dict[int | None, Networks]:
    by_fold = [asked(corpora.in_fold(fold), examples, networks, "entity") for fold in range(FOLDS)]
    return with_each_left_out("entity", by_fold, dict.fromkeys([*range(FOLDS), None], networks))


def with_speaker(corpora: Corpora, examples: Path, networks: dict[int | None, Networks]) -> dict[int | None, Networks]:
    """The second round learns from the beliefs about the turns around that the first round's network leads to."""
    speaker: Networks = {}
    for _ in range(2):
        speaker = {
            "speaker": fitted("speaker", asked(corpora.dialogues, examples, networks[None] | speaker, "speaker"))
        }
    return {fold: its | speaker for fold, its in networks.items()}


def with_confidence(
    corpora: Corpora, examples: Path, networks: dict[int | None, Networks]
) -> dict[int | None, Networks]:
    """Each text is resolved by networks that have not seen it, or they would seem surer than they are."""
    by_fold = [asked(corpora.in_fold(fold), examples, networks[fold], "confidence") for fold in range(FOLDS)]
    return with_each_left_out("confidence", by_fold, networks)


def cross_validated(
    corpora: Corpora, examples: Path, networks: dict[int | None, Networks]
) -> dict[str, dict[str, float]]:
    def resolved(texts: list[tuple[Text, int | None]]) -> Iterator[tuple[Text, Resolution]]:
        for fold, its in networks.items():
            yield from resolve([text for text, own in texts if own == fold], examples, its)

    return {corpus: figures(corpus, list(resolved(texts))) for corpus, texts in corpora.unseen.items()}
