//! Follows a page's text operators (ISO 32000, 9.3 and 9.4) to its lines, in the order in which they are drawn.

use std::collections::HashMap;
use std::time::Instant;

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::font::Font;
use super::layout::Line;
use super::tokens;
use crate::{Cause, limits};

/// How deep forms may draw other forms, and how many graphics states may be saved.
const FORM_DEPTH: usize = 8;
const SAVED_STATES: usize = 1 << 12;

/// The fonts that are kept between pages.
const FONTS: usize = 256;

/// A gap of so many ems is a space.
const SPACE: f32 = 0.15;

type Matrix = [f32; 6];

const IDENTITY: Matrix = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

/// The first, then the second.
fn product([a, b, c, d, e, f]: Matrix, then: Matrix) -> Matrix {
    let turn = |x: f32, y: f32| (x * then[0] + y * then[2], x * then[1] + y * then[3]);
    let ((a, b), (c, d), (e, f)) = (turn(a, b), turn(c, d), turn(e, f));
    [a, b, c, d, e + then[4], f + then[5]]
}

fn moved(matrix: Matrix, x: f32, y: f32) -> Matrix {
    product([1.0, 0.0, 0.0, 1.0, x, y], matrix)
}

#[derive(Clone, Copy)]
struct State<'a> {
    transform: Matrix,
    text: Matrix,
    line_start: Matrix,
    font: Option<&'a Dictionary>,
    size: f32,
    letter_spacing: f32,
    word_spacing: f32,
    stretch: f32,
    leading: f32,
}

impl State<'_> {
    fn start_line(&mut self, matrix: Matrix) {
        (self.text, self.line_start) = (matrix, matrix);
    }
}

pub(super) struct PageReader<'a> {
    pdf: &'a Document,
    fonts: HashMap<*const Dictionary, Font<'a>>,
    lines: Vec<Line>,
    /// The bytes that the lines of all pages take.
    size: usize,
    start: Instant,
    pub has_pictures: bool,
}

impl<'a> PageReader<'a> {
    pub fn new(pdf: &'a Document) -> Self {
        Self { pdf, fonts: HashMap::new(), lines: Vec::new(), size: 0, start: Instant::now(), has_pictures: false }
    }

    pub fn lines(&mut self, page: ObjectId) -> Result<Vec<Line>, Cause> {
        let pdf = self.pdf;
        let parent = |node: &&'a Dictionary| pdf.get_dict_in_dict(node, b"Parent").ok();
        let mut nodes = std::iter::successors(pdf.get_dictionary(page).ok(), parent).take(limits::NESTING);
        let resources = nodes.find_map(|node| pdf.get_dict_in_dict(node, b"Resources").ok());
        let state = State {
            transform: IDENTITY,
            text: IDENTITY,
            line_start: IDENTITY,
            font: None,
            size: 1.0,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            stretch: 1.0,
            leading: 0.0,
        };
        self.draw(&pdf.get_page_content_with_limit(page, limits::PAGE)?, resources, state, 0)?;
        Ok(std::mem::take(&mut self.lines))
    }

    fn check_limits(&self) -> Result<(), Cause> {
        if self.size > 2 * limits::TEXT {
            return Err(Cause::TooLarge { what: "text", limit: limits::TEXT });
        }
        if self.start.elapsed() > limits::PARSING_TIME { Err(Cause::TooIntricate) } else { Ok(()) }
    }

