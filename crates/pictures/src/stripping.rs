//! A picture's file with only what it takes to show it.

use memchr::memmem;

use crate::metadata::{exif_of, orientation};
use crate::xmp;

/// The same pixels without EXIF, IPTC, XMP, comments, thumbnails and whatever follows the picture.
pub fn without_metadata(file: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(file.len());
    // A file that breaks off keeps what came before.
    _ = match file {
        [0xff, 0xd8, ..] => jpeg(file, &mut kept),
        [0x89, b'P', b'N', b'G', ..] => png(file, &mut kept),
        [b'R', b'I', b'F', b'F', ..] => return webp(file),
        [b'G', b'I', b'F', ..] => gif(file, &mut kept),
        _ => return blanked(file),
    };
    kept
}

/// Takes so many bytes off the start, or all that there are.
fn take<'a>(rest: &mut &'a [u8], count: usize) -> &'a [u8] {
    rest.split_off(..count.min(rest.len())).unwrap_or_default()
}

fn jpeg(file: &[u8], kept: &mut Vec<u8>) -> Option<()> {
    let mut rest = file;
    kept.extend(take(&mut rest, 2));
    if let turn @ 2.. = orientation(file) {
        kept.extend(b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0");
        kept.extend([turn, 0, 0, 0, 0, 0, 0]);
    }
    let mut is_in_scan = false;
    loop {
        let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff);
        let before = rest.windows(2).position(is_marker).unwrap_or(rest.len());
        let between = take(&mut rest, before);
        kept.extend(if is_in_scan { between } else { &[] });
        let marker = *rest.get(1)?;
        if marker == 0xd9 {
            kept.extend(&rest[..2]);
            return Some(());
        }
        let length = u16::from_be_bytes([*rest.get(2)?, *rest.get(3)?]);
        let segment = take(&mut rest, 2 + usize::from(length));
        let name = segment.get(4..).unwrap_or_default();
        // Of the applications' segments, two tell how to read the colours.
        if !matches!(marker, 0xe0..=0xef | 0xfe) || name.starts_with(b"ICC_PROFILE\0") || marker == 0xee {
            kept.extend(segment);
        }
        is_in_scan = marker == 0xda;
    }
}

fn png(mut rest: &[u8], kept: &mut Vec<u8>) -> Option<()> {
    const SHOWN: [&[u8]; 13] = [
        b"IHDR", b"PLTE", b"IDAT", b"IEND", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"cICP", b"acTL", b"fcTL",
        b"fdAT",
    ];
    kept.extend(take(&mut rest, 8));
    loop {
        let (length, name) = (u32::from_be_bytes(*rest.first_chunk()?) as usize, rest.get(4..8)?);
        let chunk = take(&mut rest, length.saturating_add(12));
        kept.extend(if SHOWN.contains(&name) { chunk } else { &[] });
        if name == b"IEND" {
            return Some(());
        }
    }
}

fn webp(mut rest: &[u8]) -> Vec<u8> {
    const SHOWN: [&[u8]; 7] = [b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ANIM", b"ANMF", b"ICCP"];
    let mut kept = take(&mut rest, 12).to_vec();
    while let Some(&[a, b, c, d]) = rest.get(4..8) {
        let (name, length) = (&rest[..4], u32::from_le_bytes([a, b, c, d]) as usize);
        let chunk = take(&mut rest, length.saturating_add(9) & !1);
        kept.extend(if SHOWN.contains(&name) { chunk } else { &[] });
    }
    if let Some([b'V', b'P', b'8', b'X', .., flags]) = kept.get_mut(12..21) {
        // These two announce EXIF and XMP.
        *flags &= !0b1100;
    }
    let length = (kept.len() as u32).saturating_sub(8).to_le_bytes();
    kept.iter_mut().skip(4).zip(length).for_each(|(old, new)| *old = new);
    kept
}

fn gif(mut rest: &[u8], kept: &mut Vec<u8>) -> Option<()> {
    let table = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let header = 13 + rest.get(10).copied().map_or(0, table);
    kept.extend(take(&mut rest, header));
    loop {
        let (mut end, is_shown) = match rest {
            [0x2c, ..] => (11 + table(*rest.get(9)?), true),
            [0x21, 0xf9, ..] => (2, true),
            [0x21, ..] => (2, rest.get(3..11) == Some(b"NETSCAPE")),
            _ => {
                kept.push(0x3b);
                return Some(());
            }
        };
        while let Some(&length @ 1..) = rest.get(end) {
            end += 1 + usize::from(length);
        }
        let block = take(&mut rest, end + 1);
        kept.extend(if is_shown { block } else { &[] });
    }
}

/// AVIF finds its parts by their offsets, so they are overwritten where they lie.
fn blanked(file: &[u8]) -> Vec<u8> {
    let mut kept = file.to_vec();
    if let Some(exif) = exif_of(file)
        && let Some(start) = memmem::find(file, exif.buf())
    {
        kept[start..][..exif.buf().len()].fill(0);
    }
    let mut from = 0;
    while let Some(packet) = xmp::packet(&file[from..]) {
        kept[from..][packet.clone()].fill(b' ');
        from += packet.end;
    }
    kept
}
