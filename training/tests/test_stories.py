import numpy as np
from scipy.special import expit

from taleweft_training.stories import examples
from taleweft_training.stories.facts import counts_for
from taleweft_training.stories.regression import Example, fitted

TOPIC = {
    "query": "ferry",
    "documents": ["a", "b"],
    "facts": [
        {"fact": "It sinks", "spans": [["a", 10, 20]]},
        {"fact": "It is raised", "spans": [], "headlines": ["b"]},
        {"fact": "It is sold", "spans": [["a", 26, 50]]},
    ],
}


def step(name, document, title, after):
    passage = {"document": document, "start": 0, "end": 30, "text": "Two words.", "credit": {"title": "Raised"}}
    return {"id": name, "title": title, "passages": [passage], "branches": [{"to": after, "kind": "next"}]}


def test_a_fact_is_told_by_most_of_its_span_or_by_its_headline():
    steps = [
        step("1", "a", "", "2"),
        step("2", "b", "Raised", "3"),
        step("3", "c", "", "1"),
        step("side", "d", "", "1"),
    ]
    counts = counts_for(TOPIC, {"steps": steps})
    assert [counts[name] for name in ("told", "steps", "irrelevant", "refused")] == [2, 3, 1, 0]
    assert counts_for(TOPIC, None)["refused"] == 1


def test_only_labelled_pairs_are_examples_and_each_once():
    topic = {"query": "ferry", "yes": [[["a", 0], ["b", 5]]], "no": [[["a", 0], ["b", 9]]]}
    rows = [{"spans": [["a", 0, 4], ["b", start, 20]], "features": {"at": start}} for start in (5, 7, 9, 5)]
    found = examples.judged("sameness")(topic, {"sameness": rows})
    assert [(it.features["at"], it.answer) for it in found] == [(5, True), (9, False)]


def test_the_fit_finds_the_true_weight_and_drops_what_says_nothing():
    values = np.linspace(-2, 2, 1000)
    rows = [({"telling": value, "idle": at % 2}, expit(2 * value - 1)) for at, value in enumerate(values)]
    fit = fitted([Example(str(at % 7), features, answer) for at, (features, answer) in enumerate(rows)])
    assert list(fit.weights) == ["bias", "telling"]
    assert np.allclose(list(fit.weights.values()), [-1, 2], atol=0.05)
    assert fit.explained > 0.3


def test_a_topic_is_one_example_of_presence_by_its_label_or_its_documents():
    rows = [{"features": {"at": at}} for at in (1, 2)]
    topics = [TOPIC, TOPIC | {"documents": []}, {"query": "mill", "present": True}, {"query": "fire", "present": False}]
    found = [it for topic in topics for it in examples.presence(topic, {"presence": rows})]
    assert [(it.features["at"], it.answer) for it in found] == [(1, True), (1, False), (1, True), (1, False)]
