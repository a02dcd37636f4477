//! The properties of an XMP packet, which stands as plain XML in a file of any format.

use std::ops::Range;

use memchr::memmem;
use quick_xml::Reader;
use quick_xml::events::Event;

/// A longer packet is read as far as this.
const LONGEST: usize = 4 << 20;

/// Where a file's first packet lies.
pub(crate) fn packet(file: &[u8]) -> Option<Range<usize>> {
    const END: &[u8] = b"</rdf:RDF>";
    let start = memmem::find(file, b"<rdf:RDF")?;
    Some(start..start + memmem::find(&file[start..], END)? + END.len())
}

/// Each value, in order, with its path of names without their prefixes: `description`, `LocationShown/City`.
pub(crate) fn properties(packet: &[u8]) -> Vec<(String, String)> {
    let xml = String::from_utf8_lossy(&packet[..packet.len().min(LONGEST)]);
    let (mut reader, mut path, mut text, mut found) = (Reader::from_str(&xml), Vec::new(), String::new(), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    let mut add = |path: &[String], value: &str| {
        let names = path.iter().filter_map(|name| name.split_once(':')).filter(|(prefix, _)| *prefix != "rdf");
        if !value.trim().is_empty() {
            found.push((names.map(|(_, name)| name).collect::<Vec<_>>().join("/"), value.into()));
        }
    };
    loop {
        match reader.read_event() {
            Ok(Event::Start(element)) if path.len() < 16 => {
                path.push(element.name().as_ref().to_owned());
                for attribute in element.attributes().with_checks(false).flatten() {
                    path.push(attribute.key.as_ref().to_owned());
                    if !["xml", "rdf:"].iter().any(|own| attribute.key.as_ref().starts_with(own)) {
                        add(&path, &html_escape::decode_html_entities(&attribute.value));
                    }
                    path.pop();
                }
                text.clear();
            }
            Ok(Event::End(_)) => {
                add(&path, &std::mem::take(&mut text));
                path.pop();
            }
            Ok(Event::Text(part)) => text.push_str(&part),
            Ok(Event::CData(part)) => text.push_str(&part),
            Ok(Event::GeneralRef(name)) => text.push_str(&html_escape::decode_html_entities(&format!("&{};", &*name))),
            Ok(Event::Eof | Event::Start(_)) | Err(_) => return found,
            Ok(_) => {}
        }
    }
}
