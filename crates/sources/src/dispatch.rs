//! Finds some content's format, and hands it to that format's reader.

use std::io::Cursor;
use std::path::Path;

use crate::containers::mail::{mbox, message, mime, outlook};
use crate::containers::{archive, warc};
use crate::content::{Chooser, Content, Context, Member, Members};
use crate::error::{Cause, InputError, Place, catching};
use crate::format::InputFormat;
use crate::formats::html::{article, declaration};
use crate::formats::office::{conversion, docx, opendocument, pptx, rtf, spreadsheet, xlsx};
use crate::formats::package::Package;
use crate::formats::{conllu, epub, feed, inscript, json, markdown, picture, subtitles, table, text};
use crate::memory::{self, Basket, Harvest, Made};
use crate::record::{Record, Records, only, with_fields};
use crate::stream::{Stream, peek, read_all};
use crate::{limits, sniffing};

/// A package's record holds its file open, so few of them may wait at a time.
const LEAST_PACKAGE_SIZE: usize = 64 << 10;

const OTHER_OFFICE_FILE: Cause =
    Cause::Unsupported { what: "an office file of a rare kind", advice: "save it as DOCX, XLSX, PPTX or PDF" };

pub(crate) fn records(mut content: Content) -> Records {
    let (place, chooser, fields) =
        (content.place.clone(), content.context.chooser, std::mem::take(&mut content.fields));
    let records = catching(|| open(content)).unwrap_or_else(|cause| only(Err(place.error(cause))));
    let records = with_fields(records, fields);
    if chooser != Chooser::Sender {
        return records;
    }
    // Most attached tables hold figures, and no texts.
    let excused = |InputError { place, cause }| match cause {
        Cause::NoField { .. } | Cause::EmptyFolder => place.error(cause.passed_over()),
        cause => place.error(cause),
    };
    Box::new(records.map(move |record| record.map_err(excused)))
}

fn of_members(members: Members) -> Records {
    Box::new(members.flat_map(|member| match member {
        Ok(Member::File(content)) => records(content),
        Ok(Member::Document(record)) => only(Ok(record)),
        Err(error) => only(Err(error)),
    }))
}

/// The format that a signature, a name or the user gives, in that order. Without one the start of the text tells.
fn format_of(content: &Content, head: &[u8]) -> Option<InputFormat> {
    let (context, path) = (&content.context, Path::new(&*content.place.file));
    let asked = context.options.format.filter(|format| context.depth == 0 || !format.is_archive());
    let is_open = InputFormat::is_told_by_content(path) || sniffing::is_xml(path);
    let shown = || is_open.then(|| sniffing::by_start(head)).filter(|&shown| shown != InputFormat::Text);
    sniffing::by_signature(head).or_else(|| match (asked, content.format) {
        (Some(_), _) if context.is_only_kind => asked,
        (Some(_), None) if context.chooser == Chooser::User => shown().or(asked),
        // Many programs give a page or a mail the name of an office file.
        (_, named @ Some(InputFormat::Doc | InputFormat::Msg)) => {
            Some(sniffing::by_start(head)).filter(|it| matches!(it, InputFormat::Html | InputFormat::Eml)).or(named)
        }
        (_, named) => named,
    })
}

fn open(mut content: Content) -> Result<Records, Cause> {
    let head = content.unpack()?;
    let named = format_of(&content, &head);
    let format = named.unwrap_or_else(|| sniffing::by_start(&head));
    let Content { place, format: by_name, mut bytes, seekable, mut encoding, context, .. } = content;
    if format.has_signature() && head.is_empty() {
        return Err(format.malformed("the file is empty; fetch or save it again"));
    } else if format == InputFormat::Zip || format.is_package() {
        let file = match seekable {
            Some(file) => file,
            None => Box::new(Cursor::new(read_all(bytes, "zip file", limits::BINARY)?)),
        };
        return zip(place, Package::open(file, context.meter.clone())?, context);
    }
    context.admit(format)?;
    let whole = |bytes| read_all(bytes, "file", limits::BINARY);
    match format {
        InputFormat::Pdf => return pdf(place, read_all(bytes, "PDF", limits::BINARY)?, context),
        InputFormat::Picture => return Ok(only(Ok(picture::record(place, whole(bytes)?, &context)))),
        InputFormat::Doc | InputFormat::Msg => {
            // They share a signature, so only its name tells what a damaged file was.
            let format = if by_name == Some(InputFormat::Msg) { InputFormat::Msg } else { format };
            return compound(place, whole(bytes)?, format, context);
        }
        InputFormat::Tar => return archive::tar(place, bytes, context.inside()?).map(of_members),
        InputFormat::Warc => return Ok(of_members(warc::members(place, bytes, context.inside()?))),
        InputFormat::Mbox => return Ok(of_members(mbox::members(place, &head, bytes, context))),
        InputFormat::Eml => {
            let (mail, id) = (mime::parse(&whole(bytes)?)?, place.file.to_string());
            return Ok(of_members(message::members(mail, &place, &id, &id, &context)));
        }
        InputFormat::Rtf => {
            let bytes = whole(bytes)?;
            return Ok(only(Ok(Record::parsed(place, bytes.len(), context.options, move |id| {
                rtf::document(id, &bytes)
            }))));
        }
        InputFormat::Html | InputFormat::Feed if encoding.is_none() => {
            let head;
            (head, bytes) = peek(bytes, declaration::BYTES)?;
            encoding = declaration::encoding(&head);
        }
        _ => {}
    }
    let stream = Stream::open(place, bytes, encoding, context.options.clone(), context.is_only_kind)?;
    // UTF-16 shows its format only now.
    let format = named.unwrap_or_else(|| sniffing::by_start(&stream.head));
    context.admit(format)?;
    Ok(match format {
        InputFormat::Jsonl => json::records(stream),
        InputFormat::Csv => table::records(stream),
        InputFormat::Conllu => conllu::records(stream),
        InputFormat::Inscript => inscript::records(stream),
        InputFormat::Markdown => markdown::records(stream),
        InputFormat::Html => article::records(stream),
        InputFormat::Feed => feed::records(stream),
        InputFormat::Subtitles => subtitles::records(stream),
        _ => text::records(stream),
    })
}

