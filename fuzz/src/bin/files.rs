//! A file in any format gives valid documents or errors. The input's first line is the file's extension.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(end) = input.iter().take(8).position(|&byte| byte == b'\n') else { return };
    taleweft_fuzz::load(&format!("a.{}", String::from_utf8_lossy(&input[..end])), input[end + 1..].into());
});
