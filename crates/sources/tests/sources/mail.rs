use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::json;
use taleweft_sources::InputOptions;

use crate::archives::zipped;
use crate::{check, check_cuts, check_damage, check_fields, first, load_with};

const HEADERS: &str = "From: =?utf-8?q?Zo=C3=AB?= Orwin <zoe@post.test>\r\nTo: bo@post.test, Cy <cy@post.test>\r\n\
                       Date: Thu, 3 Mar 2005 23:30:00 -0500\r\nMessage-ID: <1@post.test>\r\n";

fn mail(subject: &str, body: &str) -> String {
    format!("{HEADERS}Subject: {subject}\r\n\r\n{body}")
}

fn with_parts(parts: &[&str]) -> String {
    let parts: String = parts.iter().map(|part| format!("--cut\r\n{part}\r\n")).collect();
    format!("{HEADERS}Subject: Tea\r\nContent-Type: multipart/mixed; boundary=cut\r\n\r\n{parts}--cut--\r\n")
}

fn attached(name: &str, media_type: &str, rest: &str) -> String {
    format!("Content-Type: {media_type}\r\nContent-Disposition: attachment; filename=\"{name}\"\r\n{rest}")
}

/// A compound file with these streams.
pub fn compound(streams: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    for (name, bytes) in streams {
        file.create_storage_all(Path::new("/").join(name).parent().unwrap()).unwrap();
        file.create_stream(name).unwrap().write_all(bytes).unwrap();
    }
    file.flush().unwrap();
    file.into_inner().into_inner()
}

#[test]
fn a_mail_gives_its_words_and_its_headers_as_fields() {
    let fields = json!({
        "title": "Tea", "author": "Zoë Orwin", "date": "2005-03-03", "from": "Zoë Orwin <zoe@post.test>",
        "to": "bo@post.test; Cy <cy@post.test>", "message_id": "1@post.test", "date_as_written": "2005-03-03T23:30:00-05:00",
    });
    check_fields("a.eml", mail("Tea", "I came."), fields);
    for (written, author) in [("Orwin, Ada", "Ada Orwin"), ("Kelder, Inc.", "Kelder, Inc.")] {
        assert_eq!(first("a.eml", format!("From: \"{written}\" <a@post.test>\n\nTea.")).field("author"), Some(author));
    }
    check("a.eml", mail("Tea", "I \r\ncame.").replace("\r\n", "\r"), &["a.eml=I\ncame."]);
    check("1.", mail("Tea", ""), &["1.=Tea"]);
    check("memo", "From: Ada\nTo: Bo\n\nTea.", &["memo=From: Ada\nTo: Bo\n\nTea."]);
    check("a.eml", [mail("Tea", "Caf").as_bytes(), b"\xe9"].concat(), &["a.eml=Café"]);
    for part in [
        "Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\nA caf=C3=A9 op=\r\nened.",
        "Content-Type: text/plain; charset=latin1\r\nContent-Transfer-Encoding: base64\r\n\r\nQSBjYWbpIG9wZW5lZC4=",
        "Content-Type: text/plain; format=flowed\r\n\r\nA café \r\nopened.",
        "Content-Type: text/html\r\n\r\n<style>p {}</style><p>A caf&eacute; <b>opened</b>.</p>",
    ] {
        check("a.eml", with_parts(&[part]), &["a.eml=A café opened."]);
    }
    check("a.eml", "Just text.", &["a.eml: not valid as a mail"]);
    check(
        "a.eml",
        format!("{HEADERS}Content-Type: multipart/encrypted; boundary=x\r\n\r\n"),
        &["a.eml: it is encrypted"],
    );
}

#[test]
fn a_reply_sets_apart_what_it_quotes_and_a_forward_keeps_it() {
    let outlook = "Yes.\n\n________________\nFrom: Bo\nSent: Monday\nTo: Zoë\n\nDid you come?";
    for body in [
        "Yes.\n\nOn Mon, 1 Mar 2005 at 10:00, Bo <bo@post.test>\nwrote:\n\n> Did you come?\n>> Come.",
        "> Did you come?\nYes.",
        "Yes.\n -----Original Message-----\nFrom: Bo\n\nDid you come?",
        outlook,
    ] {
        check("a.eml", mail("[ferry] RE: Tea", body), &["a.eml=Yes."]);
        assert!(first("a.eml", mail("Re: Tea", body)).quoted_mail.contains("Did you come?"), "{body}");
    }
    let html =
        "Content-Type: text/html\r\n\r\nYes.<div>On 1 March Bo wrote:</div><blockquote type=cite>Did you?</blockquote>";
    check("a.eml", with_parts(&[html]).replace("Tea", "Re: Tea"), &["a.eml=Yes."]);
    let nested = html.replace("you?", "you?<blockquote type=cite>Come.</blockquote>");
    let quoted = first("a.eml", with_parts(&[&nested]).replace("Tea", "Re: Tea")).quoted_mail;
    assert_eq!(quoted, "On 1 March Bo wrote:\n\nDid you?\n\nCome.");
    check("a.eml", mail("Fw: Re: Tea", outlook), &[&format!("a.eml={outlook}")]);
    check("a.eml", mail("Tea", "The paper says:\n> It sank."), &["a.eml=The paper says:\n> It sank."]);
}

