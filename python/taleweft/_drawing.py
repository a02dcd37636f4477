"""HTML for notebooks. Styles are inline and colours translucent, to suit any theme. All text passes `_tag`."""

from __future__ import annotations

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._document import Document
    from ._parts import Chain
    from ._stories import Story

_MOST_WORDS, _MOST_CHAINS, _MOST_STEPS, _CELL_LENGTH = 2000, 6, 40, 80
_FAINT = "opacity:.65;font-size:.85em"
_CELL = "text-align:left;vertical-align:top;padding:3px 8px;white-space:nowrap"


class _Markup(str):
    """HTML that is safe as it is."""


def _tag(name: str, style: str, *children: str, title: str = "") -> _Markup:
    inner = "".join(child if isinstance(child, _Markup) else html.escape(child) for child in children)
    hint = f' title="{html.escape(title)}"' if title else ""
    return _Markup(f'<{name} style="{style}"{hint}>{inner}</{name}>')


def _frame(*children: str) -> str:
    # The classes keep Jupyter from setting the text between two dollar signs as a formula.
    inner = _tag("div", "line-height:1.9;font-family:system-ui,sans-serif", *children)
    return f'<div class="tex2jax_ignore mathjax_ignore">{inner}</div>'


def _marks(document: Document) -> dict[int, str]:
    """A style for each entity that recurs. Hues a golden angle apart keep the most frequent ones distinct."""
    actors = {chain.entity.index for chain in document.chains if len(chain.slots) > 1}
    recurring = [entity for entity in document.entities if len(entity.mentions) > 1 or entity.index in actors]
    return {
        entity.index: f"background:hsla({(rank * 137.5 + 40) % 360:.0f},75%,55%,.3);border-radius:4px;padding:1px 2px"
        for rank, entity in enumerate(sorted(recurring, key=lambda entity: -len(entity.mentions)))
    }


def _chain(chain: Chain, marks: Mapping[int, str]) -> _Markup:
    pieces: list[str] = [_tag("b", marks.get(chain.entity.index, ""), chain.entity.name), " "]
    for step, slot in zip(chain.steps[:_MOST_STEPS], chain.slots, strict=False):
        verb, _, role = slot.partition(":")
        style = "border:1px solid #8886;border-radius:10px;padding:1px 8px;white-space:nowrap"
        pill = _tag("span", style, verb, _tag("span", _FAINT, f":{role}"), title=str(step.event))
        pieces += [_tag("span", _FAINT, " → " if step.index else " "), pill]
    if len(chain.slots) > _MOST_STEPS:
        pieces.append(_tag("span", _FAINT, f" and {len(chain.slots) - _MOST_STEPS} more"))
    return _tag("div", "margin:4px 0", *pieces)


def draw_chain(chain: Chain) -> str:
    return _frame(_chain(chain, _marks(chain.document)))


def draw_document(document: Document) -> str:
    """The text with its recurring entities in colour and its events underlined, and then the longest chains."""
    marks = _marks(document)
    recurring = (document.entities[index] for index in marks)
    entities = {mention.head.index: entity for entity in recurring for mention in entity.mentions}
    events = {event.word.index: event for event in document.events}
    pieces: list[str] = []
    end = 0
    for word in document.words[:_MOST_WORDS]:
        pieces.append(document.text[end : word.start])
        is_piece = word.head is not None and word.relation in ("flat", "compound")
        entity = entities.get(word.index) or (entities.get(word.head.index) if word.head and is_piece else None)
        if word.index in events:
            style = "font-weight:600;border-bottom:2px solid #888"
            pieces.append(_tag("span", style, word.text, title=str(events[word.index])))
        else:
            pieces.append(_tag("span", marks[entity.index], word.text, title=entity.name) if entity else word.text)
        end = word.end
    if len(document.words) > _MOST_WORDS:
        pieces.append(_tag("span", _FAINT, f" … and {len(document.words) - _MOST_WORDS:,} more words"))
    chains = sorted((chain for chain in document.chains if len(chain.slots) > 1), key=lambda chain: -len(chain.slots))
    return _frame(
        _tag("div", _FAINT, str(document.fields.get("title") or document.id)),
        _tag("div", "white-space:pre-wrap;max-width:52em;margin-bottom:10px", document.error or "", *pieces),
        *(_chain(chain, marks) for chain in chains[:_MOST_CHAINS]),
    )


def draw_story(story: Story) -> str:
    steps = []
    for step in story.steps:
        heading = " · ".join(filter(None, [step.date, step.title]))
        lines = [_tag("div", "font-weight:600", heading), _tag("div", "white-space:pre-wrap", step.text)]
        for passage, credit in zip(step.passages, step.credits, strict=True):
            lines += [_tag("div", "", passage["clarified"] or passage["text"]), _tag("div", _FAINT, credit)]
        style = "border-left:3px solid #c8764a;padding-left:12px;margin:10px 0;max-width:46em;line-height:1.5"
        steps.append(_tag("div", style, *lines))
    return _frame(_tag("b", "font-size:1.3em", story.title), _tag("div", _FAINT, story.notice or ""), *steps)


def draw_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], length: int) -> str:
    def cell(value: object) -> _Markup:
        text = ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
        text = f"{value:.3f}" if isinstance(value, float) else text
        return _tag("td", _CELL, text[:_CELL_LENGTH] + "…" * (len(text) > _CELL_LENGTH))

    head = _tag("tr", "", *(_tag("th", _CELL, name) for name in columns))
    table = _tag("table", "line-height:1.3", head, *(_tag("tr", "", *map(cell, row.values())) for row in rows))
    return _frame(_tag("div", "overflow-x:auto", table), _tag("div", _FAINT, f"{length:,} rows"))
