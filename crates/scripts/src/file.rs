//! The bytes of a model file: numbers of varying length, strings, and floats in 16 bits or in 8.

use taleweft_neural::{FormatError, Seal};

use crate::ScriptError;
use crate::vocabulary::Vocabulary;

/// Version 2 only added settings, so a file of version 1 is read in the same way.
const SEAL: Seal = Seal { kind: "script", version: 2 };
/// So many floats of 8 bits share a unit.
const BLOCK: usize = 64;

pub(crate) fn misfit(fault: impl ToString) -> ScriptError {
    FormatError::Content(fault.to_string()).into()
}

/// Rounds floats to what a file keeps of them, so that a model answers the same before and after it is saved.
pub(crate) fn rounded(mut floats: Vec<f32>) -> Vec<f32> {
    floats.iter_mut().for_each(|float| *float = f32::from_bits(float.to_bits().wrapping_add(0x8000) & 0xffff_0000));
    floats
}

/// The same for a compact file. Their number must be a multiple of [`BLOCK`].
pub(crate) fn coarse(floats: Vec<f32>) -> Vec<f32> {
    let mut file = Writer::default();
    file.coarse_floats(&floats);
    Reader(&file.0).coarse_floats(floats.len()).expect("they were just written")
}

#[derive(Default)]
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    pub fn number(&mut self, mut number: u32) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u32);
        self.0.extend(text.as_bytes());
    }

    pub fn names(&mut self, names: &Vocabulary) {
        self.number(names.list.len() as u32);
        names.list.iter().for_each(|name| self.text(name));
    }

    pub fn floats(&mut self, floats: &[f32]) {
        self.0.extend(floats.iter().flat_map(|float| ((float.to_bits() >> 16) as u16).to_le_bytes()));
    }

    /// Each block is whole multiples of a power of two, so floats that were read from a file lose nothing more.
    pub fn coarse_floats(&mut self, floats: &[f32]) {
        for block in floats.chunks_exact(BLOCK) {
            let most = block.iter().fold(0.0, |most, float| float.abs().max(most));
            let power = (-30..30).find(|&power| most <= 127.0 * unit(power)).unwrap_or(30);
            self.0.push(power as u8);
            self.0.extend(block.iter().map(|float| (float / unit(power)).round() as i8 as u8));
        }
    }

    pub fn finish(self) -> Vec<u8> {
        [SEAL.header(&self.0), self.0].concat()
    }
}

fn unit(power: i8) -> f32 {
    f32::from_bits(((127 + i32::from(power.clamp(-30, 30))) as u32) << 23)
}

pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, ScriptError> {
        match SEAL.open(file) {
            Err(FormatError::Version { found: 1, .. }) => Ok(Self(Seal { version: 1, ..SEAL }.open(file)?)),
            opened => Ok(Self(opened?)),
        }
    }

    fn bytes(&mut self, length: usize) -> Result<&'a [u8], ScriptError> {
        self.0.split_off(..length).ok_or_else(|| misfit("it ends early"))
    }

    pub fn number(&mut self) -> Result<u32, ScriptError> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.bytes(1)?[0];
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(misfit("a number is too long"))
    }

    pub fn text(&mut self) -> Result<&'a str, ScriptError> {
        let length = self.number()?;
        str::from_utf8(self.bytes(length as usize)?).map_err(misfit)
    }

    pub fn names(&mut self) -> Result<Vocabulary, ScriptError> {
        (0..self.number()?).map(|_| self.text()).collect()
    }

    pub fn coarse_floats(&mut self, count: usize) -> Result<Vec<f32>, ScriptError> {
        let mut floats = Vec::new();
        for block in self.bytes(count / BLOCK * (1 + BLOCK))?.chunks_exact(1 + BLOCK) {
            let unit = unit(block[0] as i8);
            floats.extend(block[1..].iter().map(|&byte| f32::from(byte as i8) * unit));
        }
        Ok(floats)
    }

    pub fn floats(&mut self, count: usize) -> Result<Vec<f32>, ScriptError> {
        let halves = self.bytes(2 * count)?.as_chunks().0.iter();
        let floats: Vec<_> = halves.map(|&half| f32::from_bits(u32::from(u16::from_le_bytes(half)) << 16)).collect();
        if floats.iter().all(|float| float.is_finite()) { Ok(floats) } else { Err(misfit("a weight is no number")) }
    }
}
