"""Write a small file of each format for the targets `files`, `packages` and `pictures`: file_seeds.py FOLDER"""

import sys
from pathlib import Path

PAGE = "BT /F 12 Tf 1 Tc 72 700 Td [(Ada ma) -20 (de tea-)] TJ 0 -14 Td <63616b65> Tj ET q 1 0 0 1 9 9 cm Q"
OBJECTS = [
    "<</Type /Catalog /Pages 2 0 R>>",
    "<</Type /Pages /Count 1 /Kids [3 0 R]>>",
    "<</Type /Page /Parent 2 0 R /Contents 4 0 R /Resources <</Font <</F 5 0 R>> >> >>",
    f"<</Length {len(PAGE)}>> stream\n{PAGE}\nendstream",
    "<</Type /Font /BaseFont /Helvetica /Encoding <</Differences [1 /uni0065]>> >>",
]
MAIL = (
    "From: Ada <ada@example.org>\nSubject: Re: Tea\nIn-Reply-To: <1@a>\nContent-Type: multipart/mixed; boundary=b\n\n"
    "--b\n\nI came.\n\nOn 2 March 2005, Bo wrote:\n> Come.\n--b\nContent-Type: text/html\n\n<p>I<blockquote>Come\n"
    "--b\nContent-Disposition: attachment; filename=a.txt\n\nBo left.\n--b--\n"
)
LINKS = "<r><Relationship Id='a' Type='x/{}' Target='1.xml'/><Relationship Type='x/sharedStrings' Target='s.xml'/></r>"
OPEN_DOCUMENT = "@@META-INF/manifest.xml\n<m/>@@mimetype\napplication/vnd.oasis.opendocument.{}@@content.xml\n{}"
PACKAGES = {
    "docx": "@@word/document.xml\n<w:body><w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>"
    "<w:ins><w:r><w:t>Ada &amp; Bo</w:t><w:tab/></w:r></w:ins></w:p></w:body>",
    "pptx": "@@ppt/presentation.xml\n<p><p:sldId r:id='a'/></p>@@ppt/_rels/presentation.xml.rels\n"
    + LINKS.format("slide")
    + "@@ppt/1.xml\n<p:sp><p:ph type='body'/><a:p><a:t>Ada came.</a:t></a:p></p:sp>",
    "xlsx": "@@xl/workbook.xml\n<w><sheets><sheet name='A' r:id='a'/></sheets></w>@@xl/_rels/workbook.xml.rels\n"
    + LINKS.format("worksheet")
    + "@@xl/s.xml\n<sst><si><t>text</t></si></sst>@@xl/styles.xml\n<s><cellXfs><xf numFmtId='14'/></cellXfs></s>"
    "@@xl/1.xml\n<sheetData><row><c r='A1' t='s'><v>0</v></c></row><row><c r='A2' s='0'><v>9</v></c></row></sheetData>",
    "odt": OPEN_DOCUMENT.format("text", "<d><text:h>Tea</text:h><text:p>Ada<text:s text:c='2'/>came.</text:p></d>"),
    "ods": OPEN_DOCUMENT.format(
        "spreadsheet",
        "<t:table t:name='A'><t:table-row t:number-rows-repeated='2'><t:table-cell t:number-columns-repeated='2'>"
        "<text:p>text</text:p></t:table-cell></t:table-row></t:table>",
    ),
    "epub": "@@META-INF/container.xml\n<c><rootfile full-path='a.opf'/></c>@@a.opf\n"
    "<p><item id='a' href='1.xhtml'/><spine><itemref idref='a'/></spine></p>@@1.xhtml\n<p>Ada came.<sup>1</sup></p>",
}


def pdf() -> str:
    file, table = "%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"
    for number, body in enumerate(OBJECTS, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj {body} endobj\n"
    return f"{file}{table}trailer <</Size 6 /Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF"


FILES = {
    "srt": "1\n00:00:01,000 --> 00:00:02,000\n- ADA: <i>Bo</i> [laughs]\n\n2\n00:01:02,000 --> 00:01:03,000\nleft.\n",
    "vtt": "WEBVTT\n\nNOTE a\n\n01:02.000 --> 01:05.000 line:0\n<v Ada>I &amp; Bo<01:03.000> came.\n",
    "rtf": r"{\rtf1\ansicpg1252{\fonttbl{\f1\fcharset238 A;}}{\info{\title T}{\creatim\yr2005\mo3\dy3}}"
    r"Zo\'eb{\super 1}{\*\x y}{\f1 \'b3}{\pict\bin2 }{}\par\u233\'3f\uc0\u-10179}",
    "eml": MAIL,
    "mbox": f"From ada Thu Mar  3 09:30:00 2005\n{MAIL}\nFrom bo Thu Mar  3 09:30:00 2005\nSubject: A\n\n>From me.\n",
    "rss": "<rss><channel><item><title>A</title><pubDate>Tue, 10 Jun 03 04:00:00 GMT</pubDate>"
    "<description>&lt;p&gt;Ada came.</description></item></channel></rss>",
    "warc": "WARC/1.0\r\nWARC-Type: conversion\r\nWARC-Target-URI: http://example.org/\r\n"
    "Content-Type: text/plain\r\nContent-Length: 9\r\n\r\nAda came.\r\n\r\n",
    "csv": 'Letters\nid;text;date\n1;"Ada ""came"".";31/12/2005\n',
    "pdf": pdf(),
}

XMP = b"<rdf:RDF><rdf:Description a:City='Kelder'><dc:description><rdf:li>A &amp; B</rdf:li></dc:description></rdf:RDF>"
EXIF = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
IPTC = b"Photoshop 3.0\08BIM\x04\x04\0\0\0\0\0\x15\x1c\x02\x78\0\x03Ada\x1c\x02\x37\0\x0819310000"
SEGMENTS = [(0xE1, EXIF), (0xE1, XMP), (0xED, IPTC), (0xDA, b"x")]
PICTURES = {
    "jpeg": b"\xff\xd8"
    + b"".join(bytes([0xFF, marker, 0, len(body) + 2]) + body for marker, body in SEGMENTS)
    + b"x\xff\0\xff\xd9",
    "tiff": EXIF[6:],
    "png": b"\x89PNG\r\n\x1a\n\0\0\0\x01IDATxCRC.\0\0\0\x03tEXtAdaCRC.\0\0\0\0IENDCRC.",
    "webp": b"RIFF\x0e\0\0\0WEBPXMP \x03\0\0\0Ada\0VP8L\x02\0\0\0xx",
    "gif": b"GIF89a\x01\0\x01\0\0\0\0\x21\xfe\x03Ada\0\x2c\0\0\0\0\x01\0\x01\0\0\x02\x01x\0\x3b",
}


def main() -> None:
    seeds = {
        "files": {extension: f"{extension}\n{text}".encode() for extension, text in FILES.items()},
        "packages": {name: text.encode() for name, text in PACKAGES.items()},
        "pictures": PICTURES,
    }
    for target, files in seeds.items():
        for name, content in files.items():
            (Path(sys.argv[1]) / target / "corpus" / f"seed-{name}").write_bytes(content)


if __name__ == "__main__":
    main()
