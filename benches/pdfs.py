"""Print known texts with LibreOffice, LaTeX and Chromium, and compare what Taleweft and pdftotext get back.

The binary is the example `extract`: cargo build --release --workspace --example extract
"""

import json
import re
import subprocess
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from harness import CACHE, argument_parser, output_of, print_table, texts_in

HEAD = "Harbour Papers, Second Series"
NOTE_EVERY = 3


@dataclass(frozen=True)
class Paragraph:
    """Its note, if it has one, is marked between the two halves."""

    before: str
    note: str
    after: str


def paragraphs_of(shared: Path, corpus: str, words: int) -> list[Paragraph]:
    """Whole paragraphs that all three programs can set, some with another paragraph's sentence as a footnote."""
    texts: list[str] = []
    for document in texts_in(shared, corpus):
        breaks = r"\n\s*\n" if "\n\n" in document["text"] else "\n"
        for text in (" ".join(piece.split()) for piece in re.split(breaks, document["text"])):
            if words > 0 and len(text) > 120 and re.fullmatch(r"[A-Za-z0-9 ,.;:!?()'\"“”‘’—–éèáüöñ-]+[.!?\"”]", text):
                texts.append(text.replace("--", "—").replace("'", "’").replace('"', "”"))
                words -= len(text.split())
        if words <= 0:
            break
    paragraphs = []
    for number in range(1, len(texts)):
        text = texts[number]
        middle = text.find(" ", len(text) // 2)
        has_note = number % NOTE_EVERY == 1 and middle > 0 and len(text[:middle].split()[-1]) > 3
        note = f"Compare {sentences_of(texts[number - 1])[0][:150].rsplit(' ', 1)[0].lower()} and so on."
        paragraphs.append(Paragraph(text[:middle], note, text[middle:]) if has_note else Paragraph(text, "", ""))
    return paragraphs


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])", text)


def breakable(text: str) -> str:
    """Soft hyphens stand in for the dictionaries that LibreOffice and Chromium may lack."""
    return escape(re.sub(r"(?<=[a-z]{2}[aeiou])(?=[^aeiou\W][aeiou][a-z]{2})", "\u00ad", text))


def run(*command: object, folder: Path) -> None:
    subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True)


def by_libreoffice(paragraphs: Sequence[Paragraph], columns: int, pdf: Path) -> None:
    def paragraph(it: Paragraph) -> str:
        body = f'<text:note-body><text:p text:style-name="N">{escape(it.note)}</text:p></text:note-body>'
        note = f'<text:note text:note-class="footnote">{body}</text:note>' if it.note else ""
        return f'<text:p text:style-name="P">{breakable(it.before)}{note}{breakable(it.after)}</text:p>'

    names = {"office": "office", "style": "style", "text": "text", "fo": "xsl-fo-compatible"}
    spaces = " ".join(f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for it, name in names.items())
    pdf.with_suffix(".fodt").write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {spaces} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>
