import json
import math
import pickle
import random
import shutil
import sqlite3
from itertools import count, islice
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import taleweft


def test_a_text_gives_linked_parts():
    document = taleweft.read('Ada made tea on 3 May 1961. "It is hot," she said.')
    made = document.events[0]
    assert [sentence.text for sentence in document.sentences] == [
        "Ada made tea on 3 May 1961.",
        '"It is hot," she said.',
    ]
    assert (made.verb, made.text, made.date, made.date_inferred) == ("make", "made", "1961-05-03", False)
    assert [(it.role, it.text) for it in made.arguments[:2]] == [("subj", "Ada"), ("dobj", "tea")]
    ada = made.arguments[0].entity
    assert [mention.text for mention in ada.mentions] == ["Ada", "she"]
    assert document.entities[ada] is ada is document.quotes[0].speaker is document.chains[0].entity
    assert document.chains[0].slots == ["make:subj", "say:subj"]
    assert document.chains[0].steps[0].event is made
    assert (document.words[0].head, made.word.head) == (made.word, None)
    assert document.words[-1].sentence is document.sentences[1]


def test_every_way_in_gives_what_the_command_gives(command, reports_file, reports, documents):
    expected = command("read", reports_file)
    assert [json.loads(document.to_json()) for document in documents] == expected
    for texts in (reports_file, taleweft.files(reports_file), pd.DataFrame(reports), pl.DataFrame(reports)):
        assert list(taleweft.read(texts, threads=1)) == documents
    assert list(taleweft.read(pa.Table.from_pylist(reports))) == list(taleweft.read(expected)) == documents


@pytest.mark.parametrize("column", [pd.Series, pl.Series, pa.array, lambda texts: pa.record_batch({"text": texts})])
def test_a_column_is_texts(column):
    assert taleweft.events(column(["Ada left.", "Bo came."]))["verb"] == ["leave", "come"]


@pytest.mark.parametrize("value", [None, b"Ada left."])
def test_what_is_no_text_fails_at_once(value):
    with pytest.raises(TypeError):
        taleweft.read(value)


def test_offsets_are_python_offsets():
    chance = random.Random(1)
    pieces = ["Zoë", "ran", "🙂", "home.", "\r\n\r\n", "\u00a0", "é\u0301", "\0", "\ufeff", "“Stop”", "\u2028"]
    texts = [" ".join(chance.choices(pieces, k=chance.randrange(12))) for _ in range(40)]
    for text, document in zip(texts, taleweft.read(texts), strict=True):
        assert (document.error, document.text) == (None, text)
        assert all(word.text and word.text == word.text.strip() for word in document.words)
        assert [word.text for word in document.words].count("Zoë") == text.count("Zoë")


def test_a_bad_text_keeps_its_place(german):
    texts = ["Ada left.", german, None, "\ud800", "Bo came."]
    with pytest.warns(taleweft.TaleweftWarning) as warnings:
        documents = list(taleweft.read(texts))
    assert [(it.id, bool(it.error)) for it in documents] == [("0", 0), ("1", 1), ("2", 1), ("3", 1), ("4", 0)]
    assert [warning.filename for warning in warnings] == [__file__] * 3
    with pytest.raises(taleweft.InputError, match=r"German.*any_language=True"):
        list(taleweft.read(texts, errors="raise"))
    with pytest.raises(taleweft.InputError, match="German"):
        taleweft.read(german)
    assert taleweft.read(german, any_language=True).words


@pytest.mark.parametrize("function", [taleweft.read, taleweft.events, taleweft.schemas])
def test_it_is_an_error_if_nothing_can_be_read(function, tmp_path):
    with pytest.warns(taleweft.TaleweftWarning), pytest.raises(taleweft.InputError, match="no such file"):
        list(function(tmp_path / "missing.txt"))


def test_an_encoder_without_heads_warns(tmp_path):
    encoder = Path(__file__).parents[2] / "crates/reader/tests/reader/fixtures/version-1.model"
    with pytest.warns(taleweft.TaleweftWarning, match="no heads"):
        taleweft.read("Ada left.", reader=shutil.copy(encoder, tmp_path))


def test_a_path_in_a_string_is_a_text_with_a_warning(reports_file):
    with pytest.warns(taleweft.TaleweftWarning, match="taleweft.files"):
        assert taleweft.read(str(reports_file)).text == str(reports_file)


def test_an_endless_source_streams():
    taken = count()
    texts = (f"Ada made {number} cups." for number in taken)
    assert [it.id for it in islice(taleweft.read(texts, threads=2), 3)] == ["0", "1", "2"]
    assert next(taken) < 1000


