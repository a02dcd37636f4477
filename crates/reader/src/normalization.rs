//! The text as the eye sees it: one plain character for each visible one, with its place in the original.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// A visible character, which may be several code points: a letter with its accents, or an emoji sequence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Letter {
    /// Its first code point. Quotes are straight, and every line break is `\n`.
    pub(crate) plain: char,
    pub(crate) start: u32,
    pub(crate) end: u32,
}

/// The letters of a text, without invisible characters and the underscores around `_italics_`.
pub(crate) fn letters(text: &str) -> Vec<Letter> {
    let (mut letters, mut rest, mut start) = (Vec::with_capacity(text.len()), text, 0);
    while let Some(first) = rest.chars().next() {
        let cluster = match rest.as_bytes() {
            [b' '..=b'~' | b'\n', 0..128, ..] => &rest[..1],
            // A terminal's colour code goes with its invisible first character.
            [0x1b, b'[', code @ ..] => {
                let numbers = code.iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b';').count();
                &rest[..if code.get(numbers) == Some(&b'm') { numbers + 3 } else { 1 }]
            }
            _ => rest.graphemes(true).next().unwrap_or(rest),
        };
        let end = start + if cluster.len() == 1 { 1 } else { cluster.chars().count() as u32 };
        match plain(first) {
            // A paragraph separator is as good as a blank line.
            Some('\u{2029}') => letters.extend([Letter { plain: '\n', start, end }; 2]),
            Some(plain) => letters.push(Letter { plain, start, end }),
            None => {}
        }
        (rest, start) = (&rest[cluster.len()..], end);
    }
    if text.contains('_') {
        drop_italics(&mut letters);
    }
    letters
}

/// A word as a dictionary would spell it: composed, with straight quotes and nothing invisible.
pub(crate) fn spelling(form: &str) -> std::borrow::Cow<'_, str> {
    if form.is_ascii() || form.starts_with(is_emoji) { form.into() } else { form.nfc().filter_map(plain).collect() }
}

pub(crate) fn is_emoji(character: char) -> bool {
    matches!(character, '\u{2600}'..='\u{27bf}' | '\u{2b50}' | '\u{1f000}'..='\u{1faff}')
}

fn plain(character: char) -> Option<char> {
    match character {
        ' '..='~' => Some(character),
        '‘' | '’' | '‛' | '´' | 'ʼ' => Some('\''),
        '“' | '”' | '„' | '‟' => Some('"'),
        '\u{2010}' | '\u{2011}' => Some('-'),
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' => Some('\n'),
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}' => None,
        _ if character.is_control() && !character.is_whitespace() => None,
        _ => Some(character),
    }
}

/// Drops pairs of underscores that open and close a stretch within one paragraph.
fn drop_italics(letters: &mut Vec<Letter>) {
    const DROPPED: char = '\0';
    let mut opening = None;
    for at in 0..letters.len() {
        let before = if at == 0 { '\n' } else { letters[at - 1].plain };
        let after = letters.get(at + 1).map_or('\n', |letter| letter.plain);
        let is_edge = |outside: char, inside: char| !outside.is_alphanumeric() && !inside.is_whitespace();
        match (letters[at].plain, opening) {
            ('\n', _) if before == '\n' => opening = None,
            ('_', _) if before == '_' || after == '_' => {}
            ('_', Some(opened)) if is_edge(after, before) => {
                for dropped in [opened, at] {
                    letters[dropped].plain = DROPPED;
                }
                opening = None;
            }
            ('_', _) if is_edge(before, after) => opening = Some(at),
            _ => {}
        }
    }
    letters.retain(|letter| letter.plain != DROPPED);
}