<style:style style:name="P" style:family="paragraph"><style:text-properties fo:font-size="11pt"/>
<style:paragraph-properties fo:text-align="justify" fo:margin-bottom="6pt"/></style:style>
<style:style style:name="N" style:family="paragraph"><style:text-properties fo:font-size="9pt"/></style:style>
</office:styles><office:automatic-styles><style:page-layout style:name="L">
<style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm">
<style:columns fo:column-count="{columns}" fo:column-gap="0.6cm"/></style:page-layout-properties>
<style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
<style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style>
</style:page-layout></office:automatic-styles><office:master-styles>
<style:master-page style:name="Standard" style:page-layout-name="L"><style:header><text:p>{HEAD}</text:p></style:header>
<style:footer><text:p>Page <text:page-number/></text:p></style:footer></style:master-page></office:master-styles>
<office:body><office:text>{"".join(map(paragraph, paragraphs))}</office:text></office:body></office:document>"""
    )
    run("soffice", "--headless", "--convert-to", "pdf", pdf.with_suffix(".fodt"), folder=pdf.parent)


def by_latex(paragraphs: Sequence[Paragraph], columns: int, pdf: Path) -> None:
    body = "\n\n".join(it.before + (rf"\footnote{{{it.note}}}" if it.note else "") + it.after for it in paragraphs)
    options = "twocolumn" if columns > 1 else "11pt"
    start = rf"\documentclass[{options}]{{article}}\pagestyle{{myheadings}}\markright{{{HEAD}}}\begin{{document}}"
    pdf.with_suffix(".tex").write_text(f"{start}\n{body}\n\\end{{document}}\n")
    run("pdflatex", "-interaction=batchmode", pdf.with_suffix(".tex"), folder=pdf.parent)


def by_chromium(paragraphs: Sequence[Paragraph], columns: int, pdf: Path) -> None:
    """A browser has no footnotes, so the notes follow the text. It prints its own head and foot."""
    body, notes = [], list[str]()
    for it in paragraphs:
        notes += [f"<p><small><sup>{len(notes) + 1}</sup> {escape(it.note)}</small>"] if it.note else []
        body.append(f"<p>{breakable(it.before)}{f'<sup>{len(notes)}</sup>' if it.note else ''}{breakable(it.after)}")
    start = f'<!doctype html><meta charset="utf-8"><title>{HEAD}</title><body style="columns: {columns}">'
    pdf.with_suffix(".html").write_text(start + "".join(body + notes))
    run("chromium", "--headless", "--no-sandbox", f"--print-to-pdf={pdf}", pdf.with_suffix(".html"), folder=pdf.parent)


PRINTERS: dict[str, Callable[[Sequence[Paragraph], int, Path], None]] = {
    "LibreOffice": by_libreoffice,
    "LaTeX": by_latex,
    "Chromium": by_chromium,
}


def scores(found: str, paragraphs: Sequence[Paragraph]) -> tuple[float, float]:
    """The F1 of the words, and the share of the sentences that stand unbroken and letter for letter."""
    expected = [text for it in paragraphs for text in (it.before + it.after, it.note) if text]
    found = unicodedata.normalize("NFKC", re.sub("\u00ad(\u2010?\n)?", "", found))
    found = "\n".join(" ".join(piece.split()) for piece in re.split(r"\n\s*\n", found))
    ours, theirs = (Counter(re.findall(r"\w+", text)) for text in (found, " ".join(expected)))
    sentences = [sentence for text in expected for sentence in sentences_of(text)]
    whole = sum(sentence in found for sentence in sentences) / len(sentences)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total()), whole


def timed(*command: str) -> tuple[str, float]:
    """A command's output, and the least of five times in milliseconds."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        output = output_of(command)
        times.append(1000 * (time.perf_counter() - start))
    return output.decode(), min(times)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--corpus", default="film_plots", help="the texts, by their name in data/texts (default: film_plots)"
    )
    parser.add_argument("--words", type=int, default=20_000, help="the length of each PDF (default: 20000)")
    arguments = parser.parse_args()
    paragraphs = paragraphs_of(arguments.shared, arguments.corpus, arguments.words)
    folder = CACHE / f"pdfs-{arguments.corpus}-{arguments.words}"
    folder.mkdir(parents=True, exist_ok=True)

    rows = [["Printed by", "Columns", "Word F1", "pdftotext", "Sentences whole", "pdftotext", "ms", "pdftotext"]]
    for name, printer in PRINTERS.items():
        for columns in (1, 2):
            pdf = folder / f"{name}-{columns}.pdf"
            if not pdf.exists():
                printer(paragraphs, columns, pdf)
            (ours, our_time), (theirs, their_time) = (
                timed(arguments.binary, str(pdf)),
                timed("pdftotext", str(pdf), "-"),
            )
            f1, whole = zip(scores(json.loads(ours)["text"], paragraphs), scores(theirs, paragraphs), strict=True)
            cells = [
                *(f"{it:.4f}" for it in f1),
                *(f"{it:.1%}" for it in whole),
                f"{our_time:.0f}",
                f"{their_time:.0f}",
            ]
            rows.append([name, str(columns), *cells])
    print_table(rows)
    return 0


if __name__ == "__main__":
    sys.exit(main())
