use std::io::{Cursor, Write};

use serde_json::json;
use taleweft_sources::{Compression, InputOptions, Inputs};

use crate::streams::packed;
use crate::{check, check_cuts, check_damage, check_fields};

pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn docx() -> Vec<u8> {
    let body = "<w:document><w:body><w:p><w:r><w:t>Ada ma</w:t></w:r><w:del><w:r><w:t>x</w:t></w:r></w:del>\
                <w:ins><w:r><w:t>de tea.</w:t></w:r></w:ins></w:p><w:p/><w:p><w:r><w:t>Bo &amp; Cy</w:t><w:tab/>\
                <w:instrText>PAGE</w:instrText><w:t>came.</w:t></w:r></w:p></w:body></w:document>";
    let core = "<p><dc:title>Tea</dc:title><dc:creator>Ada</dc:creator></p>";
    zipped(&[("word/document.xml", body.as_bytes()), ("docProps/core.xml", core.as_bytes())])
}

#[test]
fn a_word_document_reads_with_its_changes_accepted() {
    check("a.docx", docx(), &["a.docx=Ada made tea.\n\nBo & Cy came."]);
    check_fields("a.docx", docx(), json!({"title": "Tea", "author": "Ada"}));
    check_damage("a.docx", &docx());
    check_cuts("a.docx", &docx(), (1..docx().len()).step_by(41));
    check("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", &["a.docx: not valid DOC: it is cut short"]);
    let upload = Inputs::from_bytes("a.docx", docx(), InputOptions::default()).records().next().unwrap();
    assert_eq!(upload.unwrap().load().unwrap().document.fields["title"], "Tea");
}

#[test]
fn a_book_follows_its_spine() {
    let contents = "<package><dc:title>Tea</dc:title><item id='a' href='x/a%201.xhtml' media-type='xhtml'/>\
                    <item id='b' href='../b.xhtml' media-type='xhtml'/><itemref idref='b'/><itemref idref='a'/></package>";
    let mut parts: Vec<(&str, &[u8])> = vec![
        ("META-INF/container.xml", b"<container><rootfile full-path='book/c.opf'/></container>"),
        ("book/c.opf", contents.as_bytes()),
        ("book/x/a 1.xhtml", b"<html><head><title/></head><body><p>Bo<br/>left.</p></body></html>"),
        ("b.xhtml", b"<p>Ada<a epub:type='noteref'>1</a> <span epub:type='pagebreak'>17</span>came.</p>"),
    ];
    check("a.epub", zipped(&parts), &["a.epub=Ada came.\n\nBo\nleft."]);
    check_cuts("a.epub", &zipped(&parts), [300]);
    parts.push(("META-INF/encryption.xml", b"<e><enc:CipherReference URI='b.xhtml'/></e>"));
    check("a.epub", zipped(&parts), &["a.epub: it is encrypted"]);
}

#[test]
fn archives_read_like_folders() {
    let docx = docx();
    let parts: [(&str, &[u8]); 4] =
        [("a.txt", b"Tea."), ("__MACOSX/._a.txt", b"\0"), ("b.mp3", b""), ("c/d.docx", &docx)];
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in parts {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, bytes).unwrap();
    }
    let tar = tar.into_inner().unwrap();
    check_cuts("a.tar", &tar, [100, 514, 1024, tar.len() - 1024]);
    let gzip = packed(Compression::Gzip, &tar);
    check_cuts("a.tar.gz", &gzip, (1..9).map(|lost| gzip.len() - lost));
    for (name, bytes) in [("a.zip", zipped(&parts)), ("a.tar.gz", packed(Compression::Gzip, &tar))] {
        let expected = ["/a.txt=Tea.", "/c/d.docx=Ada made tea.\n\nBo & Cy came.", ": skipped 1 of its files"];
        check(name, bytes, &expected.map(|end| format!("{name}{end}")).each_ref().map(String::as_str));
    }
}

#[test]
fn swollen_and_deeply_nested_archives_are_refused() {
    check("a.zip", zipped(&[("a.txt", &vec![b' '; 16 << 20])]), &["a.zip: it unpacks to over 200 times"]);
    let nested = (0..6).fold(zipped(&[("a.txt", b"Tea.")]), |inner, _| zipped(&[("z.zip", &inner)]));
    check("a.zip", nested, &["a.zip/z.zip/z.zip/z.zip/z.zip/z.zip: it has over 5 archives"]);
}

#[test]
fn a_web_archive_gives_the_pages_that_were_fetched() {
    let record = |kind: &str, name: &str, block: &[u8]| {
        let head = format!("WARC/1.1\r\nWARC-Type: {kind}\r\nWARC-Target-URI: http://post.test/{name}\r\n");
        [
            format!("{head}WARC-Date: 2020-03-31T10:00:00Z\r\nContent-Length: {}\r\n\r\n", block.len()).as_bytes(),
            block,
            b"\r\n\r\n",
        ]
        .concat()
    };
    let chunked = b"HTTP/1.1 200 OK\r\nContent-Type: text/plain; charset=latin1\r\nTransfer-Encoding: chunked\r\n\r\n\
                    3\r\nCaf\r\n1\r\n\xe9\r\n0\r\n\r\n";
    let warc = [
        record("request", "a", b"GET /a HTTP/1.1\r\n\r\n"),
        record("response", "b", b"HTTP/1.1 404 Not Found\r\nContent-Type: text/plain\r\n\r\nGone."),
        record("response", "c", b"HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\r\n\0"),
        record("response", "a", chunked),
    ];
    check("a.warc.gz", warc.each_ref().map(|it| packed(Compression::Gzip, it)).concat(), &["http://post.test/a=Café"]);
    check_fields("a.warc", warc.concat(), json!({"source": "http://post.test/a", "captured": "2020-03-31T10:00:00Z"}));
    check_fields("a.csv", "text,captured\nA,1815", json!({"input_captured": "1815"}));
    for name in ["a.html", "a.pdf", "a.rss"] {
        let wet = record("conversion\r\nContent-Type: text/plain", name, b"See <harbour office>.");
        check("a.wet", wet, &[&format!("http://post.test/{name}=See <harbour office>.")]);
    }
    check_damage("a.warc", &warc.concat());
    check_cuts("a.warc", &warc.concat(), [30, warc.concat().len() - 9]);
}
