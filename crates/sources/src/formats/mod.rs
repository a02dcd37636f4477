//! The formats that hold documents. Each has a file or a folder that turns bytes into records.

pub(crate) mod conllu;
pub(crate) mod epub;
pub(crate) mod feed;
mod gutenberg;
pub(crate) mod html;
pub(crate) mod inscript;
pub(crate) mod json;
pub(crate) mod markdown;
pub(crate) mod office;
pub(crate) mod package;
pub(crate) mod pages;
#[cfg(feature = "pdf")]
pub(crate) mod pdf;
mod photo;
pub(crate) mod picture;
mod prose;
pub(crate) mod subtitles;
pub(crate) mod table;
pub(crate) mod text;
mod xml;
