//! Text recognition through Tesseract.

use taleweft_pictures::{MOST_PIXELS, PictureError};

use super::line::Line;
use crate::error::Cause;
use crate::format::InputFormat;
use crate::programs::TESSERACT;

/// The size that all recognised lines are scaled to.
const SIZE: f32 = 10.0;

/// The mean confidence, from 0 to 100, under which the words are specks of a photograph, or upside down.
const LEAST_CONFIDENCE: f32 = 55.0;

/// Whether a file starts as the pictures do that Tesseract reads. It would take any other for a list of files to open.
pub(crate) fn is_picture(head: &[u8]) -> bool {
    let signatures: [&[u8]; 7] =
        [b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"II*\0", b"MM\0*", b"GIF87a", b"GIF89a", b"\0\0\0\x0cjP  \r\n\x87\n"];
    head.len() >= 12
        && (signatures.iter().any(|signature| head.starts_with(signature))
            || head.starts_with(b"RIFF") && &head[8..12] == b"WEBP"
            || head.starts_with(b"BM") && head[6..10] == [0; 4])
}

/// The lines of a picture, or of one page of a TIFF file, counted from 0.
pub(crate) fn recognise(picture: &[u8], frame: usize) -> Result<Vec<Line>, Cause> {
    if !is_picture(picture) && !picture.starts_with(b"P5\n") {
        return Err(InputFormat::Picture.malformed("it does not start like one"));
    }
    // A few kilobytes can hold a page that would take Tesseract minutes and gigabytes.
    if let Ok(size) = imagesize::blob_size(picture)
        && size.width.saturating_mul(size.height) > MOST_PIXELS
    {
        return Err(PictureError::TooLarge(size.width, size.height).into());
    }
    let frame = format!("tessedit_page_number={frame}");
    // Finding out which way up a page is takes time, so that comes second.
    for mode in ["3", "1"] {
        let arguments = ["stdin", "stdout", "-l", "eng", "--psm", mode, "-c", "tessedit_create_tsv=1", "-c", &frame];
        let table = TESSERACT.run(&arguments, picture.into())?;
        let table = String::from_utf8_lossy(&table);
        if table.lines().count() < 2 {
            return Err(InputFormat::Picture.malformed("it is damaged; fetch or save it again"));
        }
        let words: Vec<Word> = table.lines().filter_map(Word::of_row).collect();
        let letters = |word: &Word| word.text.chars().filter(|letter| letter.is_alphanumeric()).count() as f32;
        let (all, sure) =
            words.iter().fold((0.0, 0.0), |(all, sure), it| (all + letters(it), sure + letters(it) * it.confidence));
        if sure >= LEAST_CONFIDENCE * all && words.iter().any(|word| letters(word) > 2.0 && word.confidence > 80.0) {
            // A paragraph without one fairly sure word is a part of a photograph.
            let is_text =
                |words: &&[Word]| words.iter().any(|it| letters(it) > 0.0 && it.confidence > LEAST_CONFIDENCE);
            let paragraphs = words.chunk_by(|word, next| word.paragraph == next.paragraph).filter(is_text);
            return Ok(lines(&paragraphs.flatten().copied().collect::<Vec<_>>()));
        } else if words.len() < 5 {
            break;
        }
    }
    Ok(Vec::new())
}

#[derive(Clone, Copy)]
struct Word<'a> {
    /// The numbers of its block and paragraph, and of its line in that.
    paragraph: [f32; 2],
    line: f32,
    /// In pixels from the top left corner.
    left: f32,
    top: f32,
    width: f32,
    height: f32,
    confidence: f32,
    text: &'a str,
}

impl<'a> Word<'a> {
    fn of_row(row: &'a str) -> Option<Self> {
        let (numbers, text) = row.rsplit_once('\t').filter(|(_, text)| !text.trim().is_empty())?;
        let numbers: Vec<f32> = numbers.split('\t').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [_, _, block, paragraph, line, _, left, top, width, height, confidence] = numbers[..] else { return None };
        Some(Self { paragraph: [block, paragraph], line, left, top, width, height, confidence, text: text.trim() })
    }
}

fn lines(words: &[Word]) -> Vec<Line> {
    // The boxes stand as they do in the picture, whose lines may run in any of four directions.
    let pairs =
        || words.windows(2).filter(|pair| (pair[0].paragraph, pair[0].line) == (pair[1].paragraph, pair[1].line));
    let (x, y) =
        pairs().fold((1.0, 0.0), |(x, y), pair| (x + pair[1].left - pair[0].left, y + pair[1].top - pair[0].top));
    let edges = |word: &Word| {
        let (left, right, top, bottom) = (word.left, word.left + word.width, word.top, word.top + word.height);
        match (f32::abs(x) >= f32::abs(y), x > 0.0, y > 0.0) {
            (true, true, _) => [left, right, -top, -bottom],
            (true, false, _) => [-right, -left, bottom, top],
            (false, _, true) => [top, bottom, right, left],
            (false, _, false) => [-bottom, -top, -left, -right],
        }
    };
    let median = |mut values: Vec<f32>| {
        values.sort_by(f32::total_cmp);
        values[values.len() / 2]
    };
    // Most words reach from the line to the top of a capital.
    let scale = 0.72 * SIZE / median(words.iter().map(edges).map(|[.., top, bottom]| top - bottom).collect()).max(1.0);
    let line = |words: &[Word]| Line {
        text: words.iter().map(|word| word.text).collect::<Vec<_>>().join(" "),
        left: edges(&words[0])[0] * scale,
        right: edges(&words[words.len() - 1])[1] * scale,
        height: median(words.iter().map(|word| edges(word)[3]).collect()) * scale,
        size: SIZE,
        starts_paragraph: (words[0].line > 1.0).then_some(false),
        is_aside: false,
        is_recognised: true,
    };
    words.chunk_by(|word, next| (word.paragraph, word.line) == (next.paragraph, next.line)).map(line).collect()
}
