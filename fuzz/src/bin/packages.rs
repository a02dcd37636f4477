//! An office file or an EPUB gives valid documents or errors. The input is its parts, each after `@@` and a line
//! with its name, since no change to a zip file would get past its checksums.
#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in input.split("@@").filter_map(|part| part.split_once('\n')) {
        if zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).is_ok() {
            zip.write_all(part.as_bytes()).unwrap();
        }
    }
    taleweft_fuzz::load("a.zip", zip.finish().unwrap().into_inner());
});
