//! The letters of a simple font that has no table of them, by the names of its glyphs.

use lopdf::{Dictionary, Document, Object, dictionary};
use rustc_hash::FxHashMap;

use super::tokens::{Token, Tokens};

/// The most that an embedded font unpacks to.
const FONT_BYTES: usize = 4 << 20;

/// The codes under 32 of TeX's encodings T1 and OT1, whose bitmap fonts name a glyph by its code alone.
const TEX_CODES: [(u8, &str); 13] = [
    (11, "ff"),
    (12, "fi"),
    (13, "fl"),
    (14, "ffi"),
    (16, "“"),
    (17, "”"),
    (21, "–"),
    (22, "—"),
    (27, "ff"),
    (28, "fi"),
    (29, "fl"),
    (30, "ffi"),
    (31, "ffl"),
];

/// A font's encoding. The library gives up all of its `Differences` for one name that it does not know.
pub(super) struct GlyphNames<'a> {
    pdf: &'a Document,
    base: Object,
    names: FxHashMap<u8, String>,
}

impl<'a> GlyphNames<'a> {
    pub fn new(pdf: &'a Document, font: &Dictionary) -> Self {
        let encoding = font.get_deref(b"Encoding", pdf).ok();
        let own = encoding.and_then(|encoding| encoding.as_dict().ok());
        let base =
            own.map_or(encoding, |own| own.get_deref(b"BaseEncoding", pdf).ok()).filter(|it| it.as_name().is_ok());
        let mut names = if base.is_none() { built_in(pdf, font).unwrap_or_default() } else { FxHashMap::default() };
        let mut code = 0;
        for item in
            own.and_then(|own| own.get_deref(b"Differences", pdf).and_then(Object::as_array).ok()).into_iter().flatten()
        {
            match item {
                Object::Name(name) => {
                    names.extend(u8::try_from(code).ok().map(|code| (code, String::from_utf8_lossy(name).into())));
                    code = i64::saturating_add(code, 1);
                }
                other => code = other.as_i64().unwrap_or(code),
            }
        }
        Self { pdf, base: base.cloned().unwrap_or("StandardEncoding".into()), names }
    }

    pub fn text(&self, code: u8) -> Option<String> {
        let Some(name) = self.names.get(&code) else { return self.decode(self.base.clone(), code) };
        // The rules of Adobe's glyph list: a variant follows a dot, and underscores part a ligature's letters.
        let named = name.split('.').next()?.split('_').map(|part| self.of_name(part)).collect::<Option<String>>();
        let of_tex = || TEX_CODES.iter().find(|it| it.0 == code && *name == format!("a{code}")).map(|it| it.1.into());
        let is_numbered = name.ends_with(&code.to_string()) || name.to_lowercase().ends_with(&format!("{code:x}"));
        named
            .filter(|_| *name != format!("a{code}"))
            .or_else(of_tex)
            .or_else(|| self.decode(self.base.clone(), code).filter(|_| is_numbered))
    }

    fn of_name(&self, name: &str) -> Option<String> {
        let letter = |digits: &[u8]| char::from_u32(u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?);
        let numbered = match name.strip_prefix("uni") {
            Some(digits) if !digits.is_empty() && digits.len() % 4 == 0 => {
                digits.as_bytes().chunks(4).map(letter).collect()
            }
            _ => {
                name.strip_prefix('u').filter(|it| it.len() >= 4).and_then(|it| letter(it.as_bytes())).map(String::from)
            }
        };
        // The library keeps its list of names to itself, and shows it only through a font.
        numbered
            .or_else(|| self.decode(dictionary! {"Differences" => vec![0.into(), Object::Name(name.into())]}.into(), 0))
    }

    fn decode(&self, encoding: Object, code: u8) -> Option<String> {
        let font = dictionary! {"Type" => "Font", "Encoding" => encoding};
        font.get_font_encoding_with_limit(self.pdf, 0)
            .ok()?
            .bytes_to_string(&[code])
            .ok()
            .filter(|text| !text.is_empty())
    }
}

/// The names that an embedded Type 1 font gives its codes, each as `dup 12 /fi put`.
fn built_in(pdf: &Document, font: &Dictionary) -> Option<FxHashMap<u8, String>> {
    let file = pdf.get_dict_in_dict(font, b"FontDescriptor").ok()?.get_deref(b"FontFile", pdf).ok()?;
    let file = file.as_stream().ok()?.get_plain_content_with_limit(FONT_BYTES).ok()?;
    let tokens: Vec<Token> = Tokens::new(&file[..memchr::memmem::find(&file, b"eexec")?]).collect();
    let entry = |four: &[Token]| match four {
        [Token::Word(b"dup"), Token::Number(code), Token::Name(name), Token::Word(b"put")] => {
            Some((*code as u8, String::from_utf8_lossy(name).into()))
        }
        _ => None,
    };
    Some(tokens.windows(4).filter_map(entry).collect())
}