#[cfg(feature = "pdf")]
fn pdf(place: Place, bytes: Vec<u8>, context: Context) -> Result<Records, Cause> {
    use crate::formats::pdf::document::document;
    Ok(only(Ok(Record::costly(place, bytes, context.options, |id, bytes, count| {
        Ok(Made { document: document(id, bytes, count)?, is_costly: count.has_scans(), picture: None })
    }))))
}

#[cfg(not(feature = "pdf"))]
fn pdf(_: Place, _: Vec<u8>, _: Context) -> Result<Records, Cause> {
    Err(Cause::Unsupported { what: "a PDF", advice: "build Taleweft with the feature pdf" })
}

/// A zip file is known by the parts that it holds.
fn zip(place: Place, mut package: Package, context: Context) -> Result<Records, Cause> {
    let is_open_document = package.has(opendocument::CONTENT) && package.has(opendocument::MANIFEST);
    let is_open_sheet = is_open_document && opendocument::is_spreadsheet(&mut package)?;
    let parse = if package.has(epub::CONTAINER) {
        epub::document
    } else if docx::BODIES.into_iter().any(|body| package.has(body)) {
        docx::document
    } else if package.has(pptx::PRESENTATION) {
        pptx::document
    } else if is_open_sheet || package.has(xlsx::WORKBOOK) {
        context.admit(InputFormat::Spreadsheet)?;
        let sheets = if is_open_sheet { opendocument::sheets(&mut package)? } else { xlsx::sheets(&mut package)? };
        return spreadsheet::records(&place, sheets, &context);
    } else if is_open_document {
        opendocument::document
    } else if package.has("[Content_Types].xml") {
        return Err(OTHER_OFFICE_FILE);
    } else {
        context.admit(InputFormat::Zip)?;
        return archive::zip(place, package.zip, context.inside()?).map(of_members);
    };
    let size = (package.size.min(limits::TEXT as u64) as usize).max(LEAST_PACKAGE_SIZE);
    Ok(only(Ok(Record::parsed(place, size, context.options, move |id| parse(id, &mut package)))))
}

/// The container of Office before 2007, of Outlook's mails, and of any Office file with a password.
fn compound(place: Place, bytes: Vec<u8>, format: InputFormat, context: Context) -> Result<Records, Cause> {
    let damaged = |error| format.malformed(format!("it is cut short or damaged ({error}); fetch or save it again"));
    let mut file = cfb::CompoundFile::open(Cursor::new(&bytes[..])).map_err(damaged)?;
    if file.exists("EncryptedPackage") || conversion::is_locked(&mut file) {
        Err(Cause::Encrypted)
    } else if file.exists(outlook::PROPERTIES) {
        Ok(of_members(message::members(outlook::parse(&mut file)?, &place, &place.file, &place.file, &context)))
    } else {
        let conversion = conversion::of(&file).ok_or(OTHER_OFFICE_FILE)?;
        if conversion == conversion::WORKBOOK {
            return old_workbook(place, &bytes, context);
        }
        let parse = if conversion == conversion::TEXT { docx::document } else { pptx::document };
        Ok(only(Ok(Record::costly(place, bytes, context.options, move |id, bytes, _| {
            let document = parse(id, &mut conversion::open(conversion::convert(bytes, conversion)?)?)?;
            Ok(Made { document, is_costly: true, picture: None })
        }))))
    }
}

/// What is remembered of a workbook is its conversion, since other options make other documents of that.
fn old_workbook(place: Place, bytes: &[u8], context: Context) -> Result<Records, Cause> {
    let stamp = memory::stamp(bytes);
    let known = context.options.memory.as_ref().and_then(|memory| memory.recall(stamp));
    let is_new = known.is_none();
    let converted = known.map_or_else(|| conversion::convert(bytes, conversion::WORKBOOK), Ok)?;
    let harvest = Harvest { stamp: Some(stamp), extract: is_new.then(|| converted.clone()), picture: None };
    let basket = Basket::new(harvest.into());
    Ok(Box::new(zip(place, conversion::open(converted)?, context)?.map(move |record| {
        let mut record = record?;
        record.basket = Some(basket.clone());
        Ok(record)
    })))
}
