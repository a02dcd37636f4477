//! `appraise [READER]`: what the heads see and say, for training and benchmarks.
//!
//! Each line of standard input is a text as a JSON string. Each line of output lists that text's sentences.

use std::error::Error;
use std::io::{self, Write};

use serde_json::json;
use taleweft_appraisal::{Appraiser, cues};
use taleweft_document::Document;
use taleweft_reader::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    let reader = Reader::open(std::env::args_os().nth(1).unwrap_or("quick".into()).as_ref())?;
    let (appraiser, mut output) = (Appraiser::of(&reader)?, io::stdout().lock());
    for line in io::stdin().lines() {
        let mut document = Document::new("", serde_json::from_str::<String>(&line?)?);
        reader.read(&mut document);
        let (cues, nuclearity) = (cues(&document), appraiser.nuclearity(&document));
        let sentences = document.sentences.iter().zip(&document.vectors).enumerate().map(|(number, (span, vector))| {
            json!({
                "start": span.start, "end": span.end, "vector": vector.0, "cues": cues[number],
                "tone": appraiser.tone(vector), "nuclearity": nuclearity[number],
            })
        });
        writeln!(output, "{}", sentences.collect::<serde_json::Value>())?;
    }
    Ok(())
}
