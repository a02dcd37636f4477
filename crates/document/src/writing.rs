//! Users' text in the forms that outputs need.

/// A text with each run of white space as one space, and none at either end.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A text as the content of an XML element. Control characters become spaces, since XML cannot write most of them.
pub fn escape_xml(text: &str) -> String {
    let allowed = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
