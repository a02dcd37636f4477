//! CSV and TSV as spreadsheets and scripts save them.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};
use std::sync::Arc;

use csv::{ByteRecord, ReaderBuilder};

use crate::error::{Cause, InputError, Place};
use crate::format::InputFormat::Csv;
use crate::limits;
use crate::options::{TEXT_FIELD, is_named};
use crate::record::{Loaded, Next, Record, Records, TEXT_GROWTH, only, until_lost};
use crate::stream::{Source, Stream, count_lines};

const DELIMITERS: [u8; 4] = *b"|\t;,";

/// How far down the header may stand, below titles and notes.
const HEADER_LINES: usize = 30;

pub(crate) fn records(stream: Stream) -> Records {
    let (place, options) = (stream.source.place.clone(), stream.source.options.clone());
    match stream.with_full_head() {
        Err(error) => only(Err(place.error(error))),
        Ok(stream) if stream.head.trim_ascii().is_empty() => Box::new(std::iter::empty()),
        Ok(stream) => match Table::open(stream) {
            Ok(mut table) => {
                let lacking =
                    options.named_fields().filter(|wanted| !table.columns.iter().any(|it| is_named(it, wanted)));
                let notes: Vec<_> = lacking.map(|name| Err(place.error(Cause::NoColumn(name.clone())))).collect();
                Box::new(notes.into_iter().chain(until_lost(move || table.next())))
            }
            Err(error) => only(Err(error)),
        },
    }
}

struct Table {
    source: Arc<Source>,
    reader: csv::Reader<Kept>,
    delimiter: u8,
    columns: Arc<[String]>,
    /// The line at which the kept bytes start.
    line: usize,
    number: usize,
    /// Whether the latest row has its line end, and whether any row has left out its last cells.
    is_ended: bool,
    is_ragged: bool,
    rows: VecDeque<Result<(Place, ByteRecord), InputError>>,
}

impl Table {
    fn open(mut stream: Stream) -> Result<Self, InputError> {
        let source = stream.source.clone();
        let (start, delimiter) = find_header(&stream.head, &source);
        let line = 1 + count_lines(&stream.head[..start]);
        let place = source.place.at(line);
        stream.bytes.read_exact(&mut vec![0; start]).map_err(|error| place.error(error))?;
        let reader = builder(delimiter).from_reader(Kept { stream, bytes: VecDeque::new() });
        let mut table = Self {
            source,
            reader,
            delimiter,
            columns: [].into(),
            line,
            number: 0,
            is_ended: true,
            is_ragged: false,
            rows: VecDeque::new(),
        };

        let (_, header, _) = table.read_row()?.unwrap_or((place.clone(), ByteRecord::new(), Vec::new()));
        let names: Result<Vec<_>, _> = header.iter().map(|name| table.source.decode(name.into(), &place)).collect();
        let names = names?;
        table.source = table.source.with_options(table.source.options_for(names.iter()).into_owned());
        table.source.options.require_fields("column", names.iter()).map_err(|cause| place.error(cause))?;
        table.source.options.require_known_fields("column", names.iter()).map_err(|cause| place.error(cause))?;
        table.columns = distinct(&names).into();
        Ok(table)
    }

    /// The next row's place, its cells, and its bytes without the line ends around them.
    fn read_row(&mut self) -> Result<Option<(Place, ByteRecord, Vec<u8>)>, InputError> {
        let (mut cells, start) = (ByteRecord::new(), self.reader.position().byte());
        let place = self.source.place.at(self.line);
        let is_row = self.reader.read_byte_record(&mut cells).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) if error.kind() != io::ErrorKind::FileTooLarge => place.error(error),
            _ => place.error(Cause::TooLarge { what: "row", limit: limits::RECORD }),
        })?;
        let length = (self.reader.position().byte() - start) as usize;
        let mut bytes: Vec<u8> = self.reader.get_mut().bytes.drain(..length).collect();
        self.line += count_lines(&bytes);
        self.is_ended = bytes.last().is_some_and(|last| is_line_end(&last));
        let place =
            place.below(count_lines(&bytes.drain(..bytes.iter().take_while(is_line_end).count()).collect::<Vec<_>>()));
        bytes.truncate(bytes.len() - bytes.iter().rev().take_while(is_line_end).count());
        Ok(is_row.then_some((place, cells, bytes)))
    }

    fn next(&mut self) -> Next {
        loop {
            match self.rows.pop_front() {
                Some(Ok((_, cells))) if cells.iter().all(is_blank) => {}
                Some(row) => {
                    self.number += 1;
                    return Ok(Some(row.and_then(|(place, cells)| self.record(place, cells))));
                }
                None => match self.read_row()? {
                    Some((place, cells, bytes)) if is_well_quoted(&bytes, &cells) => {
                        self.rows.push_back(Ok((place, cells)));
                    }
                    Some((place, _, bytes)) => self.add_unquoted(&place, &bytes),
                    None => return Ok(None),
                },
            }
        }
    }

    /// Plain TSV has no quoting, so there a quote that opens a cell is part of the text.
    fn add_unquoted(&mut self, place: &Place, bytes: &[u8]) {
        let cells = |line: &[u8]| ByteRecord::from_iter(line.trim_ascii_end().split(|&byte| byte == self.delimiter));
        let rows: Vec<ByteRecord> = bytes.split(|&byte| byte == b'\n').map(cells).collect();
        if self.delimiter == b'\t' && rows.iter().all(|row| row.len() == self.columns.len() || row.iter().all(is_blank))
        {
            self.rows.extend(rows.into_iter().enumerate().map(|(lines, cells)| Ok((place.below(lines), cells))));
        } else {
            let last = place.below(rows.len() - 1).line.unwrap_or_default();
            let fault = format!("a quote is not closed where its cell ends, which spoils all up to line {last}");
            self.rows.push_back(Err(place.error(Csv.malformed(fault + "; write a quote inside quotes twice"))));
        }
    }

    fn record(&mut self, place: Place, cells: ByteRecord) -> Result<Record, InputError> {
        let (source, columns, number) = (self.source.clone(), self.columns.clone(), self.number);
        let lacks_text = columns.iter().skip(cells.len()).any(|name| is_named(name, &source.options.text_field));
        if lacks_text || !cells.iter().skip(columns.len()).all(is_blank) {
            let fault = format!("the header has {} columns, and this row {}", columns.len(), cells.len());
            let delimiter = char::from(self.delimiter);
            return Err(place.error(Csv.malformed(format!("{fault}; a cell with {delimiter:?} in it needs quotes"))));
        }
        let is_short = cells.len() < columns.len();
        if is_short && !self.is_ended && !self.is_ragged {
            return Err(place.error(Csv.cut_short()));
        }
        self.is_ragged |= is_short;
        Ok(Record::new(place, cells.as_slice().len() * TEXT_GROWTH, move |place| {
            let mut fields = serde_json::Map::new();
            for (at, name) in columns.iter().enumerate() {
                let cell = source.decode(cells.get(at).unwrap_or_default().into(), place)?;
                match name.as_str() {
                    "" if cell.is_empty() => None,
                    "" => fields.insert(format!("column_{}", at + 1), cell.into()),
                    _ => fields.insert(name.clone(), cell.into()),
                };
            }
            Loaded::from_fields(fields, number, &source.options, place)
        }))
    }
}

