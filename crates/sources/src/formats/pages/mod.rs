//! Printed pages, whether a PDF draws their lines or text recognition finds them.

pub(super) mod assembly;
mod hyphenation;
pub(super) mod line;
pub(crate) mod ocr;
mod paragraphs;
mod running_heads;
