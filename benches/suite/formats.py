"""A book's paragraphs in each input format, so that loading can be timed without outside files."""

import csv
import io
import quopri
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


def mail(text: str) -> bytes:
    head = "From: ada@example.org\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable"
    return f"{head}\n\n".encode() + quopri.encodestring(text.encode()).replace(b"\nFrom ", b"\n>From ")


def mailbox(paragraphs: list[str]) -> bytes:
    return b"".join(b"From ada Thu Mar  3 09:30:00 2005\n" + mail(paragraph) + b"\n\n" for paragraph in paragraphs)


def subtitles(paragraphs: list[str]) -> bytes:
    lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 60)]
    times = [f"{at // 3600:02}:{at // 60 % 60:02}:{at % 60:02},000" for at in range(len(lines) + 1)]
    return "".join(f"{at + 1}\n{times[at]} --> {times[at + 1]}\n{line}\n\n" for at, line in enumerate(lines)).encode()


def rtf(paragraphs: list[str]) -> bytes:
    signs = (sign for paragraph in paragraphs for sign in f"{paragraph}\n".encode("cp1252", "replace"))
    body = "".join(chr(sign) if sign < 128 and chr(sign) not in "\\{}" else f"\\'{sign:02x}" for sign in signs)
    return ("{\\rtf1\\ansi " + body.replace("\n", "\\par\n") + "}").encode()


def open_document(kind: str, paragraphs: list[str], around: str = "{}", each: str = "{}") -> bytes:
    body = "".join(each.format(f"<text:p>{escape(paragraph)}</text:p>") for paragraph in paragraphs)
    content = f"<office:body>{around.format(body)}</office:body>"
    media_type = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": media_type, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def ods(paragraphs: list[str]) -> bytes:
    row = "<table:table-row><table:table-cell>{}</table:table-cell></table:table-row>"
    return open_document("spreadsheet", ["text", *paragraphs], "<table:table>{}</table:table>", row)


def links(kind: str, count: int) -> str:
    each = (f'<Relationship Id="r{at}" Type="office/{kind}" Target="{at}.xml"/>' for at in range(count))
    return f"<Relationships>{''.join(each)}</Relationships>"


def pptx(paragraphs: list[str]) -> bytes:
    listed = "".join(f'<p:sldId r:id="r{at}"/>' for at in range(len(paragraphs)))
    return zipped(
        {
            "ppt/presentation.xml": f"<p:presentation>{listed}</p:presentation>",
            "ppt/_rels/presentation.xml.rels": links("slide", len(paragraphs)),
        }
        | {f"ppt/{at}.xml": f"<p:sp><a:p><a:t>{escape(text)}</a:t></a:p></p:sp>" for at, text in enumerate(paragraphs)}
    )


def xlsx(paragraphs: list[str]) -> bytes:
    cells = (f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>' for text in ("text", *paragraphs))
    return zipped(
        {
            "xl/workbook.xml": '<workbook><sheets><sheet name="Book" r:id="r0"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links("worksheet", 1),
            "xl/0.xml": f"<sheetData>{''.join(f'<row>{cell}</row>' for cell in cells)}</sheetData>",
        }
    )


WRITERS: dict[str, Callable[[list[str]], bytes]] = {
    "md": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "csv": table,
    "html": lambda paragraphs: page(paragraphs).encode(),
    "docx": docx,
    "epub": epub,
    "pdf": pdf,
    "eml": lambda paragraphs: mail("\n\n".join(paragraphs)),
    "mbox": mailbox,
    "srt": subtitles,
    "rtf": rtf,
    "odt": lambda paragraphs: open_document("text", paragraphs),
    "pptx": pptx,
    "xlsx": xlsx,
    "ods": ods,
}
