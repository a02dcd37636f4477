//! Where results go, and in what form: a table, or a page for people.

mod destination;
mod error;
mod format;
mod output;
mod page;
mod sink;
mod table;

pub use destination::Destination;
pub use error::OutputError;
pub use format::OutputFormat;
pub use output::Output;
pub use page::{Ink, Page, Screen, printable};
pub use sink::{Encoded, Encoder, Sink};
pub use table::{Kind, Row, Rows, Table, excel_csv, json_line};