#[test]
fn attachments_are_documents_that_name_their_mail() {
    let eml = with_parts(&[
        "\r\nSee these.",
        &attached("../b.txt", "text/plain", "Content-Transfer-Encoding: base64\r\n\r\nQ2Fm6Q=="),
        &attached("b.txt", "application/octet-stream", "\r\nTea."),
        "Content-Type: image/png\r\nContent-ID: <logo>\r\n\r\nx",
        &attached("c.csv", "text/csv", "\r\nsum\r\n7"),
        &attached("d.jsonl", "application/octet-stream", "\r\n{\"id\": \"mine\", \"text\": \"\"}"),
        &attached("e.exe", "application/octet-stream", "\r\nMZ"),
        &attached("f.eml", "message/rfc822", &format!("\r\n{}", mail("Boat", "It sank."))),
    ]);
    let notes = ["a.eml/c.csv, line 1: left out: no column", "a.eml/d.jsonl: left out", "a.eml/e.exe: left out"];
    check(
        "a.eml",
        &eml,
        &[&["a.eml=See these.", "a.eml/b.txt=Café", "a.eml/2/b.txt=Tea."], &notes[..], &["a.eml/f.eml=It sank."]]
            .concat(),
    );
    let inner =
        load_with("a.zip", zipped(&[("a.eml", eml.as_bytes())]), InputOptions::default()).pop().unwrap().unwrap();
    assert!(inner.field("attached_to").unwrap().ends_with("a.zip/a.eml") && inner.field("title") == Some("Boat"));
    check_cuts("a.eml", eml.as_bytes(), (eml.find("See").unwrap()..eml.len() - 4).step_by(61));
    check_damage("a.eml", eml.as_bytes());
    check(
        "a.eml",
        with_parts(&[&"Content-Type: message/rfc822\r\n\r\n".repeat(9000)]),
        &["a.eml: it has over 2000 parts"],
    );
}

#[test]
fn a_mailbox_is_cut_at_its_separators() {
    let mails = [
        mail("A", "From 1987 on.\n>From here.\n"),
        "\0".into(),
        with_parts(&[&attached("b.txt", "text/plain", "\r\nBo.")]),
    ];
    let mbox = mails.map(|mail| format!("From zoe@post.test Thu Mar  3 23:30:00 2005\n{mail}\n")).concat();
    let with_returns = mbox.replace("\r\n", "\n").replace('\n', "\r");
    for name in ["a.mbox", "Inbox"] {
        let expected = ["#1=From 1987 on.\nFrom here.", ", line 11: not valid as a mail", "#3=Tea", "/3/b.txt=Bo."];
        for bytes in [&mbox, &with_returns] {
            check(name, bytes, &expected.map(|end| format!("{name}{end}")).each_ref().map(String::as_str));
        }
    }
}

#[test]
fn outlook_s_mail_reads_like_any_other() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sent = [&[0; 32][..], &[0x40, 0, 0x39, 0, 0, 0, 0, 0], &127_543_248_000_000_000_u64.to_le_bytes()].concat();
    let msg = compound(&[
        ("__properties_version1.0", sent),
        ("__substg1.0_0037001F", wide("Tea")),
        ("__substg1.0_0C1A001E", b"Zo\xeb\0".into()),
        ("__substg1.0_0C1F001F", wide("/O=POST/CN=ZOE")),
        ("__substg1.0_1000001F", wide("I came.\r\n")),
        ("__recip_version1.0_#00000000/__substg1.0_39FE001F", wide("bo@post.test")),
        ("__attach_version1.0_#00000000/__substg1.0_3707001F", wide("b.txt")),
        ("__attach_version1.0_#00000000/__substg1.0_37010102", b"Bo left.".into()),
        ("__attach_version1.0_#00000001/__substg1.0_3701000D/__properties_version1.0", vec![0; 24]),
        ("__attach_version1.0_#00000001/__substg1.0_3701000D/__substg1.0_10130102", b"<p>It sank.".into()),
    ]);
    check("a.msg", &msg, &["a.msg=I came.", "a.msg/b.txt=Bo left.", "a.msg/2=It sank."]);
    let document = first("a.msg", &msg);
    let fields = ["title", "from", "to", "date"].map(|name| document.field(name).unwrap());
    assert_eq!(fields, ["Tea", "Zoë", "bo@post.test", "2005-03-03"]);
    check_cuts("a.msg", &msg, [5, 600, 5000]);
    check("a.msg", &msg[..8], &["a.msg: not valid as a mail of Outlook: it is cut short"]);
}

#[test]
fn a_body_that_pgp_has_locked_is_refused() {
    let mail = "From: ada@example.org\n\n-----BEGIN PGP MESSAGE-----\n\nhQEMA5x9\n-----END PGP MESSAGE-----\n";
    check("a.eml", mail, &["a.eml: it is encrypted"]);
}
