//! Follows a page's operators (ISO 32000, 9.3 and 9.4) to its glyphs, in the order in which they are drawn.

use std::time::Instant;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, StringFormat};
use rustc_hash::FxHashMap;
use taleweft_document::SmolStr;

use super::font::{Font, without_ligatures};
use super::load::name;
use super::tokens::{Token, Tokens};
use crate::error::Cause;
use crate::limits;

/// How deep forms may draw other forms, and how many graphics states may be saved.
const FORM_DEPTH: usize = 8;
const SAVED_STATES: usize = 1 << 12;

/// The most operands of one operator, and the most glyphs of a page.
const OPERANDS: usize = 1 << 19;
const GLYPHS: usize = 1 << 21;

/// The fonts that are kept between pages.
const FONTS: usize = 256;

/// Writing whose slope is over this is no skewed scan, but meant to be slanted.
const SKEW: f32 = 0.18;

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

/// Its lengths are measured along the writing, so that a turned page reads like an upright one.
#[derive(Clone)]
pub(super) struct Glyph {
    pub text: SmolStr,
    pub left: f32,
    pub right: f32,
    pub height: f32,
    pub size: f32,
    /// The quarter turns of its writing, unless that is slanted.
    pub turns: Option<u8>,
    /// Whether a space was drawn before it.
    pub follows_space: bool,
}

#[derive(Default)]
pub(super) struct Drawing<'a> {
    pub glyphs: Vec<Glyph>,
    /// The number of pictures, the last of them unless it is mirrored, and the share of the page that all cover.
    pub pictures: usize,
    pub picture: Option<&'a Stream>,
    pub covered: f32,
    /// The bytes of its operators.
    pub size: usize,
    follows_space: bool,
    /// The open stretches of marked content.
    marks: Vec<Mark>,
}

enum Mark {
    Plain,
    /// A running head or a watermark.
    Pagination,
    /// The text that its glyphs stand for, until the first of them has taken it.
    ActualText(Option<SmolStr>),
}

#[derive(Clone, Copy, Default)]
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
    rise: f32,
}

impl State<'_> {
    fn start_line(&mut self, matrix: Matrix) {
        (self.text, self.line_start) = (matrix, matrix);
    }

    /// Follows an operator that takes only numbers. Stray operands before its own are passed over.
    fn set(&mut self, operator: &[u8], numbers: &[f32]) {
        match (operator, numbers) {
            (b"cm", &[.., a, b, c, d, e, f]) => self.transform = product([a, b, c, d, e, f], self.transform),
            (b"BT", _) => self.start_line(IDENTITY),
            (b"Tm", &[.., a, b, c, d, e, f]) => self.start_line([a, b, c, d, e, f]),
            (b"Td" | b"TD", &[.., x, y]) => {
                self.leading = if operator == b"TD" { -y } else { self.leading };
                self.start_line(moved(self.line_start, x, y));
            }
            (b"T*" | b"'" | b"\"", _) => {
                if let (b"\"", &[.., word, letter]) = (operator, numbers) {
                    (self.word_spacing, self.letter_spacing) = (word, letter);
                }
                self.start_line(moved(self.line_start, 0.0, -self.leading));
            }
            (b"Tc", &[.., spacing]) => self.letter_spacing = spacing,
            (b"Tw", &[.., spacing]) => self.word_spacing = spacing,
            (b"Tz", &[.., percent]) => self.stretch = percent / 100.0,
            (b"TL", &[.., leading]) => self.leading = leading,
            (b"Ts", &[.., rise]) => self.rise = rise,
            (b"Tf", &[.., size]) => self.size = size,
            _ => {}
        }
    }
}

pub(super) struct PageReader<'a> {
    pdf: &'a Document,
    fonts: FxHashMap<*const Dictionary, Font<'a>>,
    drawing: Drawing<'a>,
    /// The bytes of the string or name in hand.
    bytes: Vec<u8>,
    start: Instant,
}

impl<'a> PageReader<'a> {
    pub fn new(pdf: &'a Document) -> Self {
        Self { pdf, fonts: FxHashMap::default(), drawing: Drawing::default(), bytes: Vec::new(), start: Instant::now() }
    }

