//! A light pass over PDF syntax (ISO 32000, 7.2), to bound what `lopdf` is asked to parse.
//!
//! The library takes over a hundred bytes for each value, and a value may be written in one.

use lopdf::Object;

use crate::Cause;

/// The most memory for one object: a million values.
const LARGEST_OBJECT: usize = 128 << 20;

/// The most bytes of a drawing that are parsed at once.
const PIECE: usize = 1 << 20;

enum Token<'a> {
    Value,
    Open,
    Close,
    /// An operator, or the `R` of a reference.
    Word(&'a [u8]),
}

struct Tokens<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Tokens<'_> {
    fn skip(&mut self, belongs: impl Fn(u8) -> bool) {
        self.at += self.bytes[self.at..].iter().take_while(|&&byte| belongs(byte)).count();
    }

    fn take_prefix(&mut self, prefix: &[u8]) -> bool {
        let is_there = self.bytes[self.at..].starts_with(prefix);
        self.at += if is_there { prefix.len() } else { 0 };
        is_there
    }

    fn skip_string(&mut self) {
        let (mut depth, mut is_escaped) = (1, false);
        while let Some(&byte) = self.bytes.get(self.at).filter(|_| depth > 0) {
            depth += if is_escaped { 0 } else { i32::from(byte == b'(') - i32::from(byte == b')') };
            (is_escaped, self.at) = (!is_escaped && byte == b'\\', self.at + 1);
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip(is_space);
        while self.take_prefix(b"%") {
            self.skip(|byte| !matches!(byte, b'\n' | b'\r'));
            self.skip(is_space);
        }
        if self.take_prefix(b"[") || self.take_prefix(b"<<") {
            return Some(Token::Open);
        } else if self.take_prefix(b"]") || self.take_prefix(b">>") {
            return Some(Token::Close);
        } else if [&b"null"[..], b"true", b"false"].into_iter().any(|word| self.take_prefix(word)) {
            return Some(Token::Value);
        }
        let (start, first) = (self.at, *self.bytes.get(self.at)?);
        self.at += 1;
        match first {
            b'(' => self.skip_string(),
            b'<' => {
                self.skip(|byte| byte != b'>');
                self.take_prefix(b">");
            }
            b'/' => self.skip(|byte| !is_space(byte) && !b"()<>[]{}/%".contains(&byte)),
            b'0'..=b'9' | b'+' | b'-' | b'.' => {
                self.skip(|byte| byte.is_ascii_digit());
                if first != b'.' && self.take_prefix(b".") {
                    self.skip(|byte| byte.is_ascii_digit());
                }
            }
            b'R' => return Some(Token::Word(b"R")),
            _ => {
                self.skip(|byte| byte.is_ascii_alphabetic() || byte == b'*');
                return Some(Token::Word(&self.bytes[start..self.at]));
            }
        }
        Some(Token::Value)
    }
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0
}

/// About how much memory the object that starts here takes once it is parsed, unless that is too much for one.
pub(super) fn memory_of(bytes: &[u8]) -> Option<usize> {
    let (mut tokens, mut values, mut depth) = (Tokens { bytes, at: 0 }, 1_usize, 0);
    loop {
        match tokens.next() {
            // A list has room for four values at least.
            Some(Token::Open) => (values, depth) = (values + 4, depth + 1),
            Some(Token::Close) => depth -= 1,
            Some(Token::Value) => values += 1,
            Some(Token::Word(b"R")) => values = values.saturating_sub(1),
            Some(Token::Word(_)) | None => depth = 0,
        }
        let memory = Some(values * size_of::<Object>() + tokens.at).filter(|&memory| memory <= LARGEST_OBJECT);
        if depth <= 0 || memory.is_none() {
            return memory;
        }
    }
}

/// A drawing, cut after operators into pieces of a bounded size. A long drawing loses the pictures that stand in it.
pub(super) fn pieces(drawing: &[u8]) -> Result<Vec<&[u8]>, Cause> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, 0);
    let mut tokens = Tokens { bytes: drawing, at: 0 };
    while drawing.len() - start > PIECE {
        let token = tokens.next();
        if tokens.at - start > PIECE {
            if tokens.at - end > PIECE {
                return Err(Cause::TooIntricate);
            }
            pieces.push(&drawing[start..end]);
            start = end;
        }
        match token {
            Some(Token::Word(b"ID")) => {
                let is_end = |four: &[u8]| is_space(four[0]) && &four[1..3] == b"EI" && is_space(four[3]);
                let length = drawing[tokens.at..].windows(4).position(is_end);
                pieces.push(&drawing[start..end]);
                tokens.at = length.map_or(drawing.len(), |length| tokens.at + length + 4);
                (start, end) = (tokens.at, tokens.at);
            }
            Some(Token::Word(word)) if word != b"BI" && drawing.get(tokens.at).copied().is_none_or(is_space) => {
                end = tokens.at;
            }
            _ => {}
        }
    }
    pieces.push(&drawing[start..]);
    Ok(pieces)
}
