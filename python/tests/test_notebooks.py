from html.parser import HTMLParser

import nbclient
import nbformat
import pytest
import spacy
from spacy.tokens import Doc

import taleweft

MARKUP = '<img src=x onerror="alert(1)">'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names |= {tag, *dict(attributes)}

    def handle_data(self, data):
        self.text += data


def test_drawings_keep_text_as_text(tmp_path):
    text = f"Ada Orwin was born in 1900 {MARKUP}. She built the ferry in 1930. She died in 1980."
    document = taleweft.read({"id": MARKUP, "title": MARKUP, MARKUP: MARKUP, "text": text})
    library = taleweft.Library(tmp_path / "library.taleweft")
    library.add(document)
    chain = taleweft.Document.from_json(
        document.to_json().replace('"name":"Ada Orwin"', '"name":"<img src=x>"')
    ).chains[0]
    for drawn in (document, chain, taleweft.events(document), library.story("Ada Orwin")):
        page = Page(drawn._repr_html_())
        assert not page.names & {"img", "src", "onerror"}
        assert "<img src=x" in page.text
    assert text in Page(document._repr_html_()).text


def test_the_example_notebook(root):
    folder = root / "docs" / "examples"
    notebook = nbformat.read(folder / "reports.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=folder, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    shown = [output.data for output in outputs if "data" in output]
    assert not [output.text for output in outputs if "TaleweftWarning" in output.get("text", "")]
    assert "Voss" in shown[0]["text/html"]
    assert any("image/png" in data for data in shown)
    assert any("spread" in data.get("image/svg+xml", "") for data in shown)
    assert "charge:dobj" in shown[-1]["text/plain"].splitlines()[1]


def test_a_spacy_doc_gets_our_spans():
    doc = spacy.blank("en")("  Zoë Orwin made tea. 🙂\n\nShe drank it.")
    document = taleweft.from_spacy(doc)
    assert [(span.text, span.label_) for span in doc.spans["taleweft_events"]] == [("made", "make"), ("drank", "drink")]
    people = [span for span in doc.spans["taleweft_entities"] if span.label_ == "person"]
    assert [(it.text, document.entities[int(it.id_)].name) for it in people] == [
        ("Zoë Orwin",) * 2,
        ("She", "Zoë Orwin"),
    ]
    assert document.events[0].arguments[1].span_in(doc).text == "tea"
    with pytest.raises(taleweft.UsageError):
        taleweft.from_spacy(doc, trees=True)


def test_spacys_own_trees_are_kept():
    rows = [
        ("\n", "SPACE", 2, "dep"),
        ("Bo", "PROPN", 2, "compound"),
        ("Lind", "PROPN", 4, "nsubjpass"),
        ("was", "AUX", 4, "auxpass"),
        ("arrested", "VERB", 4, "ROOT"),
        ("\u00a0\n", "SPACE", 4, "dep"),
        ("by", "ADP", 4, "agent"),
        ("police", "NOUN", 6, "pobj"),
    ]
    words, pos, heads, deps = map(list, zip(*rows, strict=True))
    doc = Doc(spacy.blank("en").vocab, words, pos=pos, heads=heads, deps=deps)
    document = taleweft.from_spacy(doc, trees=True)
    assert (document.text, document.words[0].head.text) == (doc.text, "Lind")
    assert {(it.role, it.span_in(doc).text) for it in document.events[0].arguments} == {
        ("dobj", "Bo Lind"),
        ("subj", "police"),
    }