    pub fn draw_page(&mut self, page: ObjectId) -> Result<Drawing<'a>, Cause> {
        let pdf = self.pdf;
        let inherited = |key: &[u8]| {
            let parent = |node: &&'a Dictionary| pdf.get_dict_in_dict(node, b"Parent").ok();
            let mut nodes = std::iter::successors(pdf.get_dictionary(page).ok(), parent).take(limits::NESTING);
            nodes.find_map(|node| node.get_deref(key, pdf).ok())
        };
        let state = State {
            transform: IDENTITY,
            text: IDENTITY,
            line_start: IDENTITY,
            size: 1.0,
            stretch: 1.0,
            ..State::default()
        };
        let resources = inherited(b"Resources").and_then(|resources| resources.as_dict().ok());
        self.draw(&pdf.get_page_content_with_limit(page, limits::PAGE)?, resources, state, 0)?;
        let [left, bottom, right, top] = numbers_of(inherited(b"MediaBox")).unwrap_or([0.0, 0.0, 612.0, 792.0]);
        self.drawing.covered /= ((right - left) * (top - bottom)).abs();
        Ok(std::mem::take(&mut self.drawing))
    }

    fn check_limits(&self) -> Result<(), Cause> {
        let is_over = self.drawing.glyphs.len() > GLYPHS || self.start.elapsed() > limits::PARSING_TIME;
        if is_over { Err(Cause::TooIntricate) } else { Ok(()) }
    }

    fn draw(
        &mut self,
        content: &[u8],
        resources: Option<&'a Dictionary>,
        mut state: State<'a>,
        depth: usize,
    ) -> Result<(), Cause> {
        self.check_limits()?;
        self.drawing.size += content.len();
        let (mut tokens, mut operands, mut numbers, mut saved) =
            (Tokens::new(content), Vec::new(), Vec::new(), Vec::new());
        while let Some(token) = tokens.next() {
            let operator = match token {
                Token::Word(operator) => operator,
                _ if operands.len() > OPERANDS => return Err(Cause::TooIntricate),
                // A list's items count as operands, so a stray bracket spoils nothing.
                Token::Open | Token::Close | Token::Other => continue,
                operand => {
                    numbers.extend(if let Token::Number(number) = operand { Some(number) } else { None });
                    operands.push(operand);
                    continue;
                }
            };
            state.set(operator, &numbers);
            match operator {
                b"q" if saved.len() < SAVED_STATES => saved.push(state),
                b"Q" => state = saved.pop().unwrap_or(state),
                b"Tf" => state.font = self.resource(resources, b"Font", &operands).and_then(|font| font.as_dict().ok()),
                b"TJ" => self.show(&operands, &mut state)?,
                b"Tj" | b"'" | b"\"" => {
                    operands.retain(|operand| !matches!(operand, Token::Number(_)));
                    self.show(&operands, &mut state)?;
                }
                b"BMC" | b"BDC" if self.drawing.marks.len() < SAVED_STATES => {
                    let mark = self.mark(&operands);
                    self.drawing.marks.push(mark);
                }
                b"EMC" => _ = self.drawing.marks.pop(),
                b"ID" => {
                    tokens.skip_picture();
                    self.add_picture(None, state.transform);
                }
                b"Do" => match self.resource(resources, b"XObject", &operands).and_then(|it| it.as_stream().ok()) {
                    Some(form) if name(&form.dict, b"Subtype") == b"Form" => {
                        if depth == FORM_DEPTH {
                            return Err(Cause::TooIntricate);
                        }
                        let transform =
                            product(numbers_of(form.dict.get(b"Matrix").ok()).unwrap_or(IDENTITY), state.transform);
                        let own = self.pdf.get_dict_in_dict(&form.dict, b"Resources").ok().or(resources);
                        self.draw(
                            &form.get_plain_content_with_limit(limits::PAGE)?,
                            own,
                            State { transform, ..state },
                            depth + 1,
                        )?;
                    }
                    picture => self.add_picture(picture, state.transform),
                },
                _ => {}
            }
            operands.clear();
            numbers.clear();
        }
        Ok(())
    }

    fn resource(&mut self, resources: Option<&'a Dictionary>, kind: &[u8], operands: &[Token]) -> Option<&'a Object> {
        operands.iter().rfind(|operand| matches!(operand, Token::Name(_)))?.decode(&mut self.bytes);
        self.pdf.get_dict_in_dict(resources?, kind).ok()?.get_deref(&self.bytes, self.pdf).ok()
    }

    fn mark(&mut self, operands: &[Token]) -> Mark {
        for pair in operands.windows(2) {
            match pair {
                [Token::Name(b"Subtype"), Token::Name(b"Header" | b"Footer" | b"Watermark")] => {
                    return Mark::Pagination;
                }
                [Token::Name(b"ActualText"), text] => {
                    text.decode(&mut self.bytes);
                    let text = lopdf::decode_text_string(&Object::String(self.bytes.clone(), StringFormat::Literal));
                    return text.map_or(Mark::Plain, |text| Mark::ActualText(Some(without_ligatures(&text).into())));
                }
                _ => {}
            }
        }
        Mark::Plain
    }

    fn add_picture(&mut self, picture: Option<&'a Stream>, [a, b, c, d, ..]: Matrix) {
        let area = a * d - b * c;
        self.drawing.pictures += 1;
        self.drawing.picture = picture.filter(|_| area > 0.0);
        self.drawing.covered += area.abs();
    }

    /// Draws strings. A number between them moves the pen back by thousandths of an em.
    fn show(&mut self, pieces: &[Token], state: &mut State<'a>) -> Result<(), Cause> {
        let Some(dictionary) = state.font else { return Ok(()) };
        let key = std::ptr::from_ref(dictionary);
        if !self.fonts.contains_key(&key) {
            self.check_limits()?;
            if self.fonts.len() == FONTS {
                self.fonts.clear();
            }
            self.fonts.insert(key, Font::new(self.pdf, dictionary)?);
        }
        let font = self.fonts.get_mut(&key).expect("it was just added");
        let [a, b, c, d, x, y] = product(moved(state.text, 0.0, state.rise), state.transform);
        let sign = (state.size * state.stretch).signum();
        let (turns, (cos, sin)) = direction(a * sign, b * sign);
        let size = ((a * d - b * c) / a.hypot(b).max(f32::MIN_POSITIVE) * state.size * font.em).abs();
        let along = |pen: f32| (x + pen * a) * cos + (y + pen * b) * sin;
        let mut pen = 0.0;
        for piece in pieces {
            match piece {
                Token::Number(back) => pen -= back / 1000.0 * state.size * state.stretch,
                Token::Literal(_) | Token::Hex(_) => {
                    piece.decode(&mut self.bytes);
                    for code in self.bytes.chunks(font.code_length) {
                        let (text, width) = font.glyph(code);
                        let (left, right) = (along(pen), along(pen + width * state.size * state.stretch));
                        let height = (y + pen * b) * cos - (x + pen * a) * sin;
                        self.drawing.add(Glyph {
                            text: text.clone(),
                            left,
                            right,
                            height,
                            size,
                            turns,
                            follows_space: false,
                        })?;
                        let spacing = state.letter_spacing + if code == b" " { state.word_spacing } else { 0.0 };
                        pen += (width * state.size + spacing) * state.stretch;
                    }
                }
                _ => {}
            }
        }
        state.text = moved(state.text, pen, 0.0);
        Ok(())
    }
}

