//! The files of Microsoft Office and LibreOffice.

pub(crate) mod conversion;
pub(crate) mod docx;
pub(crate) mod opendocument;
pub(crate) mod pptx;
pub(crate) mod rtf;
mod sheet;
pub(crate) mod spreadsheet;
pub(crate) mod xlsx;
