//! A picture's pixels, upright and no larger than a screen needs.

use std::fmt::Display;
use std::io::Cursor;

use jpeg_decoder::PixelFormat;
use tiff::ColorType;
use tiff::decoder::{DecodingResult, Limits};
use zune_png::zune_core::bytestream::ZCursor;
use zune_png::zune_core::options::DecoderOptions;

use crate::PictureError;
use crate::metadata::orientation;

/// The most pixels of a picture that is decoded.
pub const MOST_PIXELS: usize = 120_000_000;

/// The longest side that is kept.
const SIDE: usize = 1600;

const QUALITY: u8 = 85;

/// A picture in red, green and blue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// Its width, which is at least 1.
    pub width: usize,
    /// Its height, which is at least 1.
    pub height: usize,
    /// Three bytes for each pixel, row after row.
    pub colours: Vec<u8>,
}

fn damaged(error: impl Display) -> PictureError {
    PictureError::Damaged(error.to_string())
}

fn checked(width: usize, height: usize) -> Result<(usize, usize), PictureError> {
    match width.saturating_mul(height) {
        0 => Err(damaged("it has no pixels")),
        1..=MOST_PIXELS => Ok((width, height)),
        _ => Err(PictureError::TooLarge(width, height)),
    }
}

impl Pixels {
    /// Decodes a JPEG, PNG, WebP or TIFF file.
    pub fn of(file: &[u8]) -> Result<Self, PictureError> {
        let whole = match file {
            [0xff, 0xd8, ..] => Self::of_jpeg(file),
            [0x89, b'P', b'N', b'G', ..] => Self::of_png(file),
            [b'R', b'I', b'F', b'F', ..] => Self::of_webp(file),
            [b'I', b'I', ..] | [b'M', b'M', ..] => Self::of_tiff(file),
            _ => Err(PictureError::Unsupported),
        }?;
        let longest = whole.width.max(whole.height).max(SIDE);
        let [width, height] = [whole.width, whole.height].map(|side| (side * SIDE / longest).max(1));
        Ok(if longest > SIDE { whole.resized(width, height) } else { whole }.turned(orientation(file)))
    }

    fn of_jpeg(file: &[u8]) -> Result<Self, PictureError> {
        let mut decoder = jpeg_decoder::Decoder::new(file);
        decoder.read_info().map_err(damaged)?;
        let info = decoder.info().ok_or(PictureError::Unsupported)?;
        checked(info.width.into(), info.height.into())?;
        let (width, height) = decoder.scale(SIDE as u16, SIDE as u16).map_err(damaged)?;
        let samples = decoder.decode().map_err(damaged)?;
        let samples = match info.pixel_format {
            PixelFormat::L16 => return Err(PictureError::Unsupported),
            PixelFormat::CMYK32 => of_inks(&samples),
            PixelFormat::L8 | PixelFormat::RGB24 => samples,
        };
        Self::of_samples((width.into(), height.into()), samples)
    }

    fn of_png(file: &[u8]) -> Result<Self, PictureError> {
        let options = DecoderOptions::default().set_max_width(1 << 24).set_max_height(1 << 24);
        let mut decoder =
            zune_png::PngDecoder::new_with_options(ZCursor::new(file), options.png_set_strip_to_8bit(true));
        let damaged = |error| damaged(format!("{error:?}").trim());
        decoder.decode_headers().map_err(damaged)?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        Self::of_samples(checked(width, height)?, decoder.decode_raw().map_err(damaged)?)
    }

    fn of_webp(file: &[u8]) -> Result<Self, PictureError> {
        let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
        let size = checked(decoder.dimensions().0 as usize, decoder.dimensions().1 as usize)?;
        let mut samples = vec![0; decoder.output_buffer_size().unwrap_or_default()];
        decoder.read_image(&mut samples).map_err(damaged)?;
        Self::of_samples(size, samples)
    }

