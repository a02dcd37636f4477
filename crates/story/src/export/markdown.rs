//! A story as CommonMark.

use super::Outline;
use super::markup::{caption, paragraphs, see_also};
use crate::{Passage, Step};

pub(super) fn write(outline: &Outline) -> String {
    let story = outline.story;
    let mut blocks = vec![format!("# {}", escape(&story.title)), format!("*{}*", story.summary())];
    blocks.extend(story.notice.as_deref().map(escape));
    for (number, step) in outline.numbered() {
        if number == outline.main + 1 {
            blocks.extend(["---".into(), "**Side paths**".into()]);
        }
        blocks.push(format!("## {number}. {}", escape(&step.heading(number))));
        blocks.extend(contents(step));
        let choices = outline.choices(number, step).map(|(to, words)| format!("- {} → {to}", escape(&words)));
        let links = step.links.iter().map(|link| format!("- {}", escape(&see_also(link))));
        blocks.push(choices.chain(links).collect::<Vec<_>>().join("\n"));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn contents(step: &Step) -> Vec<String> {
    let setting = Some(step.setting()).filter(|setting| !setting.trim().is_empty());
    let asides = setting.into_iter().chain(step.leg.map(|leg| leg.in_words()));
    let mut blocks: Vec<String> = asides.map(|aside| format!("*{}*", escape(&aside))).collect();
    if let Some(picture) = &step.picture {
        let alt = escape(&picture.alt);
        blocks.push(picture.data.as_ref().map_or_else(|| alt.clone(), |data| format!("![{alt}]({data})")));
        blocks.push(escape(&caption(picture)));
    }
    blocks.extend(paragraphs(&step.text).iter().map(|paragraph| escape(paragraph)));
    blocks.extend(step.passages.iter().map(quotation));
    blocks
}

fn quotation(passage: &Passage) -> String {
    let credit = match passage.credit.address() {
        Some(address) => {
            let address = address.replace('\\', "%5C").replace('<', "%3C").replace('>', "%3E");
            format!("[{}](<{address}>)", escape(&passage.credit_line()))
        }
        None => escape(&passage.full_credit()),
    };
    let quoted: String = paragraphs(passage.shown()).iter().map(|text| format!("> {}\n>\n", escape(text))).collect();
    format!("{quoted}> — {credit}")
}

/// Text on one line, with a backslash before whatever could start markup.
fn escape(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let mut escaped = String::with_capacity(text.len());
    for character in text.trim().chars() {
        let starts_list = match character {
            '-' | '+' | '=' => escaped.is_empty(),
            '.' | ')' => escaped.bytes().all(|byte| byte.is_ascii_digit()),
            _ => false,
        };
        if starts_list || "\\`*_[]<>&#|~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
