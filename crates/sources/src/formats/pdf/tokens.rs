//! PDF's syntax (ISO 32000, 7.2). It reads pages' drawings past any slip, and bounds what `lopdf` is asked to parse.

use lopdf::Object;

/// The most memory for one object: a million values. The library takes over a hundred bytes for each.
const LARGEST_OBJECT: usize = 128 << 20;

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Number(f32),
    /// A string as it is written, without its brackets.
    Literal(&'a [u8]),
    Hex(&'a [u8]),
    Name(&'a [u8]),
    /// `true`, `false`, `null`, or a stray sign.
    Other,
    Open,
    Close,
    /// An operator, or the `R` of a reference.
    Word(&'a [u8]),
}

pub(super) struct Tokens<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Whether a string has been left open. Later ones then end with their line, too.
    is_unbalanced: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, is_unbalanced: false }
    }

    /// Skips the bytes of a picture that stands within a drawing.
    pub fn skip_picture(&mut self) {
        let rest = &self.bytes[self.at..];
        // Its bytes may spell the end by chance, but then no operators follow.
        let is_end = |&at: &usize| {
            let after = &rest[at + 2..rest.len().min(at + 12)];
            after.first().is_none_or(|&byte| is_space(byte))
                && after.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
        };
        self.at += memchr::memmem::find_iter(rest, b"EI").find(is_end).map_or(rest.len(), |at| at + 2);
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().position(|&byte| !belongs(byte)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn take_byte(&mut self, byte: u8) -> bool {
        let is_there = self.bytes.get(self.at) == Some(&byte);
        self.at += usize::from(is_there);
        is_there
    }

    fn literal(&mut self) -> &'a [u8] {
        let (rest, mut depth, mut is_escaped) = (&self.bytes[self.at..], 1, false);
        let ends = |&byte: &u8| {
            depth += if is_escaped { 0 } else { i32::from(byte == b'(') - i32::from(byte == b')') };
            is_escaped = !is_escaped && byte == b'\\';
            depth == 0 || self.is_unbalanced && byte == b'\n'
        };
        let mut length = rest.iter().position(ends);
        if depth > 0 {
            // An opening bracket within it has not been escaped, so its line's last closing one ends it.
            let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
            length = memchr::memrchr(b')', line).or(Some(line.len()));
            self.is_unbalanced = true;
        }
        let length = length.unwrap_or(rest.len());
        self.at += (length + 1).min(rest.len());
        &rest[..length]
    }

    /// Viewers take `--2` for a negative number.
    fn number(&mut self) -> f32 {
        let sign = if self.take_while(|byte| matches!(byte, b'+' | b'-')).contains(&b'-') { -1.0 } else { 1.0 };
        let digit = |byte: &u8| f32::from(byte - b'0');
        let whole =
            self.take_while(|byte| byte.is_ascii_digit()).iter().fold(0.0, |sum, byte| sum * 10.0 + digit(byte));
        let fraction = if self.take_byte(b'.') { self.take_while(|byte| byte.is_ascii_digit()) } else { &[] };
        sign * (whole + fraction.iter().rfold(0.0, |sum, byte| (sum + digit(byte)) * 0.1))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.take_while(is_space);
        while self.take_byte(b'%') {
            self.take_while(|byte| !matches!(byte, b'\n' | b'\r'));
            self.take_while(is_space);
        }
        let (start, first) = (self.at, *self.bytes.get(self.at)?);
        if matches!(first, b'0'..=b'9' | b'+' | b'-' | b'.') {
            return Some(Token::Number(self.number()));
        }
        self.at += 1;
        Some(match first {
            b'[' => Token::Open,
            b']' => Token::Close,
            b'<' if self.take_byte(b'<') => Token::Open,
            b'>' if self.take_byte(b'>') => Token::Close,
            b'(' => Token::Literal(self.literal()),
            b'<' => {
                let digits = self.take_while(|byte| byte.is_ascii_hexdigit() || is_space(byte));
                self.take_byte(b'>');
                Token::Hex(digits)
            }
            b'/' => Token::Name(self.take_while(|byte| !is_space(byte) && !b"()<>[]{}/%".contains(&byte))),
            b'R' | b'\'' | b'"' => Token::Word(&self.bytes[start..self.at]),
            _ if first.is_ascii_alphabetic() => {
                let constant =
                    [&b"null"[..], b"true", b"false"].into_iter().find(|it| self.bytes[start..].starts_with(it));
                match constant {
                    Some(constant) => self.at = start + constant.len(),
                    None => _ = self.take_while(|byte| byte.is_ascii_alphabetic() || byte == b'*'),
                }
                if constant.is_some() { Token::Other } else { Token::Word(&self.bytes[start..self.at]) }
            }
            _ => Token::Other,
        })
    }
}

impl Token<'_> {
    /// Puts the bytes that a string or a name stands for into `bytes`. Other tokens have none.
    pub fn decode(self, bytes: &mut Vec<u8>) {
        bytes.clear();
        let hex = |digit: Option<&u8>| digit.and_then(|&digit| char::from(digit).to_digit(16)).unwrap_or(0) as u8;
        match self {
            Self::Hex(digits) => {
                let mut digits = digits.iter().filter(|&&digit| !is_space(digit));
                while let Some(high) = digits.next() {
                    bytes.push(hex(Some(high)) << 4 | hex(digits.next()));
                }
            }
            Self::Name(name) => {
                let mut rest = name.iter();
                while let Some(&byte) = rest.next() {
                    bytes.push(if byte == b'#' { hex(rest.next()) << 4 | hex(rest.next()) } else { byte });
                }
            }
            Self::Literal(mut rest) => {
                while let Some(&byte) = rest.split_off_first() {
                    bytes.extend(if byte == b'\\' { escaped(&mut rest) } else { Some(byte) });
                }
            }
            _ => {}
        }
    }
}

/// Takes what follows a backslash. Before a line's end it stands for nothing.
fn escaped(rest: &mut &[u8]) -> Option<u8> {
    let octal = rest.iter().take(3).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
    let length = if rest.starts_with(b"\r\n") { 2 } else { octal.max(1) };
    match rest.split_off(..length)? {
        digits if octal > 0 => Some(digits.iter().fold(0_u8, |sum, digit| sum.wrapping_mul(8) | (digit - b'0'))),
        [b'\r' | b'\n', ..] => None,
        sign => Some(b"nrtbf".iter().position(|&it| it == sign[0]).map_or(sign[0], |at| b"\n\r\t\x08\x0c"[at])),
    }
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0
}

/// About how much memory the object that starts here takes once it is parsed, unless that is too much for one.
pub(super) fn memory_of(bytes: &[u8]) -> Option<usize> {
    let (mut tokens, mut values, mut depth) = (Tokens::new(bytes), 1_usize, 0);
    loop {
        match tokens.next() {
            // A list has room for four values at least.
            Some(Token::Open) => (values, depth) = (values + 4, depth + 1),
            Some(Token::Close) => depth -= 1,
            Some(Token::Word(b"R")) => values = values.saturating_sub(1),
            Some(Token::Word(_)) | None => depth = 0,
            Some(_) => values += 1,
        }
        let memory = Some(values * size_of::<Object>() + tokens.at).filter(|&memory| memory <= LARGEST_OBJECT);
        if depth <= 0 || memory.is_none() {
            return memory;
        }
    }
}