def test_a_source_is_used_on_the_callers_thread_and_its_errors_come_through():
    cursor = sqlite3.connect(":memory:").execute("VALUES ('Ada left.'), ('Bo came.')")
    assert taleweft.events(text for (text,) in cursor)["verb"] == ["leave", "come"]
    with pytest.raises(ZeroDivisionError):
        taleweft.events(f"Ada made {1 / number} cups." for number in (1, 0))


def test_a_frame_may_have_gaps_dates_and_its_own_names():
    frame = pd.DataFrame(
        {"body": ["Ada left yesterday.", "Bo came."], "day": pd.to_datetime(["2024-05-02", None]), "n": [1.5, math.inf]}
    )
    events = taleweft.events(frame, text_field="body", date_field="day")
    assert [(row["event_date"], row["n"]) for row in events] == [("2024-05-01", 1.5), (None, None)]


def test_tables_have_the_commands_rows(command, reports_file, documents):
    chains = taleweft.chains(documents, events="arguments", select="longest")
    assert list(chains) == command("chains", reports_file, "--events=arguments", "--select=longest", "--format=jsonl")
    assert chains.to_pandas()["length"].tolist() == chains.to_polars()["length"].to_list() == chains["length"]
    assert pl.DataFrame(chains).columns == pa.table(chains).column_names == chains.columns
    assert chains[-1] == chains[-2:][1] == list(chains)[-1]
    assert taleweft.events(documents, verb="arrested", count_by="desk")["events"] == [12]
    assert len(taleweft.words(documents)) == sum(len(document.words) for document in documents)
    assert "Martin Voss" in taleweft.entities(documents, type="person")["name"]
    assert taleweft.events("Ada made tea.", triples=True)["object"] == ["tea"]
    assert taleweft.network("Ada Orwin met Bo Lind.")["target"] == ["Bo Lind"]
    assert len(taleweft.events([])) == 0


def test_relations(documents):
    assert taleweft.relate([("It rained.", "So we stayed in.")])["relation"] == ["contingency"]
    assert set(taleweft.relate_across(documents, relation="temporal")["relation"]) == {"temporal"}


def test_a_part_equals_itself_and_no_other(documents):
    first, second = (document.events[0] for document in documents[:2])
    assert first.arguments == first.arguments
    assert len({*first.arguments, *first.arguments, *second.arguments}) == len(first.arguments + second.arguments)
    assert first.arguments[0] != first.arguments[1]


def test_a_row_is_found_by_a_number_of_pandas(documents):
    table = taleweft.events(documents)
    assert table[pd.Series([0, 0, 1]).argmax()] == table[2]


def test_pickling(documents):
    assert pickle.loads(b"ctaleweft._document\nArgument\n.") is taleweft.Argument
    document, table = documents[0], taleweft.events(documents)
    copy, event, rows, error = pickle.loads(
        pickle.dumps((document, document.events[0], table, taleweft.InputError("a")))
    )
    assert (copy, event.document, str(event)) == (document, document, str(document.events[0]))
    assert (list(rows), type(error)) == (list(table), taleweft.InputError)
    with pytest.raises(taleweft.InputError):
        taleweft.Document.from_json(document.to_json().replace('"word":1,', '"word":9999,'))


@pytest.mark.parametrize(
    "options", [{"select": "some"}, {"events": "roles"}, {"threads": 0}, {"encoding": "x"}, {"sellect": "all"}]
)
def test_wrong_calls(options):
    with pytest.raises(taleweft.UsageError):
        taleweft.chains("Ada left.", **options)


def test_claims_groups_and_partial_orders_are_keywords() -> None:
    text = "Prosecutors allege that Carl Voss forged the letters. He sold them. Then he fled."
    forgery = next(event for event in taleweft.read(text).events if event.verb == "forge")
    assert forgery.source is not None
    assert (forgery.stance, forgery.source.name, forgery.happened) == ("alleged", "Prosecutors", False)
    for claims in (taleweft.events([text], source="prosecutors"), taleweft.events([text], about="Voss")):
        assert [(row["verb"], row["event_source"]) for row in claims] == [("forge", "Prosecutors")]
    assert taleweft.events([text], stance="alleged", actors="type")[0]["subject"] == ["person"]
    chain = taleweft.chains([text], select="longest", partial=True)[0]
    assert [chain["steps"][at] for at in (chain["earlier"][-1], chain["later"][-1])] == ["sell:subj", "flee:subj"]
