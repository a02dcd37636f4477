//! A mail as Outlook saves it ([MS-OXMSG]): a compound file with a stream for each property.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use cfb::CompoundFile;
use encoding_rs::UTF_16LE;
use mail_parser::{DateTime, MessageParser};

use super::message::{Attachment, Body, Mail};
use super::mime::mailbox;
use crate::encoding::Decoder;
use crate::error::Cause;
use crate::limits;

/// The stream of the properties whose values have a fixed size.
pub(crate) const PROPERTIES: &str = "__properties_version1.0";

// The ids of properties, from [MS-OXPROPS].
const SUBJECT: u16 = 0x0037;
const SUBMIT_TIME: u16 = 0x0039;
const TRANSPORT_HEADERS: u16 = 0x007d;
const RECIPIENT_TYPE: u16 = 0x0c15;
const SENDER_NAME: u16 = 0x0c1a;
const SENDER_ADDRESSES: [u16; 2] = [0x5d01, 0x0c1f];
const DELIVERY_TIME: u16 = 0x0e06;
const PLAIN_BODY: u16 = 0x1000;
const RTF_BODY: u16 = 0x1009;
const HTML_BODY: u16 = 0x1013;
const MESSAGE_ID: u16 = 0x1035;
const IN_REPLY_TO: u16 = 0x1042;
const DISPLAY_NAME: u16 = 0x3001;
const ADDRESSES: [u16; 2] = [0x39fe, 0x3003];
const ATTACHED_DATA: u16 = 0x3701;
const FILE_NAMES: [u16; 2] = [0x3707, 0x3704];
const MEDIA_TYPE: u16 = 0x370e;
const ATTACHMENT_FLAGS: u16 = 0x3714;

/// The flag of a picture that stands within the text.
const RENDERED_IN_BODY: u64 = 4;

/// The seconds from 1601, where Windows counts from, to 1970.
const WINDOWS_EPOCH: i64 = 11_644_473_600;

struct Reader<'a, 'b> {
    file: &'a mut CompoundFile<Cursor<&'b [u8]>>,
    /// The bytes that may still be read. Streams could share theirs.
    room: u64,
}

pub(crate) fn parse(file: &mut CompoundFile<Cursor<&[u8]>>) -> Result<Mail, Cause> {
    Reader { file, room: limits::BINARY as u64 }.mail(Path::new("/"), 0)
}

fn stream(storage: &Path, id: u16, kind: u16) -> PathBuf {
    storage.join(format!("__substg1.0_{id:04X}{kind:04X}"))
}

impl Reader<'_, '_> {
    fn mail(&mut self, at: &Path, depth: usize) -> Result<Mail, Cause> {
        let (name, address) = (self.text(at, &[SENDER_NAME])?, self.address(at, &SENDER_ADDRESSES)?);
        let mut recipients = [const { Vec::new() }; 3];
        for storage in self.storages(at, "__recip_version1.0_")? {
            let recipient = mailbox(&self.text(&storage, &[DISPLAY_NAME])?, &self.address(&storage, &ADDRESSES)?);
            recipients[(self.number(&storage, 8, RECIPIENT_TYPE)?.unwrap_or(1) as usize & 3).max(1) - 1]
                .push(recipient);
        }
        let [to, cc, bcc] = recipients.map(|recipients| recipients.join("; "));
        let mut mail = Mail {
            subject: self.text(at, &[SUBJECT])?,
            from: mailbox(&name, &address),
            author: if name.is_empty() { address } else { name },
            date: self.date(at, if depth == 0 { 32 } else { 24 })?,
            message_id: self.text(at, &[MESSAGE_ID])?.trim_matches(['<', '>']).into(),
            answers: !self.text(at, &[IN_REPLY_TO])?.is_empty(),
            to,
            cc,
            bcc,
            ..Mail::default()
        };
        let (plain, html) = (self.text(at, &[PLAIN_BODY])?, self.text(at, &[HTML_BODY])?);
        if plain.trim().is_empty() && html.is_empty() && self.file.exists(stream(at, RTF_BODY, 0x0102)) {
            mail.fault =
                Some(Cause::Unsupported { what: "a mail whose text is only in packed RTF", advice: "save it as EML" });
        }
        mail.bodies.push(if plain.trim().is_empty() { Body::Html(html) } else { Body::Plain(plain) });
        for storage in self.storages(at, "__attach_version1.0_")? {
            let (name, embedded) = (self.text(&storage, &FILE_NAMES)?, stream(&storage, ATTACHED_DATA, 0x000d));
            if self.file.exists(embedded.join(PROPERTIES)) && depth <= limits::ARCHIVE_DEPTH {
                mail.attachments.push((name, Attachment::Mail(self.mail(&embedded, depth + 1)?.into())));
            } else if self.number(&storage, 8, ATTACHMENT_FLAGS)?.unwrap_or(0) & RENDERED_IN_BODY == 0 {
                let bytes = self.bytes(&stream(&storage, ATTACHED_DATA, 0x0102))?.unwrap_or_default();
                let media_type = self.text(&storage, &[MEDIA_TYPE])?;
                mail.attachments.push((name, Attachment::File { bytes, media_type, encoding: None }));
            }
        }
        Ok(mail)
    }

