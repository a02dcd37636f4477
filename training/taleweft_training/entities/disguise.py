"""Makes the reader's own training texts new to it, by swapping words for others of the same kind and length.

The reader has learned those texts' links by heart. In disguise it errs about as often as on text that it has not seen,
and the annotations still fit, since no offset moves.
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from taleweft_training.documents import Document
from taleweft_training.entities.texts import Text

OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}
GENDERS = dict.fromkeys(("he", "him", "his"), 1) | dict.fromkeys(("she", "her"), -1)
# A word that so many of the texts have is one of the language's tools, such as "said", "other" or "Mr.", and stays.
COMMON = 0.5

Kind = tuple[object, ...]


def swappable(text: Text) -> Iterator[tuple[int, str, Kind]]:
    """Each word with its offset, and what another must share with it to take its place."""
    maleness: Counter[int | None] = Counter()
    for start, entity in text.entities.items():
        maleness[entity] += GENDERS.get(text.form(start), 0)
    for word in json.loads(text.line)[0]["words"]:
        form, is_name = text.source.text[word["start"] : word["end"]], word["upos"] == "PROPN"
        # A noun for a person may tell the gender.
        if word["upos"] in OPEN_CLASSES and form.isalpha() and (is_name or word.get("supersense") != "noun.person"):
            gender = max(-1, min(1, maleness[text.entities.get(word["start"])])) if is_name else 0
            casing = form.isupper(), form[0].isupper()
            yield word["start"], form, (is_name, word["xpos"], word.get("supersense"), gender, casing, len(form))


def disguised(texts: Sequence[Text]) -> Iterator[Document]:
    """Within a text, a word is always swapped for the same one, and two words never become one."""
    words = [list(swappable(text)) for text in texts]
    spread = Counter(form for own in words for form in {form.lower() for _, form, _ in own})
    words = [[word for word in own if spread[word[1].lower()] < COMMON * len(texts)] for own in words]
    pools: dict[Kind, list[str]] = defaultdict(list)
    for own in words:
        for form, kind in dict.fromkeys(word[1:] for word in own):
            pools[kind].append(form)
    for text, own in zip(texts, words, strict=True):
        assert isinstance(text.source, Document)
        generator, letters = random.Random(text.source.id), list(text.source.text)
        swaps, taken = {}, {form for _, form, _ in own}
        for start, form, kind in own:
            if form not in swaps:
                other = generator.choice(pools[kind])
                swaps[form] = form if other in taken else other
                taken.add(other)
            letters[start : start + len(form)] = swaps[form]
        yield replace(text.source, text="".join(letters))
