"""The benchmarks' own logic, on tiny data."""

import json
import lzma
import os
import sys
import tarfile
from pathlib import Path

import pytest

import accuracy
import everything
import harness
import speed
from taleweft_training.scores import CORPUS_MEASURES

BINARY = os.environ.get("TALEWEFT_BINARY", str(harness.ROOT / "target/debug/taleweft"))
TREE = """# newdoc id = kite
1 She she PRON PRP _ 2 nsubj _ _
2 mended {lemma} VERB VBD _ 0 root _ _
3 the the DET DT _ 4 det _ _
4 kite kite NOUN NN _ 2 obj _ SpaceAfter=No
5 . . PUNCT . _ 2 punct _ _
"""


def run(benchmark, monkeypatch, shared, *options):
    monkeypatch.setattr(harness, "CACHE", shared / "cache")
    monkeypatch.setattr(sys, "argv", ["benchmark", BINARY, "--shared", str(shared), *options])
    return benchmark.main()


@pytest.mark.parametrize(("lemma", "code"), [("mend", 0), ("darn", 1)])
def test_the_accuracy_check_fails_under_a_floor(tmp_path, monkeypatch, capsys, lemma, code):
    heading, rows = TREE.format(lemma=lemma).split("\n", 1)
    (tmp_path / "dev.conllu").write_text(heading + "\n" + rows.replace(" ", "\t"))
    (tmp_path / "data/gold").mkdir(parents=True)
    with tarfile.open(tmp_path / "data/gold/gold.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "dev.conllu", "ewt/dev.conllu")
    assert run(accuracy, monkeypatch, tmp_path, "--corpora", "ewt", "--check") == code
    assert ("ewt verb-lemmas is 0.0, under its floor" in capsys.readouterr().out) == bool(code)


def test_every_floor_is_for_a_measured_figure():
    assert all(floors.keys() <= set(CORPUS_MEASURES[corpus]) for corpus, floors in accuracy.FLOORS.items())


def test_a_lost_document_is_no_score():
    with pytest.raises(SystemExit, match="lacks the document kite"):
        accuracy.paired([accuracy.Document("kite", "She mended it.")], b"")


def test_the_longest_novel_is_measured(tmp_path, monkeypatch, capsys):
    (tmp_path / "data/texts").mkdir(parents=True)
    novels = [{"id": str(count), "text": "She mended it. " * count} for count in (2, 5, 3)]
    (tmp_path / "data/texts/novels.jsonl.xz").write_bytes(lzma.compress(harness.json_lines(novels)))
    assert run(speed, monkeypatch, tmp_path, "--parts", "novel") == 0
    assert "The longest novel, 15 words" in capsys.readouterr().out


def test_targets_are_missed_on_the_right_side():
    figures = [speed.Figure("", value, (test, 2)) for test in ("at least", "under") for value in (1, 2)]
    assert [figure.missed for figure in figures] == [True, False, False, True]


def test_peak_memory_is_the_commands_own():
    ballast = b"x" * 2**28
    cost = harness.cost_of(sys.executable, "-c", "b'x' * (100 * 2**20 + len(__name__))")
    assert 100 < cost.mebibytes < len(ballast) / 2**20


def test_each_kind_of_job_runs_on_both_sizes(tmp_path, monkeypatch, capsys):
    (tmp_path / "data/texts").mkdir(parents=True)
    novel = {"id": "kite", "text": "Ada mended the kite, and she flew it.\n\n" * 40}
    (tmp_path / "data/texts/novels.jsonl.xz").write_bytes(lzma.compress(harness.json_lines([novel])))
    monkeypatch.setattr(everything, "CACHE", tmp_path / "cache")
    drivers = [str(Path(BINARY).with_name("job")), "python", "--interfaces", "command", "rust", "http"]
    for chosen in ("load: ", "add: novel", "chains: novel", "open novel"):
        run(everything, monkeypatch, tmp_path, *drivers, "--only", chosen)
        rows = [json.loads(line) for line in (tmp_path / "cache/everything.jsonl").read_text().splitlines()]
        assert len(rows) > 1
        assert all(row[size]["seconds"] > 0 for row in rows for size in ("tenth", "whole"))
        assert capsys.readouterr().out.count(" MiB") == len(rows)
