"""Questions, each with a title and one sentence that does or does not answer it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import regex

from taleweft_training.json_lines import rows_of

# QAMR has about 32 questions on each sentence, and Quoref's need whole paragraphs.
SHARES = {"squad": 1.0, "qed": 1.0, "qamr": 0.15, "fairytaleqa": 0.4, "quoref": 0.0}
# How many of the unanswerable questions are kept, and how many answerable ones also get a wrong sentence.
UNANSWERABLE, DISTRACTED = 0.35, 0.22
# How many sentences that open with a name get it in brackets after a pronoun, as search results have it.
BRACKETED = 0.5
LONGEST_SENTENCE, LONGEST_ANSWER = 260, 90
SENTENCE_END = regex.compile(r"(?<=[\p{Ll}\d)]{2}[.?!][\"”]?)(?<!Mrs\.)\s+(?=[\p{Lu}\"“])")
OPENING_NAME = regex.compile(r"(?:^|(?<=^In \d{4},? ))(?!The |In )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+){1,2}(?= \p{Ll}+ed )")


@dataclass(frozen=True)
class Example:
    question: str
    title: str
    sentence: str
    answer: tuple[int, int] | None  # in the sentence


def sentence_spans(text: str) -> list[tuple[int, int]]:
    starts = [0, *(found.end() for found in SENTENCE_END.finditer(text))]
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def stems(text: str) -> set[str]:
    return {word[:5] for word in regex.findall(r"\w{4,}", text.lower())}


def bracketed(example: Example, random: Random) -> Example:
    name = OPENING_NAME.search(example.sentence)
    if not name or random.random() > BRACKETED:
        return example
    text, opening = example.sentence, random.choice(("He [", "She ["))
    sentence = f"{text[: name.start()]}{opening}{name[0]}]{text[name.end() :]}"
    if not example.answer:
        return replace(example, sentence=sentence)
    start, end = example.answer
    start += len(opening) * (start >= name.start()) + (start >= name.end())
    end += len(opening) * (end > name.start()) + (end > name.end())
    return replace(example, sentence=sentence, answer=(start, end))


def examples_in(row: Any, article: list[tuple[str, set[str]]], random: Random) -> Iterator[Example]:
    text, title = row["text"], "" if row["source"] == "qamr" else row["title"].replace("_", " ")
    spans = sentence_spans(text)
    for asked in row["questions"]:
        if random.random() >= SHARES[row["source"]]:
            continue
        question, wanted = asked["question"].strip(), stems(asked["question"])
        if not asked["answers"]:
            if random.random() < UNANSWERABLE:
                likeness = {text[start:end]: len(wanted & stems(text[start:end])) for start, end in spans}
                yield Example(question, title, max(likeness, key=likeness.__getitem__), None)
            continue
        first, last = asked["answers"][0]
        for start, end in spans:
            # A sentence that shares next to nothing with the question answers it only with its neighbours' help.
            is_enough = 3 * len(wanted & stems(f"{title} {text[start:end]}")) >= len(wanted)
            if start <= first and last <= min(end, first + LONGEST_ANSWER) and is_enough:
                yield Example(question, title, text[start:end], (first - start, last - start))
        if random.random() < DISTRACTED:
            answers = [text[start:end].lower() for start, end in asked["answers"]]
            likeness = {sentence: len(wanted & own) for sentence, own in article if wanted & own}
            ranked = sorted(likeness, key=likeness.__getitem__, reverse=True)
            wrong = next((it for it in ranked if not any(answer in it.lower() for answer in answers)), None)
            if wrong:
                yield Example(question, title, wrong, None)


def examples_of(path: Path, seed: int) -> list[Example]:
    """In a random order."""
    rows, random = list(rows_of(path)), Random(seed)
    articles: dict[str, list[tuple[str, set[str]]]] = {}
    for row in rows:
        sentences = (row["text"][start:end] for start, end in sentence_spans(row["text"]))
        articles.setdefault(row["title"], []).extend((sentence, stems(sentence)) for sentence in sentences)
    found = (example for row in rows for example in examples_in(row, articles[row["title"]], random))
    examples = [bracketed(example, random) for example in found if len(example.sentence) <= LONGEST_SENTENCE]
    random.shuffle(examples)
    return examples
