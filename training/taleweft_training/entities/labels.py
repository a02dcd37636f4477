"""What each kind of text says of a decision. Where it says nothing, there is no example."""

from collections.abc import Iterator

import numpy as np

from taleweft_training.corpora.gap import MEANT
from taleweft_training.corpora.hidden_tags import Dialogue
from taleweft_training.documents import Document
from taleweft_training.entities.network import Example
from taleweft_training.entities.resolving import Resolution
from taleweft_training.entities.texts import Text

# A writer tags just those turns whose speaker could not be guessed, so hidden tags surprise more often than turns do.
HIDDEN_TAG_SURPRISE = 0.15
ANNOTATED_QUOTE_WEIGHT = 2
# The speaker's features that hold the reader's links from "I" and "you", which dash dialogue lacks.
SPEAKER_LINKS = slice(5, 11)
# The one that counts the turns nearby that read as talk.
LIVELY = 34


def marks_every_mention(gold: Document) -> bool:
    return any(word.head is not None for word in gold.words)


def is_meant(snippet: Document, heads: list[int]) -> bool | None:
    """Whether GAP's pronoun means the entity of some head words. That is unknown where neither is one of its names."""
    names = snippet.mentions[1:3]
    found = [any(name.start <= head < name.end for head in heads) for name in names]
    wanted = [name.entity == MEANT for name in names]
    return found == wanted if any(found + wanted) else None


def is_right(text: Text, found: Resolution, word: int, anchor: int) -> bool | None:
    """Whether a mention means its entity as that is named. `anchor` is the mention that has the name."""
    gold = text.source
    if not isinstance(gold, Document):
        return None
    if not gold.words:
        return is_meant(gold, found.heads_with(word)) if word == gold.mentions[0].start else None
    own, named = text.entities.get(word), text.entities.get(anchor)
    if own is None and not marks_every_mention(gold):
        return None
    # An entity that opens with a pronoun is wrong if that has an antecedent.
    if text.is_pronoun(anchor) and named is not None and text.firsts[named] < anchor:
        return False
    return word == anchor or (own is not None and own == named)


def called(found: Resolution, name: str) -> set[int]:
    """The entities that have a name, or else have it as a part of one."""
    names = [[" ".join(own.split()) for own in (it["name"], *it.get("aliases", []))] for it in found.entities]
    exact = {number for number, own in enumerate(names) if name in own}
    return exact or {number for number, own in enumerate(names) if any(f" {name} " in f" {it} " for it in own)}


def entity_examples(text: Text, found: Resolution) -> Iterator[Example]:
    gold = text.source
    assert isinstance(gold, Document)
    is_complete = marks_every_mention(gold)
    for decision in found.decisions:
        if gold.words and ((own := text.entities.get(decision.word)) is not None or is_complete):
            right = [own is not None and text.entities.get(option) == own for option in decision.options]
            yield Example(decision.features, np.array(right))
        elif not gold.words and decision.word == gold.mentions[0].start:
            verdicts = [is_meant(gold, found.heads_with(option)) for option in decision.options]
            means_neither = is_meant(gold, []) is None
            if means_neither or any(verdicts):
                right = [verdict is not False for verdict in verdicts]
                yield Example(decision.features, np.array(right), may_be_none=means_neither)


def speaker_examples(text: Text, found: Resolution) -> Iterator[Example]:
    source = text.source
    if isinstance(source, Dialogue):
        speakers = {name: called(found, name) for name in {tag.speaker for tag in source.tags}}
        spans = [(tag.paragraph, tag.inside + 1, speakers[tag.speaker]) for tag in source.tags]
        entity_of = found.entity_of
    else:
        spans = [(quote.start, quote.end, {quote.speaker or 0}) for quote in source.quotes]
        entity_of = text.entities
    for decision in found.decisions:
        if wanted := next((speaker for start, end, speaker in spans if start <= decision.word < end), None):
            right = np.array([entity_of.get(option) in wanted for option in decision.options])
            if isinstance(source, Dialogue):
                # Tags in news are hidden only where a source goes on, which would pass for the way of all talk.
                if source.is_news and decision.features[0, LIVELY] > 0:
                    continue
                yield Example(decision.features, right, surprise=HIDDEN_TAG_SURPRISE)
            else:
                unlinked = decision.features.copy()
                unlinked[:, SPEAKER_LINKS] = 0
                yield from (Example(it, right, weight=ANNOTATED_QUOTE_WEIGHT) for it in (decision.features, unlinked))


def confidence_examples(text: Text, found: Resolution) -> Iterator[Example]:
    for decision in found.decisions:
        if (verdict := is_right(text, found, decision.word, decision.options[0])) is not None:
            yield Example(decision.features, np.array([verdict]))
