//! The encoding that a page or a feed declares.

use dom_query::NodeRef;
use encoding_rs::Encoding;

use super::tree::parse;
use crate::encoding::{charset, label_after};

/// How far into a page or feed its encoding may be declared.
pub(crate) const BYTES: usize = 64 << 10;

/// Where the HTML standard wants it, which spares most pages the longer search.
const USUAL_BYTES: usize = 1024;

/// The encoding that a page's `<meta>` or an XML declaration names.
pub(crate) fn encoding(head: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&head[..head.len().min(BYTES)]).to_ascii_lowercase();
    let of_xml = || label_after(head.strip_prefix("<?xml")?.split('>').next()?, "encoding");
    let of_meta = |meta: &NodeRef| match meta.attr("charset") {
        Some(label) => Encoding::for_label_no_replacement(label.as_bytes()),
        None => charset(&meta.attr("content")?),
    };
    // Only a parser tells a declaration from a comment or a script that quotes one.
    let within = |length: usize| {
        let page = parse(Some(&head[..head.floor_char_boundary(length)]).filter(|it| it.contains("charset"))?).ok()?;
        page.select("meta[charset], meta[http-equiv=content-type]").nodes().iter().find_map(of_meta)
    };
    // What could be read as ASCII is not UTF-16, whatever it says.
    Some(of_xml().or_else(|| within(USUAL_BYTES)).or_else(|| within(BYTES))?.output_encoding())
}
