"""The commands that make a table of any texts, and learn nothing."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from ._errors import UsageError
from ._inputs import Names, Path, ReadingOptions, Stored, Texts, for_learning, listed
from ._jobs import run
from ._native import Reports
from ._options import Notation, Order, Select, given
from ._schemas import Schemas
from ._table import Table


def words(texts: Texts, **options: Unpack[ReadingOptions]) -> Table:
    """A row for each word."""
    return Table(run(Reports.words, texts, options))


def entities(texts: Texts, *, type: str | None = None, all: bool = False, **options: Unpack[ReadingOptions]) -> Table:
    """Each text's cast. `all` adds those that are mentioned once, have no proper name and say nothing."""
    return Table(run(lambda pipeline: Reports.entities(pipeline, type, all), texts, options))


def quotes(
    texts: Texts, *, speaker: str | None = None, direct: bool = False, **options: Unpack[ReadingOptions]
) -> Table:
    """Who says what to whom: a row for each quote and, unless you ask for `direct`, each piece of reported speech.

    In a library, speakers have the names of its entities, and reprints count once.
    """
    chosen = given(speaker=speaker, direct=direct)
    if isinstance(texts, Stored):
        library, selection = texts._without_reprints()._input()
        return Table(run(lambda pipeline: library.quotes(pipeline, chosen, selection), (), options))
    return Table(run(lambda pipeline: Reports.quotes(pipeline, chosen), texts, options))


def _chosen_events(filters: Mapping[str, Names], **others: object) -> str:
    return given(**{name: listed(names) for name, names in filters.items()}, **others)


def events(
    texts: Texts,
    *,
    verb: Names = (),
    subject: Names = (),
    object: Names = (),
    happened: bool = False,
    source: Names = (),
    about: Names = (),
    stance: Names = (),
    actors: Path | None = None,
    triples: bool = False,
    count_by: Names = (),
    **options: Unpack[ReadingOptions],
) -> Table:
    """Who did what to whom: a row for each event, or plain triples, or counts by year, verb, subject or any field.

    `source` keeps what someone claims, and `about` what others claim of someone. `actors` groups the actors by "type",
    by "cluster" or by the list in a file.
    """
    filters = {"verb": verb, "subject": subject, "object": object, "source": source, "about": about, "stance": stance}
    chosen, groupings = _chosen_events(filters, happened=happened, actors=actors), listed(count_by)
    if groupings and triples:
        raise UsageError("choose one of count_by and triples")
    if groupings:
        return Table(run(lambda pipeline: Reports.counts(pipeline, chosen, groupings), texts, options))
    report = Reports.triples if triples else Reports.events
    return Table(run(lambda pipeline: report(pipeline, chosen), texts, options))


def chains(
    texts: Texts,
    *,
    events: Notation | None = None,
    roles: Path | None = None,
    select: Select | None = None,
    nominal: bool = False,
    prepositions: bool = False,
    order: Order | None = None,
    partial: bool = False,
    **options: Unpack[ReadingOptions],
) -> Table:
    """A row for each entity's chain. `partial` orders it in time, and adds the pairs of steps whose order is known."""
    if partial and order is not None:
        raise UsageError("choose one of order and partial")
    arguments = given(
        events=events, roles=roles, select=select, nominal=nominal, prepositions=prepositions, order=order
    )
    report = Reports.partial_chains if partial else Reports.chains
    return Table(run(lambda pipeline: report(pipeline, arguments), texts, options))


def network(
    texts: Texts,
    *,
    verb: Names = (),
    subject: Names = (),
    object: Names = (),
    happened: bool = False,
    source: Names = (),
    about: Names = (),
    stance: Names = (),
    actors: Path | None = None,
    unnamed: bool = False,
    speech: bool = False,
    min_weight: int | None = None,
    **options: Unpack[ReadingOptions],
) -> Table:
    """Who acts on whom, or with `speech` who speaks to whom: a row for each edge.

    A library's entities are joined as the library has them.
    """
    filters = {"verb": verb, "subject": subject, "object": object, "source": source, "about": about, "stance": stance}
    if speech and (any(filters.values()) or happened):
        raise UsageError("a network of speech has no events to choose; leave out verb, subject and the other filters")
    chosen = _chosen_events(
        filters, happened=happened, actors=actors, unnamed=unnamed, speech=speech, min_weight=min_weight
    )
    library = texts._input()[0] if isinstance(texts, Stored) else None
    texts = for_learning(texts)
    return Table(run(lambda pipeline: Reports.network(pipeline, chosen, library), texts, options))


def relate(pairs: Iterable[tuple[str, str] | Mapping[str, Any]], **options: Unpack[ReadingOptions]) -> Table:
    """The relation of each pair of passages: temporal, contingency, comparison, expansion or none."""
    rows = (pair if isinstance(pair, Mapping) else _pair(pair) for pair in pairs)
    # One sentence is too little to tell a language by.
    return Table(run(Reports.pairs, rows, options | {"text_field": "first", "any_language": True}))


def _pair(pair: tuple[str, str]) -> dict[str, str]:
    if isinstance(pair, str) or len(pair) != 2:
        raise UsageError('give pairs of texts: [("It rained.", "So we stayed in.")]')
    return {"first": pair[0], "second": pair[1]}


def relate_across(
    texts: Texts,
    *,
    relation: Names = (),
    min_score: float | None = None,
    similar: int | None = None,
    partners: int | None = None,
    schemas: Schemas | None = None,
    **options: Unpack[ReadingOptions],
) -> Table:
    """The related sentences of similar documents."""
    chosen = given(relation=listed(relation), min_score=min_score, similar=similar, partners=partners)
    known = None if schemas is None else schemas._native
    return Table(run(lambda pipeline: Reports.across(pipeline, chosen, known), for_learning(texts), options))