fn builder(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

fn is_line_end(byte: &&u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn is_blank(cell: &[u8]) -> bool {
    cell.trim_ascii().is_empty()
}

/// The header's first byte and its delimiter: the first line that names the text's column, or else the widest.
fn find_header(head: &[u8], source: &Source) -> (usize, u8) {
    let starts = std::iter::once(0).chain(memchr::memchr2_iter(b'\n', b'\r', head).map(|end| end + 1));
    let starts = starts.filter(|&start| head.get(start).is_some_and(|byte| !is_line_end(&byte))).take(HEADER_LINES);
    let mut widest = (0, 0, b',');
    for start in starts {
        let first_row = |delimiter| builder(delimiter).from_reader(&head[start..]).into_byte_records().next()?.ok();
        let rows = DELIMITERS.map(|delimiter| (first_row(delimiter).unwrap_or_default(), delimiter));
        let is_text = |cell: &[u8]| {
            let name = String::from_utf8_lossy(cell);
            is_named(&name, &source.options.text_field) || !source.is_only_kind && is_named(&name, TEXT_FIELD)
        };
        let named = rows.iter().filter(|(cells, _)| cells.iter().any(is_text)).max_by_key(|(cells, _)| cells.len());
        // Titles are narrower than the header. Below a line as wide, "text" is some row's value.
        if let Some((cells, delimiter)) = named.filter(|(cells, _)| widest.0 < 2 || cells.len() > widest.0) {
            // With one column no comma divides anything.
            return (start, if cells.len() == 1 { b'\t' } else { *delimiter });
        }
        for (cells, delimiter) in rows {
            let width = cells.iter().filter(|cell| !is_blank(cell)).count();
            if width > widest.0 && (widest.0 < 2 || widest.1 == start) {
                widest = (width, start, delimiter);
            }
        }
    }
    (widest.1, widest.2)
}

/// Columns' names, with a number after each that repeats an earlier one.
fn distinct(names: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let name = |(at, name): (usize, &String)| {
        let name = name.trim();
        if name.is_empty() || seen.insert(name.to_owned()) { name.to_owned() } else { format!("{name}_{}", at + 1) }
    };
    names.iter().enumerate().map(name).collect()
}

/// The parser takes any quoting and drops what it does not understand, so its cells are held against the bytes.
fn is_well_quoted(mut bytes: &[u8], cells: &ByteRecord) -> bool {
    cells.iter().all(|cell| {
        let rest = match bytes.strip_prefix(b"\"") {
            None => bytes.strip_prefix(cell),
            Some(inside) => {
                let mut pieces = cell.split(|&byte| byte == b'"');
                let first = inside.strip_prefix(pieces.next().unwrap_or_default());
                let rest = pieces.fold(first, |rest, piece| rest?.strip_prefix(b"\"\"")?.strip_prefix(piece));
                rest.and_then(|rest| rest.strip_prefix(b"\""))
            }
        };
        bytes = rest.and_then(|rest| rest.get(1..)).unwrap_or_default();
        rest.is_some()
    })
}

/// A stream that keeps what the parser has taken until its row is done, up to the limit.
struct Kept {
    stream: Stream,
    bytes: VecDeque<u8>,
}

impl Read for Kept {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.len() > limits::RECORD {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.stream.bytes.read(buffer).inspect(|&count| self.bytes.extend(&buffer[..count]))
    }
}
