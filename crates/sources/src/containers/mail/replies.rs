//! What a reply quotes of earlier mails, which would otherwise be counted once for each answer.

use crate::formats::html::tree;

/// The elements in which mail programs put the mail that is answered.
const QUOTED_HTML: &str = "blockquote[type=cite], .gmail_quote blockquote, blockquote.gmail_quote, .yahoo_quoted";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    Reply,
    /// What is forwarded may be the only copy, so it stays.
    Forward,
    /// A quotation stays unless a line says who wrote it.
    Unknown,
}

impl Quoting {
    pub fn of(subject: &str, answers: bool) -> Self {
        // A mailing list puts its name first.
        let subject = subject.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(subject, |(_, rest)| rest);
        match subject.split_once(':').map(|(prefix, _)| prefix.trim().to_lowercase()).as_deref() {
            Some("fw" | "fwd") => Self::Forward,
            Some("re") => Self::Reply,
            _ if answers => Self::Reply,
            _ => Self::Unknown,
        }
    }

    /// Takes the quoted elements out of a page, and gives their texts.
    pub fn take_from(self, page: &dom_query::Document) -> Vec<String> {
        let mut texts = Vec::new();
        // The innermost go first, so that none is given twice.
        for &node in page.select(QUOTED_HTML).nodes().iter().rev().filter(|_| self == Self::Reply) {
            texts.push(tree::text_of(node));
            node.remove_from_parent();
        }
        texts.reverse();
        texts
    }

    /// The sender's own text, and the rest: quoted lines, the lines that introduce them, and any whole mail below.
    pub fn split(self, text: &str) -> (String, String) {
        let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
        let (mut own, mut quoted) = (Vec::new(), Vec::<&str>::new());
        let (mut at, mut drops_quotes) = (0, self == Self::Reply);
        while at < lines.len() {
            let (line, rest) = (lines[at], &lines[at..]);
            if self == Self::Forward || line.to_lowercase().contains("forwarded message") {
                own.extend(rest);
                break;
            } else if self == Self::Reply && starts_earlier_mail(rest) {
                quoted.extend(rest);
                break;
            }
            let introduction = introduction(rest).filter(|&length| {
                let next = rest[length..].iter().find(|line| !line.trim().is_empty());
                next.map_or(self == Self::Reply, |next| next.starts_with('>'))
            });
            drops_quotes |= introduction.is_some();
            let length = introduction.or((drops_quotes && line.starts_with('>')).then_some(1));
            quoted.extend(&rest[..length.unwrap_or(0)]);
            // A blank line keeps apart the answers to two quotations.
            own.push(if length.is_some() { "" } else { line });
            at += length.unwrap_or(1);
        }
        own.dedup_by(|line, before| line.trim().is_empty() && before.trim().is_empty());
        (own.join("\n").trim().into(), quoted.join("\n").trim().into())
    }
}

/// The number of lines of "On 3 March, Ada wrote:", if these start so.
fn introduction(lines: &[&str]) -> Option<usize> {
    let ends = |line: &&str| ["wrote:", "writes:"].iter().any(|verb| line.trim_end().ends_with(verb));
    let is_wrapped = lines[0].starts_with("On ") && lines[0].contains(|sign: char| sign.is_ascii_digit());
    lines.iter().take(if is_wrapped { 2 } else { 1 }).position(ends).map(|last| last + 1)
}

/// Outlook and its like do not mark each line, but put the whole mail below a rule or its headers.
fn starts_earlier_mail(lines: &[&str]) -> bool {
    let first = lines[0].trim();
    let is_rule = first.len() > 9 && first.bytes().all(|byte| b"_-".contains(&byte));
    let mut filled =
        lines.iter().take(12).map(|line| line.trim_start_matches([' ', '*'])).filter(|line| !line.is_empty());
    let has_headers = !first.is_empty()
        && filled.nth(usize::from(is_rule)).is_some_and(|line| line.starts_with("From:"))
        && filled.take(3).any(|line| line.starts_with("Sent:") || line.starts_with("Date:"));
    has_headers || first.starts_with("--") && first.trim_matches(['-', ' ']).eq_ignore_ascii_case("original message")
}