    /// The headers have the sender's own day, and the properties only that in Greenwich.
    fn date(&mut self, at: &Path, header: usize) -> Result<String, Cause> {
        let headers = self.text(at, &[TRANSPORT_HEADERS])?;
        let sent = MessageParser::default().parse_headers(&headers).and_then(|headers| headers.date().copied());
        let ticks = self.number(at, header, SUBMIT_TIME)?.or(self.number(at, header, DELIVERY_TIME)?);
        let stored = ticks.map(|ticks| DateTime::from_timestamp((ticks / 10_000_000) as i64 - WINDOWS_EPOCH));
        Ok(sent.or(stored).filter(DateTime::is_valid).map(|date| date.to_rfc3339()).unwrap_or_default())
    }

    fn storages(&self, at: &Path, start: &str) -> Result<Vec<PathBuf>, Cause> {
        let entries = self.file.read_storage(at)?.filter(|entry| entry.name().starts_with(start));
        Ok(entries.take(limits::ENTRIES).map(|entry| entry.path().into()).collect())
    }

    fn bytes(&mut self, path: &Path) -> Result<Option<Vec<u8>>, Cause> {
        let Ok(mut stream) = self.file.open_stream(path) else { return Ok(None) };
        self.room =
            self.room.checked_sub(stream.len()).ok_or(Cause::TooLarge { what: "mail", limit: limits::BINARY })?;
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// The first of these properties that is there: in UTF-16, in a code page, or as bytes.
    fn text(&mut self, at: &Path, ids: &[u16]) -> Result<String, Cause> {
        for (id, kind) in ids.iter().flat_map(|&id| [0x001f, 0x001e, 0x0102].map(|kind| (id, kind))) {
            if let Some(bytes) = self.bytes(&stream(at, id, kind))?.filter(|bytes| !bytes.is_empty()) {
                let text =
                    if kind == 0x001f { UTF_16LE.decode(&bytes).0.into() } else { Decoder::default().decode(&bytes) };
                return Ok(text.trim_end_matches('\0').into());
            }
        }
        Ok(String::new())
    }

    /// Exchange's own addresses mean nothing outside it.
    fn address(&mut self, at: &Path, ids: &[u16]) -> Result<String, Cause> {
        Ok(Some(self.text(at, ids)?).filter(|address| address.contains('@')).unwrap_or_default())
    }

    /// After the header each property has a type, an id, four bytes of flags and eight of value.
    fn number(&mut self, at: &Path, header: usize, id: u16) -> Result<Option<u64>, Cause> {
        let table = self.bytes(&at.join(PROPERTIES))?.unwrap_or_default();
        let row = table
            .get(header..)
            .unwrap_or_default()
            .as_chunks::<16>()
            .0
            .iter()
            .find(|row| row[2..4] == id.to_le_bytes());
        Ok(row.map(|row| (u128::from_le_bytes(*row) >> 64) as u64))
    }
}
