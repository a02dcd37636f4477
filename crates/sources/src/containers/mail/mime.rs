//! A mail as it is sent (RFC 5322 and MIME), through `mail-parser`.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Addr, Address, Encoding, Message, MessageParser, MessagePart, MimeHeaders};
use memchr::memmem;

use super::message::{Attachment, Body, Mail};
use crate::encoding::Decoder;
use crate::error::Cause;
use crate::format::InputFormat::Eml;
use crate::limits;

/// Headers that no memo has, which also starts with `From:` and `To:`.
const TRANSPORT_HEADERS: [&str; 5] = ["message-id", "received", "mime-version", "return-path", "delivered-to"];

/// The name of the header that a line starts.
pub(super) fn header_name(line: &[u8]) -> Option<String> {
    let name = &line[..line.iter().position(|&byte| byte == b':')?];
    (!name.is_empty() && name.iter().all(u8::is_ascii_graphic)).then(|| String::from_utf8_lossy(name).to_lowercase())
}

pub(crate) fn is_start(head: &[u8]) -> bool {
    let lines = head.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b" ") && !line.starts_with(b"\t"));
    lines.map_while(header_name).any(|name| TRANSPORT_HEADERS.contains(&&*name))
}

pub(crate) fn parse(file: &[u8]) -> Result<Mail, Cause> {
    // Windows's programs save a mail with a byte order mark, and some as UTF-16.
    let marked = encoding_rs::Encoding::for_bom(file).map(|_| UTF_8.decode(file).0);
    let mut bytes = Cow::from(marked.as_ref().map_or(file, |text| text.as_bytes()).trim_ascii_start());
    if !bytes.contains(&b'\n') {
        bytes.to_mut().iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let bytes = &*bytes;
    let types = bytes.split(|&byte| byte == b'\n').filter_map(|line| line.get(..13));
    if types.filter(|start| start.eq_ignore_ascii_case(b"content-type:")).count() > limits::MAIL_PARTS {
        return Err(Cause::TooMany { what: "parts", limit: limits::MAIL_PARTS });
    }
    let has_headers = |mail: &Message| {
        mail.from().is_some() || mail.to().is_some() || mail.subject().is_some() || mail.date().is_some()
    };
    let message = MessageParser::default().parse(bytes).filter(has_headers);
    let message = message.ok_or_else(|| Eml.malformed("it has no headers, such as From or Subject"))?;
    let kind = message.content_type();
    let is_enveloped = kind.and_then(|kind| kind.attribute("smime-type")).is_some_and(|it| it.contains("enveloped"));
    if message.is_content_type("multipart", "encrypted") || is_enveloped {
        return Err(Cause::Encrypted);
    }
    let last_boundary = kind.and_then(|kind| kind.attribute("boundary")).map(|boundary| format!("--{boundary}--"));

    let mut bodies: Vec<Body> = message.text_bodies().filter_map(|part| body(part, bytes)).collect();
    if bodies.is_empty() {
        bodies.extend(message.html_bodies().filter_map(|part| body(part, bytes)));
    }
    let sender = message.from().or(message.sender());
    let author = sender.and_then(Address::first).and_then(|first| first.name().or(first.address()));
    Ok(Mail {
        subject: message.subject().unwrap_or_default().into(),
        author: author.unwrap_or_default().into(),
        from: listed(sender),
        to: listed(message.to()),
        cc: listed(message.cc()),
        bcc: listed(message.bcc()),
        date: message.date().filter(|date| date.is_valid()).map(|date| date.to_rfc3339()).unwrap_or_default(),
        message_id: message.message_id().unwrap_or_default().into(),
        answers: !message.in_reply_to().is_empty(),
        bodies,
        attachments: message.attachments().filter_map(|part| attachment(part, bytes)).collect(),
        fault: last_boundary.filter(|last| memmem::rfind(bytes, last.as_bytes()).is_none()).map(|_| Eml.cut_short()),
    })
}

/// `Ada Orwin <ada@post.test>`, or as much of that as is known.
pub(super) fn mailbox(name: &str, address: &str) -> String {
    if name.is_empty() || address.is_empty() || name == address {
        name.max(address).into()
    } else {
        format!("{name} <{address}>")
    }
}

fn listed(addresses: Option<&Address>) -> String {
    let one = |it: &Addr| mailbox(it.name().unwrap_or_default(), it.address().unwrap_or_default());
    addresses.into_iter().flat_map(Address::iter).map(one).collect::<Vec<_>>().join("; ")
}

/// The bytes of a text that names no charset. The library would take them for UTF-8.
fn undeclared(part: &MessagePart, mail: &[u8]) -> Option<Vec<u8>> {
    let declared = part.content_type().and_then(|kind| kind.attribute("charset"));
    let is_vague = declared.is_none_or(|charset| charset.eq_ignore_ascii_case("us-ascii"));
    let raw = mail.get(part.offset_body as usize..part.offset_end as usize).filter(|_| part.is_text() && is_vague)?;
    match part.encoding {
        Encoding::None => Some(raw.into()),
        Encoding::QuotedPrintable => quoted_printable_decode(raw),
        Encoding::Base64 => base64_decode(raw),
    }
}

fn body(part: &MessagePart, mail: &[u8]) -> Option<Body> {
    let text = match undeclared(part, mail) {
        Some(bytes) => Decoder::default().decode(&bytes),
        None => part.text_contents().filter(|_| part.is_text())?.into(),
    };
    let has = |name, value: &str| {
        part.content_type().and_then(|it| it.attribute(name)).is_some_and(|it| it.eq_ignore_ascii_case(value))
    };
    Some(match text {
        _ if text.trim().is_empty() => return None,
        _ if part.is_text_html() => Body::Html(text),
        _ if has("format", "flowed") => Body::Plain(unflowed(&text, has("delsp", "yes"))),
        _ => Body::Plain(text),
    })
}

/// Joins the lines that the sender's program broke (RFC 3676). Quoted ones stay as they are.
fn unflowed(text: &str, deletes_space: bool) -> String {
    let mut joined = String::new();
    for line in text.lines() {
        match line.strip_suffix(' ').filter(|_| line != "-- " && !line.starts_with('>')) {
            Some(stem) => joined += if deletes_space { stem } else { line },
            None => joined.extend([line, "\n"]),
        }
    }
    joined
}

/// Logos within the text and cryptographic signatures are no attachments.
fn attachment(part: &MessagePart, mail: &[u8]) -> Option<(String, Attachment)> {
    let kind = part.content_type().map(|kind| format!("{}/{}", kind.ctype(), kind.subtype().unwrap_or_default()));
    let media_type = if part.is_message() { "message/rfc822".into() } else { kind.unwrap_or("text/plain".into()) };
    let is_attached = part.content_disposition().is_some_and(|disposition| disposition.is_attachment());
    if media_type.ends_with("-signature")
        || media_type.starts_with("image/") && part.content_id().is_some() && !is_attached
    {
        return None;
    }
    let (bytes, encoding) = match undeclared(part, mail) {
        Some(bytes) => (bytes, None),
        None => (part.contents().into(), part.is_text().then_some(UTF_8)),
    };
    Some((part.attachment_name().unwrap_or_default().into(), Attachment::File { bytes, media_type, encoding }))
}
