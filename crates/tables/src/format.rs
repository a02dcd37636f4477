//! The formats that results are written in.

use std::fmt;
use std::path::Path;

use taleweft_sources::Compression;

/// A way to write results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    /// For people.
    Text,
    /// A JSON object a line.
    Jsonl,
    /// A table with commas.
    Csv,
    /// The same after a byte order mark, without which Excel does not take it for UTF-8.
    ExcelCsv,
    /// A table with tabs.
    Tsv,
    /// A table with typed columns. It needs the crate's feature `parquet`.
    Parquet,
    /// Trees, with entities as CorefUD has them.
    Conllu,
    /// A picture.
    Svg,
    /// A network.
    Graphml,
}

impl OutputFormat {
    /// The formats of results that are rows, the usual one first.
    pub const FOR_ROWS: &[Self] = &[Self::Text, Self::Jsonl, Self::Csv, Self::ExcelCsv, Self::Tsv, Self::Parquet];

    /// The formats of rows that can also be drawn.
    pub const FOR_PICTURES: &[Self] =
        &[Self::Text, Self::Jsonl, Self::Csv, Self::ExcelCsv, Self::Tsv, Self::Parquet, Self::Svg];

    /// The formats of a network, whose rows are its edges.
    pub const FOR_NETWORKS: &[Self] =
        &[Self::Text, Self::Jsonl, Self::Csv, Self::ExcelCsv, Self::Tsv, Self::Parquet, Self::Graphml];

    /// The formats of whole documents, the usual one first. A table has a row for each word.
    pub const FOR_DOCUMENTS: &[Self] =
        &[Self::Jsonl, Self::Conllu, Self::Text, Self::Csv, Self::ExcelCsv, Self::Tsv, Self::Parquet];

    /// The format's name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Jsonl => "jsonl",
            Self::Csv => "csv",
            Self::ExcelCsv => "excel-csv",
            Self::Tsv => "tsv",
            Self::Parquet => "parquet",
            Self::Conllu => "conllu",
            Self::Svg => "svg",
            Self::Graphml => "graphml",
        }
    }

    pub(crate) fn is_delimited(self) -> bool {
        matches!(self, Self::Csv | Self::ExcelCsv | Self::Tsv)
    }

    /// The one of `formats` that a file's extension names, under any compression, or else that extension.
    /// A name without one, such as `/dev/stdout`, gets the first.
    pub fn of_path(path: &Path, formats: &[Self]) -> Result<Self, String> {
        let Some(extension) = Compression::split_extension(path).0 else { return Ok(formats[0]) };
        let name = match extension.as_str() {
            "txt" => "text",
            "ndjson" => "jsonl",
            name => name,
        };
        formats.iter().copied().find(|format| format.as_str() == name).ok_or(extension)
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
