//! `candidates [READER]`: for each line `{"id": …, "text": …}` of stdin, writes the document's words and
//! its candidates for mentions.
//!
//! The scorers of `taleweft-entities` are trained from this, so that the model reads each text only once.

use std::error::Error;
use std::io::{self, Write};

use serde::Deserialize;
use taleweft_document::Document;
use taleweft_reader::Reader;

#[derive(Deserialize)]
struct Input {
    id: String,
    text: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let reader = Reader::open(std::env::args_os().nth(1).unwrap_or("quick".into()).as_ref())?;
    for line in io::stdin().lines() {
        let Input { id, text } = serde_json::from_str(&line?)?;
        let mut document = Document::new(id, text);
        let candidates = reader.candidates(&mut document);
        writeln!(io::stdout(), "{}", serde_json::to_string(&(document, candidates))?)?;
    }
    Ok(())
}