    fn draw(
        &mut self,
        content: &[u8],
        resources: Option<&'a Dictionary>,
        mut state: State<'a>,
        depth: usize,
    ) -> Result<(), Cause> {
        let (pdf, mut saved) = (self.pdf, Vec::new());
        let resource =
            |kind: &[u8], name: &[u8]| pdf.get_dict_in_dict(resources?, kind).ok()?.get_deref(name, pdf).ok();
        self.check_limits()?;
        let pieces = tokens::pieces(content)?;
        self.has_pictures |= pieces.iter().map(|piece| piece.len()).sum::<usize>() < content.len();
        for operation in pieces.into_iter().flat_map(Content::decode_iter) {
            let Operation { operator, operands } = operation?;
            let numbers: Vec<f32> = operands.iter().filter_map(|operand| operand.as_float().ok()).collect();
            match (operator.as_str(), &numbers[..], &operands[..]) {
                ("q", ..) if saved.len() < SAVED_STATES => saved.push(state),
                ("Q", ..) => state = saved.pop().unwrap_or(state),
                ("cm", &[a, b, c, d, e, f], _) => state.transform = product([a, b, c, d, e, f], state.transform),
                ("BT", ..) => state.start_line(IDENTITY),
                ("Tm", &[a, b, c, d, e, f], _) => state.start_line([a, b, c, d, e, f]),
                ("Td" | "TD", &[x, y], _) => {
                    state.leading = if operator == "TD" { -y } else { state.leading };
                    state.start_line(moved(state.line_start, x, y));
                }
                ("Tc", &[spacing], _) => state.letter_spacing = spacing,
                ("Tw", &[spacing], _) => state.word_spacing = spacing,
                ("Tz", &[percent], _) => state.stretch = percent / 100.0,
                ("TL", &[leading], _) => state.leading = leading,
                ("Tf", &[size], [Object::Name(name), _]) => {
                    (state.font, state.size) = (resource(b"Font", name).and_then(|font| font.as_dict().ok()), size);
                }
                ("T*" | "'" | "\"", ..) => {
                    if let &[word, letter] = &numbers[..] {
                        (state.word_spacing, state.letter_spacing) = (word, letter);
                    }
                    state.start_line(moved(state.line_start, 0.0, -state.leading));
                    self.show(&operands[numbers.len()..], &mut state)?;
                }
                ("TJ", _, [Object::Array(pieces)]) => self.show(pieces, &mut state)?,
                ("Tj", ..) => self.show(&operands, &mut state)?,
                ("BI", ..) => self.has_pictures = true,
                ("Do", _, [Object::Name(name)]) => match resource(b"XObject", name) {
                    Some(Object::Stream(form)) if super::name(&form.dict, b"Subtype") == b"Form" => {
                        if depth == FORM_DEPTH {
                            return Err(Cause::TooIntricate);
                        }
                        let matrix = form.dict.get(b"Matrix").and_then(Object::as_array).into_iter().flatten();
                        let matrix: Vec<f32> = matrix.filter_map(|number| number.as_float().ok()).collect();
                        let transform = product(matrix.try_into().unwrap_or(IDENTITY), state.transform);
                        let own = pdf.get_dict_in_dict(&form.dict, b"Resources").ok().or(resources);
                        let content = form.get_plain_content_with_limit(limits::PAGE)?;
                        self.draw(&content, own, State { transform, ..state }, depth + 1)?;
                    }
                    _ => self.has_pictures = true,
                },
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds strings to the lines. A number between them moves the pen back by thousandths of an em.
    fn show(&mut self, pieces: &[Object], state: &mut State<'a>) -> Result<(), Cause> {
        let Some(dictionary) = state.font else { return Ok(()) };
        self.check_limits()?;
        let key = std::ptr::from_ref(dictionary);
        if !self.fonts.contains_key(&key) {
            if self.fonts.len() == FONTS {
                self.fonts.clear();
            }
            self.fonts.insert(key, Font::new(self.pdf, dictionary)?);
        }
        let font = self.fonts.get_mut(&key).expect("it was just added");
        for piece in pieces {
            let back = piece.as_float().unwrap_or_default() / 1000.0;
            state.text = moved(state.text, -back * state.size * state.stretch, 0.0);
            for code in piece.as_str().unwrap_or_default().chunks(font.code_length) {
                let (text, width) = font.glyph(code);
                let spacing = state.letter_spacing + if code == b" " { state.word_spacing } else { 0.0 };
                let [a, b, c, d, x, y] = product(state.text, state.transform);
                state.text = moved(state.text, (width * state.size + spacing) * state.stretch, 0.0);
                // Measured along the writing, so that a turned page reads like an upright one.
                let scale = a.hypot(b).max(f32::MIN_POSITIVE);
                let (left, height) = ((x * a + y * b) / scale, (y * a - x * b) / scale);
                let size = (c.hypot(d) * state.size).abs();
                // Wide spacing stands for a space in some programs' output; a little only loosens a word.
                let loosening = state.letter_spacing.min(SPACE * state.size);
                let right = left + (width * state.size + loosening) * state.stretch * scale;
                self.size += add(&mut self.lines, text, Line { text: String::new(), left, right, height, size });
                if self.size > 2 * limits::TEXT {
                    return self.check_limits();
                }
            }
        }
        Ok(())
    }
}

/// Adds a glyph to the last line or starts another, and gives the bytes that this takes.
fn add(lines: &mut Vec<Line>, text: &str, glyph: Line) -> usize {
    let continues = |line: &&mut Line| (line.height - glyph.height).abs() < 0.6 * line.size.max(glyph.size);
    let is_blank = text.trim().is_empty();
    let Some(line) = lines.last_mut().filter(continues) else {
        lines.extend((!is_blank).then(|| Line { text: text.into(), ..glyph }));
        return size_of::<Line>();
    };
    let is_footnote_mark = glyph.size < 0.85 * line.size
        && glyph.height > line.height + 0.2 * line.size
        && text.bytes().all(|byte| byte.is_ascii_digit())
        && line.text.ends_with(['.', ',', ';', '”', '"', ')']);
    let is_apart = glyph.left > line.right + SPACE * glyph.size || glyph.right < line.left;
    if (is_blank && !text.is_empty() || is_apart) && !line.text.ends_with(' ') {
        line.text.push(' ');
    }
    if !is_blank && !is_footnote_mark {
        line.text.push_str(text);
        // A line that starts with a raised mark stands where its words do.
        if glyph.size > line.size && line.text.len() < 6 {
            (line.size, line.height) = (glyph.size, glyph.height);
        }
    }
    line.right = if is_blank { line.right } else { glyph.right };
    text.len()
}
