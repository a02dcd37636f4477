//! Any bytes have metadata, with a point on the Earth, and do not grow when it is taken out.
#![no_main]

use taleweft_pictures::{Metadata, without_metadata};

/// The segment that keeps a JPEG's orientation.
const ORIENTATION: usize = 36;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Metadata { point, .. } = Metadata::of(file, |bytes| String::from_utf8_lossy(bytes).into());
    assert!(point.is_none_or(|(latitude, longitude)| latitude.abs() <= 90.0 && longitude.abs() <= 180.0));
    assert!(without_metadata(file).len() <= file.len() + ORIENTATION);
});
