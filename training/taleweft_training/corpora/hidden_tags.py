"""Quotations whose speaker is known but not told: some speech tags of a text are removed, or given a pronoun."""

import random
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

TITLE = r"(?:(?:Mr|Mrs|Ms|Dr)\.?|Miss|Sir|Lady|Lord|Aunt|Uncle|Captain|Colonel|Madame)\s+"
NAME = rf"(?!(?:He|She|They|We|You|It|The|And|But|Then)\b)(?:{TITLE})?[A-Z][a-z]+(?:\s+[A-Z][a-z]+)?"
VERB = r"\b(?:said|says|asked|cried|replied|answered|returned|exclaimed|continued|observed|added|inquired)\b"
TAG = re.compile(
    rf"""(?P<stop>[,?!])(?P<mark>["”’'])\s+(?P<tag>{VERB}\s+(?P<after>{NAME})|(?P<before>{NAME})\s+{VERB})"""
    r"""(?=[\s,.;:])[^"“”‘'.!?]{0,120}?(?<!Mr)(?<!Mrs)(?<!Dr)(?:(?P<end>[.,;:])\s+(?P<resumed>["“‘'])|\.(?=\s|$))"""
)
PRONOUNS = {"he": r"(?:he|his|himself)", "she": r"(?:she|her|herself)"}
TITLE_PRONOUNS = dict.fromkeys(("Mr", "Sir", "Lord", "Uncle"), "he") | dict.fromkeys(
    ("Mrs", "Ms", "Miss", "Lady", "Aunt", "Madame"), "she"
)
# A stretch of a novel has so many words, and is used if it has so many tags.
STRETCH_WORDS = 10_000
FEWEST_TAGS = 30


@dataclass
class HiddenTag:
    paragraph: int  # the offset at which the paragraph starts
    inside: int  # an offset inside the quotation
    speaker: str
    is_removed: bool  # else a pronoun or "the other" stands for the name


@dataclass
class Dialogue:
    id: str
    text: str
    tags: list[HiddenTag]
    is_news: bool = False


def is_held_out(article: Dialogue) -> bool:
    """One article in five only measures."""
    return zlib.crc32(article.id.encode()) % 5 == 0


def sole_tag(paragraph: str) -> re.Match[str] | None:
    return TAG.search(paragraph) if len(re.findall(VERB, paragraph)) == 1 else None


def speaker_of(tag: re.Match[str]) -> str:
    return " ".join((tag["after"] or tag["before"]).split())


def pronoun_for(name: str, text: str) -> str | None:
    """By the title, else by the pronouns that closely follow the name."""
    if pronoun := TITLE_PRONOUNS.get(name.split()[0].rstrip(".")):
        return pronoun
    following = " ".join(re.findall(rf"\b{re.escape(name)}\b([^.?!\"“”A-Z]{{0,60}})", text))
    he, she = (len(re.findall(rf"\b{forms}\b", following)) for forms in PRONOUNS.values())
    return "he" if he > 2 * she + 1 else "she" if she > 2 * he + 1 else None


def without(tag: re.Match[str]) -> str:
    stop = "." if tag["stop"] == "," and tag["end"] in (None, ".") else tag["stop"]
    return tag.string[: tag.start()] + stop + (" " if tag["resumed"] else tag["mark"]) + tag.string[tag.end() :]


def hide(name: str, paragraphs: list[str], chosen: dict[int, re.Match[str]], whole: str) -> Dialogue:
    """`chosen` has the tags to hide by their paragraphs' numbers, and `whole` is the text that tells genders."""
    generator, parts, tags, start = random.Random(name), [], [], 0
    pronouns = {speaker: pronoun_for(speaker, whole) for speaker in set(map(speaker_of, chosen.values()))}
    for number, paragraph in enumerate(paragraphs):
        if tag := chosen.get(number):
            draw = generator.random()
            subject = "the other" if draw < 0.02 else pronouns[speaker_of(tag)] if draw < 0.3 else None
            replaced = f"{paragraph[: tag.start('tag')]}{subject} said{paragraph[tag.end('tag') :]}"
            paragraph = replaced if subject else without(tag)
            tags.append(HiddenTag(start, start + tag.start(), speaker_of(tag), subject is None))
        parts.append(paragraph)
        start += len(paragraph) + 2
    return Dialogue(name, "\n\n".join(parts), tags)


def in_novels(novels: Iterable[dict[str, Any]]) -> Iterator[Dialogue]:
    """Each novel's stretch that has the most tags, with about half of them hidden."""
    for novel in novels:
        paragraphs = novel["text"].split("\n\n")
        tags = list(map(sole_tag, paragraphs))
        words = [0, *accumulate(len(paragraph.split()) for paragraph in paragraphs)]
        counts = [0, *accumulate(tag is not None for tag in tags)]
        best, end = range(0), 0
        for start in range(len(paragraphs)):
            while end < len(paragraphs) and words[end] - words[start] < STRETCH_WORDS:
                end += 1
            if counts[end] - counts[start] > counts[best.stop] - counts[best.start]:
                best = range(start, end)
        if counts[best.stop] - counts[best.start] >= FEWEST_TAGS:
            generator, spoken, chosen = random.Random(novel["id"]), set(), {}
            for number in best:
                if tag := tags[number]:
                    # A stretch has no beginning that brings its people in, so each one's first tag stays.
                    if speaker_of(tag) in spoken and generator.random() < 0.55:
                        chosen[number - best.start] = tag
                    spoken.add(speaker_of(tag))
            yield hide(novel["id"], paragraphs[best.start : best.stop], chosen, novel["text"])


def in_news(articles: Iterable[dict[str, Any]]) -> Iterator[Dialogue]:
    """Only tags with the bare surname of someone who was named just before, where a writer might have left them out."""
    for article in articles:
        paragraphs, chosen = article["text"].split("\n\n"), {}
        for number, tag in enumerate(map(sole_tag, paragraphs)):
            if tag and number and not tag["after"]:
                *titles, surname = speaker_of(tag).split()
                is_short = all(re.fullmatch(TITLE, f"{title} ") for title in titles)
                if is_short and surname in paragraphs[number - 1] and number - 1 not in chosen:
                    chosen[number] = tag
        if chosen:
            yield replace(hide(article["id"], paragraphs[: max(chosen) + 3], chosen, article["text"]), is_news=True)
