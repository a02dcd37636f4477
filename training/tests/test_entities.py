"""The scorers' recipe: hidden speech tags, disguised texts, and the network's fit."""

import json

import numpy as np
import pytest

from taleweft_training.corpora.hidden_tags import TAG, pronoun_for, speaker_of, without
from taleweft_training.documents import Document
from taleweft_training.entities.disguise import disguised
from taleweft_training.entities.network import Example, Settings, fit, probabilities
from taleweft_training.entities.texts import Text


@pytest.mark.parametrize(
    ("tagged", "speaker", "hidden"),
    [
        ('"It is late," said Mr. Hale.', "Mr. Hale", '"It is late."'),
        ("“Is it?” Ada asked, smiling. “I am glad.”", "Ada", "“Is it? I am glad.”"),
        ('"Then," replied Tom Reed, "we must go."', "Tom Reed", '"Then, we must go."'),
        ('"No," said Ada. She shut the door.', "Ada", '"No." She shut the door.'),
    ],
)
def test_a_tag_is_removed_whole(tagged, speaker, hidden):
    tag = TAG.search(tagged)
    assert (speaker_of(tag), without(tag)) == (speaker, hidden)


def test_a_tag_without_a_name_gives_no_label():
    assert not any(map(TAG.search, ['"No?" He said nothing.', '"No," said Ada\'s father.', '"No," she said.']))


def test_a_name_gets_a_pronoun_only_where_the_text_tells():
    text = "Robin took her coat. Robin knew that she was late. Kim left."
    assert [pronoun_for(name, text) for name in ("Robin", "Kim", "Mr. Robin")] == ["she", None, "he"]


def test_the_fit_is_calibrated_and_blind_to_hidden_features():
    generator = np.random.default_rng(0)
    cues = generator.integers(2, size=2000)
    answers = generator.random(2000) < np.where(cues, 0.9, 0.2)
    examples = [
        Example(np.array([[0, answer, cue, 1]], np.float16), np.array([answer]))
        for cue, answer in zip(cues, answers, strict=True)
    ]
    weights = fit(examples, Settings(16, 500, 0, 0, rate=0.02, hidden_features=range(2)))
    for cue, wanted in enumerate([0.2, 0.9]):
        found = probabilities(weights, Example(np.array([[0, 1, cue, 1]], np.float16), np.array([True])))
        assert found[0] == pytest.approx(wanted, abs=0.04)


def read_text(name, *forms):
    """A text of names and verbs in turn, as the reader would give it."""
    document = Document(name)
    words = [document.add(" ", form, starts_sentence=False) for form in forms]
    tags = [("PROPN", "NNP") if form[0].isupper() else ("VERB", "VBD") for form in forms]
    rows = [{"start": it.start, "end": it.end, "upos": a, "xpos": b} for it, (a, b) in zip(words, tags, strict=True)]
    return Text(document, json.dumps([{"words": rows}]).encode())


def test_a_disguise_swaps_each_word_for_one_of_its_kind_and_moves_no_offset():
    names = ["Ada", "Eva", "Ida", "Una", "Ivy", "Amy", "Kim", "Joy"]
    verbs = ["sang", "swam", "wept", "fell", "rose", "fled", "knew", "lied"]
    texts = [read_text(name, name, verb, name, "said") for name, verb in zip(names, verbs, strict=True)]
    found = [document.text.split() for document in disguised(texts)]
    assert all(first == again and first in names and verb in verbs for first, verb, again, _ in found)
    assert {last for *_, last in found} == {"said"}
    assert sum(own[0] != name for own, name in zip(found, names, strict=True)) > len(names) / 2
