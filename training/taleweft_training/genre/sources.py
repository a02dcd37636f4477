"""Texts of each genre, as (source, genre, text). What is measured on comes from other sources than the rest."""

import email
import email.policy
import gzip
import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from random import Random

from taleweft_training.json_lines import rows_of

Example = tuple[str, str, str]
Turns = list[tuple[str, str]]

SPOKEN = ("conversation", "court", "interview", "vlog", "podcast")
WRITTEN = {
    **dict.fromkeys(("bio", "voyage", "textbook"), "reference"),
    **dict.fromkeys(("academic", "essay", "whow", "answers", "reviews"), "other"),
    "news": "news",
    "fiction": "fiction",
    "letter": "letter",
}
SALUTATION = re.compile(
    r"[\"“‘'_ ]*((my |my very )?dear(est)?|honou?red) [\w. ]{2,30}[,:!]|[\"“‘' ]*(sir|madam)[,.]\W*$", re.IGNORECASE
)
FAREWELL = re.compile(r"\b(yours|your (\w+ ){1,3}(friend|servant|son|daughter|sister|brother|father))\b", re.IGNORECASE)
GREETING = re.compile(r"(hi|hello|hey|dear|greetings|folks)\b", re.IGNORECASE)


def paragraphs_of(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def treebank(path: Path) -> Iterator[tuple[str, Turns]]:
    """Each document's genre, and its paragraphs with their speakers."""
    for block in path.read_text("utf-8").split("# newdoc id = ")[1:]:
        turns: Turns = []
        for sentence in block.strip().split("\n\n"):
            notes = dict(re.findall(r"^# (speaker|text) = (.*)", sentence, re.MULTILINE))
            speaker = notes.get("speaker", "")
            if turns and turns[-1][0] == speaker and "# newpar" not in sentence:
                turns[-1] = speaker, f"{turns[-1][1]} {notes['text']}"
            else:
                turns.append((speaker, notes["text"]))
        yield re.split("[-_]", block.removeprefix("GUM_"), maxsplit=1)[0], turns


def spoken(turns: Turns, style: str = "{}: {}") -> str:
    """A transcript that names each speaker as the turn changes."""
    runs = [(name, "\n\n".join(text for _, text in run)) for name, run in groupby(turns, lambda turn: turn[0])]
    named = [(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name), text) for name, text in runs]
    return "\n\n".join(style.format(name, text) if name else text for name, text in named)


def verses(text: str) -> Iterator[str]:
    """The runs of stanzas in a book: blocks of short lines that each start with a capital."""

    def is_stanza(block: str) -> bool:
        lines = [line.strip(" \t\"“‘'_(") for line in block.strip("\n").split("\n")]
        is_verse = all(re.match(r"[A-Z]", line) and len(line.split()) >= 3 and len(line) < 58 for line in lines)
        words = " ".join(lines).split()
        return len(lines) > 1 and is_verse and sum(word.islower() for word in words) > 0.6 * len(words)

    for is_verse, run in groupby(re.split(r"\n[ \t]*\n", text), is_stanza):
        poem = "\n\n".join(textwrap.dedent(block).strip("\n") for block in run)
        if is_verse and poem.count("\n") >= 3 and not re.search(r"\d", poem):
            yield poem


def letters(book: list[str]) -> Iterator[list[str]]:
    """The letters in a novel's paragraphs, from a salutation to a signature."""
    for start in (at for at, paragraph in enumerate(book) if SALUTATION.match(paragraph)):
        for end in range(start + 2, min(start + 14, len(book))):
            is_signed = len(book[end]) < 40 and FAREWELL.search(f"{book[end - 1][-60:]} {book[end]}")
            if is_signed and not re.search(r"[\"”] (said|cried|asked)", " ".join(book[start:end])):
                yield [paragraph.strip("\"“”‘’'") for paragraph in book[start : end + 1]]
                break


def dialogues(book: list[str]) -> Iterator[list[str]]:
    """Runs of a novel's paragraphs that are nothing but speech."""
    for is_speech, run in groupby(book, lambda paragraph: bool(re.fullmatch(r"[\"“][^\"“”]+[\"”]", paragraph))):
        if is_speech and len(speeches := [paragraph[1:-1] for paragraph in run]) >= 6:
            yield speeches


def dictionary(share: Path, name: str) -> str:
    return gzip.decompress((share / "dictd" / f"{name}.dict.dz").read_bytes()).decode(errors="replace")


def mails(folder: Path) -> Iterator[str]:
    """The bodies of those mails that greet someone. Without their headers, the others are notes of any kind."""
    for path in sorted(folder.glob("*.txt")):
        part = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        payload = part.get_payload(decode=True)
        if part.get_content_type() == "text/plain" and isinstance(payload, bytes):
            body = re.split(r"\n(?:-- ?\n|[-_=]{20})", payload.decode("latin-1"))[0].strip()
            if GREETING.match(body) and "\n>" not in body:
                yield body


def held_out(data: Path, gold: Path, share: Path, mail: Path, each: int) -> list[Example]:
    poems = (share / "games/fortunes/songs-poems").read_text("utf-8").split("\n%\n")
    entries = re.split(r"\n(?=\S)", dictionary(share, "jargon"))
    licences = sorted(path for path in (share / "common-licenses").iterdir() if not path.is_symlink())
    sources = {
        ("ECB+", "news"): [row["text"] for row in rows_of(data / "storylines/ecb_stories.jsonl.xz")],
        ("fairy tales", "fiction"): [row["text"] for row in rows_of(data / "texts/fairytales.jsonl.xz")],
        ("fortunes", "poem"): [poem for poem in poems if poem.count("\n") >= 5],
        ("SpamAssassin", "letter"): list(mails(mail)),
        ("Jargon File", "reference"): [entry for entry in entries if len(entry.split()) > 120],
        ("licences", "other"): [path.read_text("utf-8") for path in licences],
    }
    examples = [
        (source, genre, text)
        for (source, genre), texts in sources.items()
        for text in Random(0).sample(texts, min(each, len(texts)))
    ]
    for genre, turns in treebank(gold / "gum/dev.conllu"):
        if genre in SPOKEN:
            examples.append(("GUM dev", "transcript", spoken(turns)))
        elif genre in WRITTEN:
            examples.append(("GUM dev", WRITTEN[genre], "\n\n".join(text for _, text in turns)))
    return examples
