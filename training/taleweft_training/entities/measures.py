"""Figures for pronouns' confidence and for speakers, as percentages. docs/internals/entities.md defines them."""

import json
from collections.abc import Sequence
from typing import Any

from taleweft_training.corpora.gap import gap_f1
from taleweft_training.corpora.hidden_tags import Dialogue
from taleweft_training.documents import Document, Quote, from_json
from taleweft_training.entities.labels import called, is_right
from taleweft_training.entities.resolving import Resolution
from taleweft_training.entities.texts import Text
from taleweft_training.scores import MEASURES, THIRD_PERSON, Pair

SURE = 0.95
LINK_MEASURES = {
    "gum": ("coreference", "without-singletons", "pronouns"),
    "litbank": ("coreference", "pronouns", "speakers"),
    "inscript": ("without-singletons", "pronouns"),
}

Resolved = Sequence[tuple[Text, Resolution]]


def percentage(verdicts: list[bool]) -> float:
    return round(100 * sum(verdicts) / max(len(verdicts), 1), 1)


def anchor(text: Text, entity: dict[str, Any]) -> int:
    """The head of the first mention that has the entity's name, and else of the first."""
    name, mentions = entity["name"], entity["mentions"]
    phrases = ((" ".join(text.source.text[it["start"] : it["end"]].split()), it["head"]) for it in mentions)
    named = (head for phrase, head in phrases if name in phrase and not text.is_pronoun(head))
    return int(next(named, mentions[0]["head"]))


def sure_pronouns(resolved: Resolved) -> dict[str, float]:
    """Of the third-person pronouns that a corpus can judge: how many are sure, and how many of those are right."""
    judged = []
    for text, found in resolved:
        for entity in found.entities:
            named = anchor(text, entity)
            pronouns = (it for it in entity["mentions"] if text.form(it["head"]) in THIRD_PERSON)
            verdicts = ((it["confidence"] >= SURE, is_right(text, found, it["head"], named)) for it in pronouns)
            judged += [(is_sure, verdict) for is_sure, verdict in verdicts if verdict is not None]
    return {
        "sure": percentage([is_sure for is_sure, _ in judged]),
        "sure-and-right": percentage([verdict for is_sure, verdict in judged if is_sure]),
    }


def hidden_speakers(resolved: Resolved) -> dict[str, float]:
    """The share of right speakers where a tag was removed, and where it was given a pronoun."""
    verdicts: dict[bool, list[bool]] = {True: [], False: []}
    for text, found in resolved:
        assert isinstance(text.source, Dialogue)
        speakers = {name: called(found, name) for name in {tag.speaker for tag in text.source.tags}}
        for tag in text.source.tags:
            speaker = next((it["speaker"] for it in found.quotes if it["start"] <= tag.inside < it["end"]), None)
            verdicts[tag.is_removed].append(speaker in speakers[tag.speaker])
    return {"tag-removed": percentage(verdicts[True]), "tag-with-pronoun": percentage(verdicts[False])}


def pair(text: Text, resolution: Resolution) -> Pair:
    assert isinstance(text.source, Document)
    found = from_json(json.loads(text.line)[0])
    for word in found.words:
        word.entity = resolution.entity_of.get(word.start)
    found.quotes = [Quote(quote["start"], quote["end"], quote["speaker"]) for quote in resolution.quotes]
    return text.source, found


def figures(corpus: str, resolved: Resolved) -> dict[str, float]:
    """Every figure that a corpus has the labels for."""
    if isinstance(resolved[0][0].source, Dialogue):
        return hidden_speakers(resolved)
    pairs = [pair(*each) for each in resolved]
    if resolved[0][0].is_snippet:
        return {"f1": gap_f1(pairs)} | sure_pronouns(resolved)
    return {name: MEASURES[name](pairs) for name in LINK_MEASURES[corpus]} | sure_pronouns(resolved)