impl Drawing<'_> {
    fn add(&mut self, mut glyph: Glyph) -> Result<(), Cause> {
        match self.marks.iter_mut().rev().take(FORM_DEPTH).find(|mark| !matches!(mark, Mark::Plain)) {
            Some(Mark::Pagination) => return Ok(()),
            Some(Mark::ActualText(text)) => glyph.text = text.take().unwrap_or_default(),
            _ => {}
        }
        match self.glyphs.last_mut() {
            Some(last) if glyph.text.is_empty() => last.right = last.right.max(glyph.right),
            _ if glyph.text.trim_start().is_empty() => self.follows_space = true,
            _ => self.glyphs.push(Glyph { follows_space: std::mem::take(&mut self.follows_space), ..glyph }),
        }
        if self.glyphs.len() > GLYPHS { Err(Cause::TooIntricate) } else { Ok(()) }
    }
}

/// The quarter turns of writing that runs this way, and the cosine and sine that it is measured along.
fn direction(x: f32, y: f32) -> (Option<u8>, (f32, f32)) {
    if y.abs() <= SKEW * x.abs() {
        (Some(if x < 0.0 { 2 } else { 0 }), (x.signum(), 0.0))
    } else if x.abs() <= SKEW * y.abs() {
        (Some(if y < 0.0 { 3 } else { 1 }), (0.0, y.signum()))
    } else {
        (None, (x / x.hypot(y), y / x.hypot(y)))
    }
}

fn numbers_of<const N: usize>(list: Option<&Object>) -> Option<[f32; N]> {
    list?.as_array().ok()?.iter().filter_map(|number| number.as_float().ok()).collect::<Vec<_>>().try_into().ok()
}
