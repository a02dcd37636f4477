//! PDF. `load` parses the file, `page` finds where its glyphs stand, and `lines` and `reading_order` make lines of them.

pub(crate) mod document;
mod font;
mod glyph_names;
mod lines;
mod load;
mod page;
mod reading_order;
mod scan;
mod standard_fonts;
mod tokens;