    fn of_tiff(file: &[u8]) -> Result<Self, PictureError> {
        let refused = |error| match error {
            tiff::TiffError::UnsupportedError(_) => PictureError::Unsupported,
            error => damaged(error),
        };
        let mut limits = Limits::default();
        (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (8 * MOST_PIXELS, file.len());
        let mut decoder = tiff::decoder::Decoder::new(Cursor::new(file)).map_err(refused)?.with_limits(limits);
        let (width, height) = decoder.dimensions().map_err(refused)?;
        let (size, colours) = (checked(width as usize, height as usize)?, decoder.colortype().map_err(refused)?);
        let samples = match (colours, decoder.read_image().map_err(refused)?) {
            (ColorType::Gray(8) | ColorType::RGB(8) | ColorType::RGBA(8), DecodingResult::U8(samples)) => samples,
            (ColorType::CMYK(8), DecodingResult::U8(inks)) => of_inks(&inks),
            (ColorType::Gray(_) | ColorType::RGB(_) | ColorType::RGBA(_), DecodingResult::U16(samples)) => {
                samples.into_iter().map(|sample| (sample >> 8) as u8).collect()
            }
            _ => return Err(PictureError::Unsupported),
        };
        Self::of_samples(size, samples)
    }

    /// From grey or colour, with or without transparency, through which white shows.
    fn of_samples((width, height): (usize, usize), samples: Vec<u8>) -> Result<Self, PictureError> {
        let on_white = |value: u8, cover: u8| 255 - (u16::from(255 - value) * u16::from(cover) / 255) as u8;
        let colours = match (samples.len() / (width * height), samples.len() % (width * height)) {
            (1, 0) => samples.iter().flat_map(|&grey| [grey; 3]).collect(),
            (2, 0) => samples.chunks(2).flat_map(|it| [on_white(it[0], it[1]); 3]).collect(),
            (3, 0) => samples,
            (4, 0) => samples.chunks(4).flat_map(|it| [0, 1, 2].map(|at| on_white(it[at], it[3]))).collect(),
            _ => return Err(PictureError::Unsupported),
        };
        Ok(Self { width, height, colours })
    }

    /// Each new pixel is the mean of the area that it covers.
    pub(crate) fn resized(&self, width: usize, height: usize) -> Self {
        let (across, down) = (covered(self.width, width), covered(self.height, height));
        let (mut colours, mut row) = (Vec::with_capacity(3 * width * height), vec![0.0; 3 * self.width]);
        for rows in down {
            row.fill(0.0);
            for (y, share) in rows {
                let source = &self.colours[3 * self.width * y..];
                row.iter_mut().zip(source).for_each(|(sum, &value)| *sum += share * f32::from(value));
            }
            for columns in &across {
                let mean = |colour: usize| columns.iter().map(|&(x, share)| share * row[3 * x + colour]).sum::<f32>();
                colours.extend([mean(0), mean(1), mean(2)].map(|mean| (mean + 0.5) as u8));
            }
        }
        Self { width, height, colours }
    }

    /// As EXIF's orientation asks.
    pub(crate) fn turned(self, orientation: u8) -> Self {
        if orientation == 1 {
            return self;
        }
        let (width, height) = if orientation > 4 { (self.height, self.width) } else { (self.width, self.height) };
        let source = |at: usize| {
            let (x, y) = if orientation > 4 { (at / width, at % width) } else { (at % width, at / width) };
            let x = if matches!(orientation, 2 | 3 | 7 | 8) { self.width - 1 - x } else { x };
            let y = if matches!(orientation, 3 | 4 | 6 | 7) { self.height - 1 - y } else { y };
            self.colours.as_chunks::<3>().0[y * self.width + x]
        };
        Self { width, height, colours: (0..width * height).flat_map(source).collect() }
    }

    /// Whether most of it is white, as a page is.
    pub fn is_paper(&self) -> bool {
        let white = self.colours.chunks(3).filter(|pixel| pixel.iter().all(|&value| value > 215)).count();
        white * 5 > self.width * self.height * 4
    }

    /// A JPEG file with no metadata.
    pub fn to_jpeg(&self) -> Vec<u8> {
        let (mut file, width, height) = (Vec::new(), self.width as u16, self.height as u16);
        let encoder = jpeg_encoder::Encoder::new(&mut file, QUALITY);
        encoder.encode(&self.colours, width, height, jpeg_encoder::ColorType::Rgb).expect("there are so many pixels");
        file
    }
}

fn of_inks(inks: &[u8]) -> Vec<u8> {
    let light = |ink: u8, black: u8| (u16::from(255 - ink) * u16::from(255 - black) / 255) as u8;
    inks.chunks_exact(4).flat_map(|it| [0, 1, 2].map(|at| light(it[at], it[3]))).collect()
}

/// For each of `new` stretches of a side, the `old` ones that it covers, with their shares of it.
fn covered(old: usize, new: usize) -> Vec<Vec<(usize, f32)>> {
    let parts = |at: usize| {
        let (start, end) = (at * old, (at + 1) * old);
        let share = |part: usize| (end.min((part + 1) * new) - start.max(part * new)) as f32 / old as f32;
        (start / new..end.div_ceil(new)).map(|part| (part, share(part))).collect()
    };
    (0..new).map(parts).collect()
}
