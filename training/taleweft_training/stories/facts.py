"""Which of a topic's key facts a story tells.

A topic has a `query`, the `documents` on it, and `facts`. Each fact has the `spans` that tell it, of which any one will
do, and in news the documents whose `headlines` do. A life's first fact is what the person is known for.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

Row = dict[str, Any]


def has_fact(span: Sequence[Any], fact: Row) -> bool:
    """Whether a document's span holds over half of some words that tell a fact."""
    document, start, end = span
    own = ((first, last) for other, first, last in fact["spans"] if other == document)
    return any(2 * (min(end, last) - max(start, first)) > last - first for first, last in own)


def tells(step: Row, fact: Row) -> bool:
    return any(
        has_fact([passage["document"], passage["start"], passage["end"]], fact)
        or (step["title"] == passage["credit"]["title"] and passage["document"] in fact.get("headlines", []))
        for passage in step["passages"]
    )


def main_line(story: Row) -> list[Row]:
    steps, line = {step["id"]: step for step in story["steps"]}, []
    at = story.get("start") or next(iter(steps), None)
    while at in steps:
        line.append(steps.pop(at))
        at = next((branch["to"] for branch in line[-1]["branches"] if branch["kind"] == "next"), None)
    return line


def counts_for(topic: Row, story: Row | None) -> Counter[str]:
    steps, facts = main_line(story) if story else [], topic["facts"]
    told = [any(tells(step, fact) for step in steps) for fact in facts]
    strays = (step for step in steps if all(it["document"] not in topic["documents"] for it in step["passages"]))
    texts = (text for step in steps for text in (step["title"], *(it["text"] for it in step["passages"])))
    return Counter(
        topics=1,
        refused=int(not steps),
        facts=len(facts),
        told=sum(told),
        known_for=sum(told[:1]),
        steps=len(steps),
        irrelevant=sum(not any(tells(step, fact) for fact in facts) for step in strays),
        words=sum(len(text.split()) for text in texts),
    )
