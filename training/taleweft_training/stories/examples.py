"""Each scorer's examples: what the product weighed for a topic, with the answers that the labels give."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from taleweft_training.stories.facts import Row, has_fact
from taleweft_training.stories.regression import Example

# A topic's labels, and the evidence of each scorer that was watched.
Maker = Callable[[Row, dict[str, list[Row]]], Iterator[Example]]

# So much more does it count to miss what someone is known for.
KNOWN_FOR = 3.0
# A shorter article has no summary to speak of.
LEAST_SUMMARY = 4


def documents(scorer: str) -> Maker:
    def examples(topic: Row, evidence: dict[str, list[Row]]) -> Iterator[Example]:
        # Several wordings of one topic must stay in one fold.
        name = min(topic["documents"], default=topic["query"])
        for row in evidence[scorer]:
            yield Example(name, row["features"], row["spans"][0][0] in topic["documents"])

    return examples


def presence(topic: Row, evidence: dict[str, list[Row]]) -> Iterator[Example]:
    """A topic that lists its documents is present if it has any."""
    for row in evidence["presence"][:1]:
        documents = topic.get("documents", [])
        yield Example(min(documents, default=topic["query"]), row["features"], topic.get("present", bool(documents)))


def place_of(spans: Sequence[Any]) -> tuple[Any, ...]:
    return tuple((document, start) for document, start, *_ in spans)


def judged(scorer: str) -> Maker:
    """For a scorer whose labels list the sentences, or the pairs of them, that get a yes and a no."""

    def examples(topic: Row, evidence: dict[str, list[Row]]) -> Iterator[Example]:
        answers = {place_of(spans): answer == "yes" for answer in ("yes", "no") for spans in topic[answer]}
        for row in evidence[scorer]:
            if (answer := answers.pop(place_of(row["spans"]), None)) is not None:
                yield Example(topic["query"], row["features"], answer)

    return examples


def episodes(topic: Row, evidence: dict[str, list[Row]]) -> Iterator[Example]:
    """These need no labels: an article's own summary shows which sentences of its body matter."""
    pairs = list(zip(evidence["episode"], (row["features"] for row in evidence["article"]), strict=True))
    summary = [row["spans"][0][0] for row, features in pairs if "summary" in features]
    for row, features in pairs if len(summary) >= LEAST_SUMMARY else []:
        if "summary" not in features and row["spans"][0][0] == summary[0]:
            yield Example(topic["query"], row["features"], features.get("told in the summary", 0))


def sentences(scorer: str) -> Maker:
    """A fact that many sentences tell needs only one of them, so each of those counts for less."""

    def examples(topic: Row, evidence: dict[str, list[Row]]) -> Iterator[Example]:
        def is_told(row: Row, fact: Row) -> bool:
            is_headline = "lead" in row["features"] and row["spans"][0][0] in fact.get("headlines", [])
            return is_headline or has_fact(row["spans"][0], fact)

        rows, shares = evidence[scorer], [0.0] * len(evidence[scorer])
        for number, fact in enumerate(topic["facts"]):
            telling = [at for at, row in enumerate(rows) if is_told(row, fact)]
            worth = KNOWN_FOR if scorer == "article" and number == 0 else 1.0
            # A birth and a death are told whatever they weigh.
            for at in [] if fact["fact"].startswith(("Born", "Died")) else telling:
                shares[at] += worth / len(telling) ** 0.5
        for row, share in zip(rows, shares, strict=True) if topic["facts"] else []:
            yield Example(topic["query"], row["features"], share > 0, share or 1.0)

    return examples
