//! A question and a passage as the model reads them: `[CLS] question [SEP] title. sentence [SEP]`.

use std::ops::Range;

use taleweft_neural::Input;
use taleweft_reader::Reader;

use crate::Passage;

/// A piece's mark is its case, whether both sides have it, and whether it is in the sentence.
const CASES: usize = 5;
const IN_BOTH: usize = CASES;
const IN_SENTENCE: usize = 2 * CASES;
pub(crate) const MARKS: usize = 4 * CASES;

/// The most pieces of a question and of a title. The sentence has the rest of the window.
const QUESTION: usize = 96;
const TITLE: usize = 24;

pub(crate) struct Window {
    /// Their surface feature is their side.
    pub inputs: Vec<Input>,
    pub marks: Vec<usize>,
    pub words: Vec<Word>,
}

/// A run of letters or digits in the sentence, or one mark.
pub(crate) struct Word {
    pub bytes: Range<usize>,
    pub pieces: Range<usize>,
}

impl Window {
    /// A sentence that does not fit in `size` pieces loses its end.
    pub fn new(reader: &Reader, question: &[Input], passage: Passage, size: usize) -> Self {
        let [opening, closing] = reader.frame();
        let mut inputs = [&[opening], &question[..question.len().min(QUESTION)], &[closing]].concat();
        let second = inputs.len();
        if !passage.title.is_empty() {
            inputs.extend(reader.inputs(passage.title, true).into_iter().take(TITLE).chain(reader.inputs(".", false)));
        }
        let (sentence, mut words) = (inputs.len(), Vec::new());
        for bytes in words_of(passage.sentence) {
            let pieces = reader.inputs(&passage.sentence[bytes.clone()], true);
            if inputs.len() + pieces.len() >= size {
                break;
            }
            words.extend(
                (!pieces.is_empty()).then(|| Word { bytes, pieces: inputs.len()..inputs.len() + pieces.len() }),
            );
            inputs.extend(pieces);
        }
        let (asked, told) = (&inputs[1..second - 1], &inputs[second..]);
        let mark = |(at, input): (usize, &Input)| {
            let others = if at < second { told } else { asked };
            let is_shared = others.iter().any(|other| other.piece == input.piece);
            usize::from(input.surface) % CASES
                + IN_BOTH * usize::from(is_shared)
                + IN_SENTENCE * usize::from(at >= sentence)
        };
        let marks = inputs.iter().enumerate().map(mark).chain([usize::from(closing.surface) % CASES]).collect();
        inputs.push(closing);
        inputs.iter_mut().enumerate().for_each(|(at, input)| input.surface = u8::from(at >= second));
        Self { inputs, marks, words }
    }
}

fn words_of(text: &str) -> impl Iterator<Item = Range<usize>> {
    // An accent or a soft hyphen is a part of its word.
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '\u{300}'..='\u{36f}' | '\u{ad}');
    let mut letters = text.char_indices().filter(|(_, letter)| !letter.is_whitespace()).peekable();
    std::iter::from_fn(move || {
        let (start, first) = letters.next()?;
        let mut end = start + first.len_utf8();
        while let Some((_, next)) = letters.next_if(|&(at, next)| at == end && is_letter(first) && is_letter(next)) {
            end += next.len_utf8();
        }
        Some(start..end)
    })
}
