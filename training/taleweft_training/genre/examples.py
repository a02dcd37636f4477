"""The training texts, each cut and set in one of many ways, so that a source's own layout teaches nothing."""

import calendar
import re
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TypeVar

from taleweft_training.genre.sources import (
    SPOKEN,
    WRITTEN,
    Example,
    Turns,
    dialogues,
    dictionary,
    letters,
    paragraphs_of,
    spoken,
    treebank,
    verses,
)
from taleweft_training.json_lines import rows_of

T = TypeVar("T")

GREETINGS = (
    *("Dear {},", "Dear {}:", "Dear {}", "Dear Mr. {},", "Dear Ms {},", "My dear {},", "Dearest {},", "Dear Sir,"),
    *("Dear Sir or Madam,", "Sir,", "To the Editor:", "To whom it may concern,", "Dear colleagues,", "Dear Mother,"),
    *(
        "Hi {},",
        "Hi,",
        "Hi all,",
        "Hello {},",
        "Hello,",
        "Hello everyone!",
        "Hey {},",
        "Good morning,",
        "Greetings,",
        "{},",
    ),
)
FAREWELLS = (
    *("Yours sincerely,", "Sincerely,", "Yours faithfully,", "Yours truly,", "Yours,", "Ever yours,", "Love,"),
    *("With love,", "Best wishes,", "Best,", "Kind regards,", "Regards,", "Thanks,", "Thank you,", "Cheers,"),
    *("Respectfully,", "Your obedient servant,", "Your loving son,", "Affectionately,", "Warmly,", "", "", ""),
)
SPEAKER_STYLES = ("{}: {}", "{}: {}", "{}: {}", "{}:\n{}", "[00:12:45] {}: {}", "{} (03:21): {}")


