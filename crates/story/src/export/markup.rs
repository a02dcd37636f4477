//! A step as HTML in which users' words stay text.

use std::fmt::Write;

use crate::{Link, Passage, Picture, Step};

/// Text for an HTML element or a quoted attribute, on one line.
///
/// It also hides what Twine's story formats would take for their own markup, so that Twee can share the HTML.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut last = ' ';
    for character in text.chars() {
        match character {
            _ if character.is_control() => escaped.push(' '),
            ',' | ';' | '!' | '?' | '%' => escaped.push(character),
            '.' | '-' | '/' if last != character => escaped.push(character),
            _ if character.is_ascii_punctuation() => _ = write!(escaped, "&#{};", u32::from(character)),
            _ => escaped.push(character),
        }
        last = character;
    }
    escaped
}

/// A text's paragraphs, each on one line.
pub(super) fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty()).map(|lines| lines.join(" ")).collect()
}

/// A picture's caption and credit, in one line.
pub(super) fn caption(picture: &Picture) -> String {
    match (picture.caption.as_str(), picture.credit.as_str()) {
        (only, "") | ("", only) => only.into(),
        (caption, credit) => format!("{caption} ({credit})"),
    }
}

/// An export holds one story, so it can only name the others.
pub(super) fn see_also(link: &Link) -> String {
    format!("See also: {}", link.label)
}

/// A step's way there, picture, words and links to other stories.
pub(super) fn body(step: &Step) -> String {
    let leg = step.leg.map(|leg| format!("<p class=\"leg\">{}</p>", leg.in_words()));
    let links = step.links.iter().map(|link| format!("<p class=\"link\">{}</p>", escape(&see_also(link))));
    let opening = leg.into_iter().chain(step.picture.as_ref().map(figure)).chain([prose(&step.text)]);
    opening.chain(step.passages.iter().map(quotation)).chain(links).collect()
}

fn prose(text: &str) -> String {
    paragraphs(text).iter().map(|paragraph| format!("<p>{}</p>", escape(paragraph))).collect()
}

fn figure(picture: &Picture) -> String {
    let alt = escape(&picture.alt);
    let image = match &picture.data {
        Some(data) => format!("<img src=\"{data}\" alt=\"{alt}\" style=\"max-width:100%\">"),
        None => format!("<p>{alt}</p>"),
    };
    format!("<figure>{image}<figcaption>{}</figcaption></figure>", escape(&caption(picture)))
}

fn quotation(passage: &Passage) -> String {
    let mut credit = escape(&passage.credit_line());
    if let Some(address) = passage.credit.address() {
        credit = format!("<a href=\"{}\" rel=\"noreferrer\">{credit}</a>", escape(address));
    }
    format!("<blockquote>{}</blockquote><p class=\"credit\"><cite>{credit}</cite></p>", prose(passage.shown()))
}
