import pickle
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import taleweft


@pytest.fixture(scope="module")
def library(root, documents, tmp_path_factory):
    library = taleweft.Library(tmp_path_factory.mktemp("library") / "library.taleweft")
    assert library.add(documents, collection="reports")["added"] == 24
    assert library.add(root / "samples" / "ilse-maren.txt")["added"] == 1
    return library


def test_adding_loses_nothing(tmp_path):
    library = taleweft.Library(tmp_path / "library.taleweft")
    library.add(["Ada left."])
    library.add(["Bo came."])
    assert library.add("Ada left.")["unchanged"] == 1
    # Documents that were read apart both have the id "0".
    library.add(taleweft.read("Cy sang."))
    library.add(taleweft.read("Di danced."))
    library.add({"id": "tea", "text": "Ada made tea."})
    assert library.add({"id": "tea", "text": "Ada brewed tea."})["replaced"] == 1
    assert sorted(taleweft.events(library)["verb"]) == ["brew", "come", "dance", "leave", "sing"]
    assert library.versions("tea")["text"] == ["Ada made tea.", "Ada brewed tea."]
    assert (library.restore("tea"), library.document("tea").text) == (1, "Ada made tea.")
    assert library.reread() == {"reread": 0, "given": 0, "unchanged": 5, "joined": 0}
    assert library.reread(from_text=True)["reread"] == 2
    with pytest.raises(taleweft.UsageError):
        library.remove()
    assert (library.remove("tea"), len(library.list())) == (1, 4)


def test_an_archive_of_mail_and_transcripts(root, tmp_path):
    cues = "WEBVTT\n\n01:02.000 --> 01:05.000\nAda Orwin rowed the first ferry.\n"
    with zipfile.ZipFile(tmp_path / "box.zip", "w") as archive:
        archive.write(root / "docs" / "examples" / "ferry.eml", "ferry.eml")
        archive.writestr("talk.vtt", cues)
        archive.writestr("plan.dwg", "?")
    library = taleweft.Library(tmp_path / "library.taleweft")
    with pytest.warns(UserWarning, match="skipped"):
        assert library.add(tmp_path / "box.zip")["skipped"] == 1
    assert library.unread(dismiss=True)["source"] == ["box.zip"]
    assert len(library.unread()) == 0
    assert len(library.list(genre="letter")) == 1
    assert library.find("ferry", genre="transcript")["timecode"] == ["00:01:02"]
    assert len(library.find("ferry", pictures=True)) == 0

    talk = library.list(genre="transcript")["id"]
    assert library.correct(talk, title="The ferry", date=1931)["date"] == ["1931"]
    assert library.list(until=1940)["title"] == ["The ferry"]
    assert library.correct(talk, withdraw=True)["title"] == [None]


def test_choosing_documents(library, documents):
    assert library.list(mentioning="Martin Voss")["id"] == ["report-1"]
    assert library.collections()["name"] == ["reports"]
    assert library.document("report-1").text == documents[0].text
    assert len(list(taleweft.read(library.select(where={"desk": "fires"}, since="2024-11")))) == 2
    assert library.entities("Maren")["name"][0] == "Ilse Maren"
    assert "steal" in library.timeline("Martin Voss")["verb"]
    with pytest.raises(taleweft.LibraryError, match="letters"):
        taleweft.events(library.select(collection="letters"))


def test_search_is_the_commands_from_any_thread(library, command):
    theirs = command("find", "Who stole a ferry?", "--top=3", "--format=jsonl", "--library", library.path)
    with ThreadPoolExecutor() as threads:
        libraries = [library, library, pickle.loads(pickle.dumps(library))]
        for hits in threads.map(lambda one: one.find("Who stole a ferry?", top=3), libraries):
            assert hits["text"] == [hit["text"] for hit in theirs]
            assert hits[0]["document"] == "report-1"


def test_stories(library, tmp_path):
    story = library.story("Ilse Maren", minutes=1)
    assert (story.kind, story.steps[0].credits) == ("biography", ["ilse-maren.txt"])
    assert "Danish engineer" in story.steps[0].passages[0]["text"]
    story.save(tmp_path / "maren.json")
    library.save_story(story, "maren")
    for copy in (
        taleweft.Story.open(tmp_path / "maren.json"),
        library.open_story("maren"),
        pickle.loads(pickle.dumps(story)),
    ):
        assert copy.export("markdown") == story.export("markdown")
    with pytest.raises(taleweft.UsageError, match="already"):
        library.save_story(story, "maren")
    with pytest.raises(taleweft.StoryError, match=r"nothing\.json"):
        taleweft.Story.open(tmp_path / "nothing.json")
    assert len(story.to_table()) == len(story.steps)
    assert "relation" in library.suggest(story, story.steps[0].id).columns
    library.delete_story("maren")
    assert len(library.stories()) == 0
    with pytest.raises(taleweft.StoryError):
        library.story("zeppelin")


@pytest.fixture(scope="module")
def harbour(root, tmp_path_factory):
    library = taleweft.Library(tmp_path_factory.mktemp("harbour") / "library.taleweft")
    library.add(root / "docs" / "examples" / "harbour-news.jsonl")
    return library


def test_storylines(harbour):
    assert [len(documents) for documents in harbour.storylines()["documents"]] == [5, 2]
    assert harbour.storylines(top=1, since="2024-03-10")["documents"] == [["herald-4", "courier-3"]]


def test_a_correction_reaches_the_documents_and_is_undone(tmp_path):
    library = taleweft.Library(tmp_path / "library.taleweft")
    texts = ["Joseph Orwin opened a mill.", "Joseph Orwin bought a horse.", 'Joe Orwin said, "It is sold."']
    library.add([{"id": name, "text": text} for name, text in zip("abc", texts, strict=True)])
    assert library.answer(library.review()["id"][0], True) == "Merge Joe Orwin into Joseph Orwin"
    assert library.rename("Joseph Orwin", "Joseph Vane")["documents"] == [3]
    assert taleweft.quotes(library, speaker="Vane", direct=True)["speaker"] == ["Joseph Vane"]
    assert library.corrections()["correction"] == [2, 1]
    assert library.undo() == "Rename Joseph Orwin to Joseph Vane"
    assert library.split("Joseph Orwin", documents="c", name="Joe Orwin")["documents"] == [1]
    assert library.merge("Joseph Orwin", "Joe Orwin")["documents"] == [3]
    assert library.reread(only_joining=True)["joined"] == 3


def test_chronology(harbour):
    assert harbour.timeline("Tomas Lind", with_="Greta Moen")["sources"] == [["courier-2"], ["herald-3"]]
    assert len(harbour.timeline("Orwin Mills strike", top=1)) == 1
