"""A book's paragraphs in each input format, so that loading can be timed without outside files."""

import csv
import io
import textwrap
import zipfile
from collections.abc import Callable
from html import escape

LINES_PER_PAGE = 50
PARAGRAPHS_PER_CHAPTER = 100


def zipped(files: dict[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def table(paragraphs: list[str]) -> bytes:
    rows = io.StringIO()
    csv.writer(rows).writerows([("id", "text"), *enumerate(paragraphs)])
    return rows.getvalue().encode()


def page(paragraphs: list[str]) -> str:
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"<html><head><title>A book</title></head><body><article>{body}</article></body></html>"


def docx(paragraphs: list[str]) -> bytes:
    body = "".join(f"<w:p><w:r><w:t>{escape(paragraph)}</w:t></w:r></w:p>" for paragraph in paragraphs)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'})


def epub(paragraphs: list[str]) -> bytes:
    starts = range(0, len(paragraphs), PARAGRAPHS_PER_CHAPTER)
    items = "".join(f'<item id="c{at}" href="{at}.xhtml" media-type="application/xhtml+xml"/>' for at in starts)
    spine = "".join(f'<itemref idref="c{at}"/>' for at in starts)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": f"<package><metadata/><manifest>{items}</manifest><spine>{spine}</spine></package>",
        }
        | {f"{at}.xhtml": page(paragraphs[at : at + PARAGRAPHS_PER_CHAPTER]) for at in starts}
    )


def pdf(paragraphs: list[str]) -> bytes:
    lines = [line for paragraph in paragraphs for line in (*textwrap.wrap(paragraph, 80), "")]
    starts = range(0, len(lines), LINES_PER_PAGE)
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(starts)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(starts)}/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for at in starts:
        shown = (f"<{line.encode('cp1252', 'replace').hex()}> Tj T*" for line in lines[at : at + LINES_PER_PAGE])
        drawing = f"BT /F 10 Tf 14 TL 50 780 Td {' '.join(shown)} ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
    file, places = io.StringIO(), ["0000000000 65535 f \n"]
    file.write("%PDF-1.4\n")
    for number, body in enumerate(objects, 1):
        places.append(f"{file.tell():010} 00000 n \n")
        file.write(f"{number} 0 obj\n{body}\nendobj\n")
    trailer = f"trailer\n<</Size {len(places)}/Root 1 0 R>>\nstartxref\n{file.tell()}\n%%EOF\n"
    return f"{file.getvalue()}xref\n0 {len(places)}\n{''.join(places)}{trailer}".encode()


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "md": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "csv": table,
    "html": lambda paragraphs: page(paragraphs).encode(),
    "docx": docx,
    "epub": epub,
    "pdf": pdf,
}
