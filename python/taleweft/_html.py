"""HTML for notebooks. Styles are inline and colours translucent, to suit any theme. All text passes `_tag`."""

import html
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

_MOST_WORDS, _MOST_CHAINS, _MOST_STEPS, _CELL_LENGTH = 2000, 6, 40, 80
_FAINT = "opacity:.65;font-size:.85em"
_CELL = "text-align:left;vertical-align:top;padding:3px 8px;white-space:nowrap"


class _Markup(str):
    """HTML that is safe as it is."""


def _tag(name: str, style: str, *children: str, title: str = "") -> _Markup:
    inner = "".join(child if isinstance(child, _Markup) else html.escape(child) for child in children)
    hint = f' title="{html.escape(title)}"' if title else ""
    return _Markup(f'<{name} style="{style}"{hint}>{inner}</{name}>')


def frame(*children: str) -> str:
    # The classes keep Jupyter from setting the text between two dollar signs as a formula.
    inner = _tag("div", "line-height:1.9;font-family:system-ui,sans-serif", *children)
    return f'<div class="tex2jax_ignore mathjax_ignore">{inner}</div>'


def _colour(number: int | None) -> str:
    """Hues a golden angle apart keep the first few distinct."""
    if number is None:
        return ""
    return f"background:hsla({(number * 137.5 + 40) % 360:.0f},75%,55%,.3);border-radius:4px;padding:1px 2px"


def chain(name: str, colour: int | None, steps: Iterable[tuple[str, str]], length: int) -> str:
    """A line of pills. Each step is a slot, and a hint that tells its event."""
    pieces: list[str] = [_tag("b", _colour(colour), name), " "]
    for number, (slot, hint) in enumerate(islice(steps, _MOST_STEPS)):
        verb, _, role = slot.partition(":")
        style = "border:1px solid #8886;border-radius:10px;padding:1px 8px;white-space:nowrap"
        pill = _tag("span", style, verb, _tag("span", _FAINT, f":{role}"), title=hint)
        pieces += [_tag("span", _FAINT, " → " if number else " "), pill]
    if length > _MOST_STEPS:
        pieces.append(_tag("span", _FAINT, f" and {length - _MOST_STEPS} more"))
    return _tag("div", "margin:4px 0", *pieces)


class Mark(NamedTuple):
    """How one word of a text is drawn. Without a hint it is plain."""

    start: int
    end: int
    hint: str
    colour: int | None = None
    is_event: bool = False


def document(title: str, text: str, words: Iterable[Mark], length: int, chains: Iterable[str]) -> str:
    pieces: list[str] = []
    end = 0
    for word in islice(words, _MOST_WORDS):
        style = "font-weight:600;border-bottom:2px solid #888" if word.is_event else _colour(word.colour)
        form = text[word.start : word.end]
        pieces += [text[end : word.start], _tag("span", style, form, title=word.hint) if word.hint else form]
        end = word.end
    rest = length - _MOST_WORDS
    pieces.append(_tag("span", _FAINT, f" … and {rest:,} more words") if rest > 0 else text[end:])
    return frame(
        _tag("div", _FAINT, title),
        _tag("div", "white-space:pre-wrap;max-width:52em;margin-bottom:10px", *pieces),
        *islice(chains, _MOST_CHAINS),
    )


class Step(NamedTuple):
    """A story's step. Each passage is a text and its credit."""

    heading: str
    text: str
    passages: Iterable[tuple[str, str]]


def story(title: str, notice: str, steps: Iterable[Step]) -> str:
    def drawn(step: Step) -> _Markup:
        lines = [_tag("div", "font-weight:600", step.heading), _tag("div", "white-space:pre-wrap", step.text)]
        for text, credit in step.passages:
            lines += [_tag("div", "", text), _tag("div", _FAINT, credit)]
        style = "border-left:3px solid #c8764a;padding-left:12px;margin:10px 0;max-width:46em;line-height:1.5"
        return _tag("div", style, *lines)

    return frame(_tag("b", "font-size:1.3em", title), _tag("div", _FAINT, notice), *map(drawn, steps))


def table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], length: int) -> str:
    def cell(value: object) -> _Markup:
        text = ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
        text = f"{value:.3f}" if isinstance(value, float) else text
        return _tag("td", _CELL, text[:_CELL_LENGTH] + "…" * (len(text) > _CELL_LENGTH))

    head = _tag("tr", "", *(_tag("th", _CELL, name) for name in columns))
    drawn = _tag("table", "line-height:1.3", head, *(_tag("tr", "", *map(cell, row.values())) for row in rows))
    return frame(_tag("div", "overflow-x:auto", drawn), _tag("div", _FAINT, f"{length:,} rows"))