class Typesetter:
    def __init__(self, titles: list[str], names: list[str]) -> None:
        self.random, self.titles, self.names = Random(0), titles, names

    def excerpt(self, parts: list[T], size: Callable[[T], int], *, from_start: bool = False) -> list[T]:
        """Consecutive parts with from 250 to 9,000 characters."""
        left, taken = 250 * 36 ** self.random.random(), []
        for part in parts[0 if from_start else self.random.randrange(max(1, len(parts) - 3)) :]:
            if left > 0:
                taken.append(part)
                left -= size(part)
        return taken

    def prose(self, paragraphs: list[str]) -> str:
        match self.random.choice(("plain", "plain", "plain", "tight", "wrapped", "wrapped", "sentences", "joined")):
            case "wrapped":
                width = self.random.choice((36, 45, 52, 60, 66, 72, 72, 79, 79, 100))
                return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
            case "sentences":
                return re.sub(r"(?<=[a-z][.?!]) (?=[A-Z])", "\n", "\n".join(paragraphs))
            case layout:
                return {"plain": "\n\n", "tight": "\n", "joined": " "}[layout].join(paragraphs)

    def headed(self, text: str) -> str:
        """Any kind of text may have a title and a byline."""
        lines = [(0.3, self.random.choice(self.titles)), (0.08, f"By {self.random.choice(self.names)}")]
        return "\n\n".join([*(line for chance, line in lines if self.random.random() < chance), text])

    def article(self, paragraphs: list[str], openings: float = 0.7) -> str:
        return self.headed(self.prose(self.excerpt(paragraphs, len, from_start=self.random.random() < openings)))

    def report(self, title: str, paragraphs: list[str]) -> str:
        """As newspapers set one: under its own headline and a time, with weekdays for "today" and "yesterday"."""
        choice = self.random.choice
        day = choice(calendar.day_name)
        body = self.prose(self.excerpt(paragraphs, len, from_start=True))
        body = re.sub(r"\b(today|yesterday)\b", lambda _: choice((day, f"on {day}")), body)
        date = f"{choice((*calendar.month_name[1:], *calendar.month_abbr[1:]))} {self.random.randrange(1, 29)}, 2011"
        time = choice(("", date, f"{date} 7:30 AM", f"Updated {date} at 11:05 p.m.", f"Published: {day}, {date}"))
        return choice(("\n", "\n\n")).join(filter(None, [choice(("", title, title.title())), time, body]))

    def poem(self, poem: str) -> str:
        """Some lose their capitals and stops, and are broken anew, as free verse is."""
        if self.random.random() < 0.35:
            poem = re.sub(r"(?<![.!?])\n\s*[A-Z](?=[a-z ])", lambda start: start[0].lower(), poem)
            poem = re.sub(r"[,;:]\n", "\n", poem) if self.random.random() < 0.5 else poem
        return self.headed(poem)

    def free_verse(self, paragraphs: list[str]) -> str:
        """Prose that is broken into short, uneven lines."""
        words, lines = " ".join(paragraphs).split()[: self.random.randrange(40, 160)], []
        while words:
            count = self.random.randrange(2, 9)
            lines.append(" ".join(words[:count]) + ("\n" if self.random.random() < 0.2 else ""))
            words = words[count:]
        return self.headed("\n".join(lines))

    def letter(self, paragraphs: list[str]) -> str:
        choice = self.random.choice
        to, sender = (choice([name, name.split()[0]]) for name in self.random.sample(self.names, 2))
        heading = choice(([], [], ["12 March 1931"], ["14 Mill Road\nLeeds", "May 3, 2004"], [to, "Re: your request"]))
        body = self.prose(self.excerpt(paragraphs, len)[:8])
        parts = [*heading, choice(GREETINGS).format(to), body, f"{choice(FAREWELLS)}\n{sender}".strip()]
        parts += choice(([], [], [], [], [f"P.S. {choice(paragraphs)[:150]}"]))
        parts = parts[:-1] if self.random.random() < 0.15 else parts
        return choice(("\n\n", "\n\n", "\n\n", "\n")).join(parts)

    def transcript(self, turns: Turns, *, needs_names: bool) -> str:
        turns = self.excerpt(turns, lambda turn: len(turn[1]) // 2 if needs_names else len(turn[1]))
        if not needs_names and self.random.random() < 0.3:
            return self.headed(self.prose([text for _, text in turns]))
        cast = self.random.choice((self.random.sample(self.names, 9), ["Q", "A"], ["Interviewer", *self.names[:9]]))
        speakers, case = sorted({name for name, _ in turns}), self.random.choice((str, str, str.upper))
        turns = [(name and case(cast[speakers.index(name) % len(cast)]), text) for name, text in turns]
        return self.headed(self.prose(spoken(turns, self.random.choice(SPEAKER_STYLES)).split("\n\n")))

    def listing(self) -> str:
        mark, items = self.random.choice(("", "- ", "* ", "{}. ")), self.random.choice((self.titles, self.names))
        chosen = self.random.sample(items, self.random.randrange(5, 40))
        return self.headed("\n".join(mark.format(number) + item for number, item in enumerate(chosen, 1)))


def for_training(data: Path, gold: Path, share: Path) -> list[Example]:
    rows = {name: list(rows_of(data / f"texts/{name}.jsonl.xz")) for name in ("biographies", "film_plots", "novels")}
    news = [row for row in rows_of(data / "texts/wikinews.jsonl.xz") if "interview" not in row["title"].lower()]
    names = [row["title"] for row in rows["biographies"] if re.fullmatch(r"\w+ \w+", row["title"])]
    setter = Typesetter([row["title"] for row in rows["film_plots"] + news[:2000]], names)
    examples: list[Example] = []

    def add(source: str, genre: str, count: int, texts: list[T], make: Callable[[T], str]) -> None:
        examples.extend((source, genre, make(text)) for text in setter.random.choices(texts, k=count))

    def article(row: dict[str, str]) -> str:
        return setter.article(paragraphs_of(row["text"][:30_000]))

    add("Wikinews", "news", 1200, news, article)
    add("Wikinews", "news", 1500, news, lambda row: setter.report(row["title"], paragraphs_of(row["text"])))
    features = [paragraphs_of(row["text"]) for row in news if len(row["text"]) > 3000]
    add("Wikinews", "news", 1000, features, lambda paragraphs: setter.article(paragraphs, 0.2))
    add("biographies", "reference", 600, rows["biographies"], article)
    add("Wikipedia", "reference", 700, list(rows_of(data / "texts/wikipedia.jsonl.xz")), article)
    passages = [row["text"] for row in rows_of(data / "questions/train.jsonl.xz") if row["source"] in ("squad", "qed")]
    add("passages", "reference", 800, passages, lambda text: setter.article([text]))
    entries = re.split(r"\n\n(?=[A-Z]+, [a-z.]+\. )", dictionary(share, "devil"))
    entries = [entry.capitalize() if at % 2 else entry for at, entry in enumerate(entries) if not any(verses(entry))]
    add("Bierce's entries", "reference", 300, [it for it in entries if len(it) > 200], lambda it: setter.prose([it]))
    add("reports", "other", 500, list(rows_of(data / "reports/reports.jsonl.xz")), article)
    add("lists", "other", 150, [None], lambda _: setter.listing())

    books = [paragraphs_of(row["text"]) for row in rows["novels"]]
    add("novels", "fiction", 1200, books, lambda book: setter.article(book, 0))
    told = [[part for part in book if not re.search(r"[\"“”‘]", part)] for book in books]
    add("narration", "fiction", 400, told, lambda book: setter.article(book, 0))
    add("verse in novels", "poem", 500, [poem for row in rows["novels"] for poem in verses(row["text"])], setter.poem)
    add("Bierce", "poem", 400, list(verses(dictionary(share, "devil"))), setter.poem)
    add("broken prose", "poem", 200, told, lambda book: setter.free_verse(setter.excerpt(book, len)))
    written = [letter for book in books for letter in letters(book)]
    add("letters in novels", "letter", 300, written, setter.prose)
    add("letters in novels, framed", "letter", 200, [letter[1:-1] for letter in written], setter.letter)
    talks = [[("AB"[at % 2], text) for at, text in enumerate(run)] for book in books for run in dialogues(book)]
    add("dialogue in novels", "transcript", 200, talks, partial(setter.transcript, needs_names=True))

    banks: dict[str, list[Turns]] = {}
    for genre, turns in (*treebank(gold / "gum/train.conllu"), *treebank(gold / "ewt/train.conllu")):
        banks.setdefault(genre, []).append(turns)
    for genre, documents in banks.items():
        texts = [[text for _, text in turns] for turns in documents]
        if genre in SPOKEN:
            add(genre, "transcript", 200, documents, partial(setter.transcript, needs_names=genre == "interview"))
        elif genre in WRITTEN:
            add(genre, WRITTEN[genre], 130, texts, lambda paragraphs: setter.article(paragraphs, 0.4))
        if genre in ("email", "speech", "answers", "newsgroup", "weblog"):
            add(f"{genre}, framed", "letter", 300 if genre in ("email", "answers") else 100, texts, setter.letter)
    return examples
