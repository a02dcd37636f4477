import pathlib
import pickle

import pytest

import taleweft


def test_a_model_is_the_commands_model(command, reports_file, documents, tmp_path):
    model = taleweft.learn(documents, "bigram", skip="all", events="arguments")
    command(
        "learn", reports_file, "--model=bigram", "--skip=all", "--events=arguments", "-o", tmp_path / "theirs.model"
    )
    model.save(tmp_path / "ours.model")
    assert (tmp_path / "ours.model").read_bytes() == (tmp_path / "theirs.model").read_bytes()
    for copy in (taleweft.Model.open(tmp_path / "theirs.model"), pickle.loads(pickle.dumps(model))):
        assert copy.predict("arrest:dobj") == model.predict(["arrest:dobj"])


def test_asking_a_model(documents):
    model = taleweft.learn(documents, "weighted-bigram")
    best = model.predict("Police arrested a tailor. _ He pleaded guilty.", top=1)[0]
    assert (best.slot, best.evidence[0].slot) == ("charge:dobj", "arrest:dobj")
    assert model.generate("arrest:dobj", steps=1, rank="probability") == ["arrest:dobj", "charge:dobj"]
    usual = ["arrest:dobj", "charge:dobj", "convict:dobj"]
    assert model.order(usual[::-1]) == usual
    assert sum(model.score(usual)) > sum(model.score(usual[::-1]))
    assert model.predict(documents[0].chains[0], top=2) == model.predict(documents[0].chains[0].slots, top=2)
    assert (model.documents, model.slots["arrest:dobj"] > 5) == (24, True)


def test_the_general_model_and_schemas(documents, tmp_path, monkeypatch):
    general = taleweft.Model.open("general")
    assert "charge:dobj" in [answer.slot for answer in general.predict("Police arrested a man.", top=3)]
    likeliest = general.predict("rob:subj", top=3, rank="probability")
    assert likeliest[0].probability > likeliest[2].probability > 0
    chain = general.generate("A ship left the port.", steps=3)
    assert (chain[0], len(set(chain))) == ("leave:subj", 4)
    assert any("convict" in schema.verbs for schema in taleweft.Schemas.open("general"))

    monkeypatch.chdir(tmp_path)
    taleweft.learn(documents, start_from="general", compact=True).save("general")
    assert taleweft.Model.open(pathlib.Path("general")).documents == 24 < taleweft.Model.open("general").documents


def test_cloze_is_the_commands(command, reports_file, documents):
    ours = taleweft.cloze(documents, "weighted-bigram", against="unigram", folds=10)
    flags = ("--model=weighted-bigram", "--against=unigram", "--folds=10", "--format=jsonl")
    for row, theirs in zip(ours, command("cloze", reports_file, *flags), strict=True):
        assert row == pytest.approx(theirs)
    assert ours["model"] == ["unigram", "weighted-bigram"]


def test_schemas_are_the_commands(command, reports_file, documents, tmp_path):
    schemas = taleweft.schemas(documents, seeds=["arrest", "charge"])
    theirs = command("schemas", reports_file, "--seed=arrest,charge", "--format=jsonl", "--save", tmp_path / "theirs")
    assert [schema.steps for schema in schemas] == schemas.to_table()["steps"] == [row["steps"] for row in theirs]
    schemas.save(tmp_path / "ours")
    assert (tmp_path / "ours").read_bytes() == (tmp_path / "theirs").read_bytes()
    assert (
        list(taleweft.Schemas.open(tmp_path / "theirs")) == list(pickle.loads(pickle.dumps(schemas))) == list(schemas)
    )
    assert any({"arrest:dobj", "charge:dobj"} <= set(role.slots) for role in schemas[0].roles)
    assert schemas[:1].match(documents[0])["seed"] == ["arrest"]


def test_errors_have_types(documents, reports_file, tmp_path):
    with pytest.raises(taleweft.UsageError, match="weighted-bigram"):
        taleweft.learn(documents, "trigram")
    with pytest.raises(taleweft.UsageError, match="skip"):
        taleweft.learn(documents, skip=1000)
    with pytest.raises(taleweft.ModelError, match="no chain"):
        taleweft.learn("Hello.")
    with pytest.raises(taleweft.InputError, match="script model"):
        taleweft.Model.open(reports_file)
    with pytest.raises(taleweft.OutputError):
        taleweft.learn(documents, "unigram").save(tmp_path / "missing" / "a.model")
    with pytest.raises(taleweft.UsageError, match="not packed"):
        taleweft.learn(documents, "unigram").save(tmp_path / "a.model.gz")
    with pytest.warns(taleweft.TaleweftWarning, match="juggle"):
        taleweft.schemas(documents, seeds="juggle")
