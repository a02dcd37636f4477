//! Web archives: the pages that were fetched with success, and Common Crawl's extracted texts.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read};

use crate::content::{Chooser, Content, Context, Member, Members};
use crate::error::{Cause, InputError, Place};
use crate::fields::{CAPTURED, is_date, present};
use crate::format::InputFormat;
use crate::limits;
use crate::stream::read_all;

/// The longest head of a record, or of the response in it.
const HEAD_BYTES: u64 = 256 << 10;

/// A head's values, by their names in lower case.
type Headers = HashMap<String, String>;

pub(crate) fn members(place: Place, bytes: Box<dyn Read + Send>, context: Context) -> Members {
    let mut bytes = Some(BufReader::new(bytes));
    Box::new(std::iter::from_fn(move || {
        next_page(bytes.as_mut()?, &context).unwrap_or_else(|cause| {
            bytes = None;
            Some(Err(place.error(cause)))
        })
    }))
}

fn next_page(bytes: &mut impl BufRead, context: &Context) -> Result<Option<Result<Member, InputError>>, Cause> {
    let cut_short = || InputFormat::Warc.cut_short();
    while let Some((version, headers)) = head(bytes)? {
        if !version.starts_with("WARC/") {
            return Err(InputFormat::Warc.malformed("a record does not start with WARC/"));
        }
        let length = headers.get("content-length").and_then(|length| length.parse().ok()).ok_or_else(cut_short)?;
        let mut block = bytes.take(length);
        let url = value(&headers, "warc-target-uri").trim_matches(['<', '>']);
        let page = page(url, &headers, &mut block, context).transpose();
        io::copy(&mut block, &mut io::sink())?;
        if block.limit() > 0 {
            return Err(cut_short());
        }
        if let Some(page) = page {
            return Ok(Some(page.map(Member::File).map_err(|cause| Place::new(url).error(cause))));
        }
    }
    Ok(None)
}

fn value<'a>(headers: &'a Headers, name: &str) -> &'a str {
    headers.get(name).map_or("", String::as_str)
}

/// The next first line and its headers. WARC and HTTP share this form.
fn head(bytes: &mut impl BufRead) -> io::Result<Option<(String, Headers)>> {
    let (mut first, mut headers) = (None, Headers::new());
    for line in bytes.take(HEAD_BYTES).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).trim().to_owned();
        match line.split_once(':') {
            _ if first.is_none() => first = Some(line).filter(|line| !line.is_empty()),
            Some((name, value)) => _ = headers.insert(name.to_lowercase(), value.trim().into()),
            None if line.is_empty() => break,
            None => {}
        }
    }
    Ok(first.map(|first| (first, headers)))
}

/// The record's page, unless it is a request, a redirect, a picture, a script or the crawler's own log.
fn page(url: &str, record: &Headers, block: &mut impl BufRead, context: &Context) -> Result<Option<Content>, Cause> {
    let response = match value(record, "warc-type") {
        _ if !url.starts_with("http") || url.ends_with("/robots.txt") => return Ok(None),
        "resource" | "conversion" => None,
        "response" => match head(block)? {
            Some((status, headers)) if status.split(' ').nth(1) == Some("200") => Some(headers),
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    let headers = response.as_ref().unwrap_or(record);
    let content_type = value(headers, "content-type");
    // Extracted text keeps the address of the page or PDF that it came from.
    let is_extracted = value(record, "warc-type") == "conversion" && content_type.starts_with("text/plain");
    let format =
        if is_extracted { Some(InputFormat::Text) } else { InputFormat::of_served(url, content_type).unwrap_or(None) };
    if !format.is_some_and(InputFormat::is_prose) {
        return Ok(None);
    }
    if !matches!(value(headers, "content-encoding"), "" | "identity" | "gzip" | "x-gzip" | "zstd") {
        return Err(Cause::Unsupported { what: "packed with Brotli or deflate", advice: "archive it with gzip" });
    }
    let body = read_all(block, "response", limits::DOWNLOAD)?;
    let is_chunked = value(headers, "transfer-encoding").eq_ignore_ascii_case("chunked");
    // Some crawlers join the chunks and leave the header.
    let body = is_chunked.then(|| joined_chunks(&body)).flatten().unwrap_or(body);
    let mut page = Content::served(url, content_type, body, Context { chooser: Chooser::Web, ..context.clone() })?;
    page.fields.extend(present([(CAPTURED, Some(value(record, "warc-date")).filter(|date| is_date(date)))]));
    Ok(Some(Content { format, ..page }))
}

fn joined_chunks(mut chunks: &[u8]) -> Option<Vec<u8>> {
    let mut body = Vec::new();
    loop {
        let httparse::Status::Complete((start, size)) = httparse::parse_chunk_size(chunks).ok()? else { return None };
        let (chunk, rest) = chunks[start..].split_at_checked(size.try_into().ok()?)?;
        if size == 0 {
            return Some(body);
        }
        body.extend(chunk);
        chunks = rest.strip_prefix(b"\r\n")?;
    }
}
