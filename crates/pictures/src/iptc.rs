//! The datasets of IPTC's application record (IIM 4.2), which JPEG keeps among Photoshop's resources.

use memchr::memmem;

/// The resource that holds the datasets.
const RESOURCE: &[u8] = b"8BIM\x04\x04";

/// Each dataset's number and bytes, of those in a file's resource.
pub(crate) fn in_file(file: &[u8]) -> Vec<(u8, &[u8])> {
    let block = |at: usize| {
        // The resource's name has its length before it, and is padded to an even one. Its size follows.
        let rest = &file[at + RESOURCE.len()..];
        let (size, rest) = rest.get((usize::from(*rest.first()?) + 2) & !1..)?.split_first_chunk()?;
        rest.get(..u32::from_be_bytes(*size) as usize)
    };
    memmem::find(file, RESOURCE).and_then(block).map(datasets).unwrap_or_default()
}

pub(crate) fn datasets(mut block: &[u8]) -> Vec<(u8, &[u8])> {
    let mut found = Vec::new();
    while let [0x1c, record, number, high @ ..0x80, low, rest @ ..] = block
        && let Some((bytes, rest)) = rest.split_at_checked(u16::from_be_bytes([*high, *low]).into())
    {
        found.extend((*record == 2).then_some((*number, bytes)));
        block = rest;
    }
    found
}
