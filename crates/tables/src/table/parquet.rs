//! Tables as Parquet.

use std::io;
use std::sync::Arc;

use parquet::basic::{Compression, ConvertedType, Repetition, Type as Physical};
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;
use serde_json::Value;

use super::Kind;
use super::spool::Spool;
use crate::{Output, OutputError};

/// The cells and the bytes of rows at which a row group is written, which bound the memory.
const GROUP_CELLS: usize = 400_000;
const GROUP_BYTES: usize = 16 << 20;

pub(super) fn write(own: &[(&str, Kind)], spool: Spool, output: &mut Output) -> Result<(), OutputError> {
    let name = output.name().to_owned();
    let failed = |error: ParquetError| OutputError::Write { name: name.clone(), source: io_error(error) };
    let fields = spool.columns();
    let all = || own.iter().copied().chain(fields.iter().map(|(name, kind)| (name.as_str(), *kind)));
    let properties = Arc::new(WriterProperties::builder().set_compression(Compression::SNAPPY).build());
    let mut file =
        schema(all()).and_then(|schema| SerializedFileWriter::new(output, schema, properties)).map_err(failed)?;

    let mut columns: Vec<Column> = all().map(|(_, kind)| Column::new(kind)).collect();
    let (mut cells, mut bytes) = (0, 0);
    spool.replay(|fields, rows| {
        for row in rows {
            let own: Vec<Value> = serde_json::from_slice(row).map_err(|error| failed(io::Error::from(error).into()))?;
            columns.iter_mut().zip(own.iter().chain(fields)).for_each(|(column, cell)| column.push(cell));
            (cells, bytes) = (cells + columns.len(), bytes + row.len());
            if cells >= GROUP_CELLS || bytes >= GROUP_BYTES {
                write_group(&mut file, &mut columns).map_err(failed)?;
                (cells, bytes) = (0, 0);
            }
        }
        Ok(())
    })?;
    if cells > 0 {
        write_group(&mut file, &mut columns).map_err(failed)?;
    }
    file.close().map(drop).map_err(failed)
}

/// The system's own error where there is one, so that a closed pipe is known for what it is.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |cause| *cause),
        _ => io::Error::other(error),
    }
}

fn schema<'a>(columns: impl Iterator<Item = (&'a str, Kind)>) -> ParquetResult<Arc<Type>> {
    let field = |(name, kind): (&str, Kind)| {
        let (physical, converted) = match kind {
            Kind::Text | Kind::Texts => (Physical::BYTE_ARRAY, ConvertedType::UTF8),
            Kind::Integer | Kind::Integers => (Physical::INT64, ConvertedType::NONE),
            Kind::Number => (Physical::DOUBLE, ConvertedType::NONE),
            Kind::Boolean => (Physical::BOOLEAN, ConvertedType::NONE),
        };
        let leaf = |name| Type::primitive_type_builder(name, physical).with_converted_type(converted);
        if !is_list(kind) {
            return leaf(name).with_repetition(Repetition::OPTIONAL).build().map(Arc::new);
        }
        let element = leaf("element").with_repetition(Repetition::REQUIRED).build()?;
        let items = Type::group_type_builder("list").with_repetition(Repetition::REPEATED);
        let list = Type::group_type_builder(name).with_converted_type(ConvertedType::LIST);
        let items = items.with_fields(vec![element.into()]).build()?;
        list.with_repetition(Repetition::OPTIONAL).with_fields(vec![items.into()]).build().map(Arc::new)
    };
    let fields = columns.map(field).collect::<ParquetResult<_>>()?;
    Type::group_type_builder("schema").with_fields(fields).build().map(Arc::new)
}

fn is_list(kind: Kind) -> bool {
    matches!(kind, Kind::Texts | Kind::Integers)
}

fn write_group(file: &mut SerializedFileWriter<&mut Output>, columns: &mut [Column]) -> ParquetResult<()> {
    let mut group = file.next_row_group()?;
    for column in columns {
        let column = std::mem::replace(column, Column::new(column.kind));
        let mut writer = group.next_column()?.expect("the schema has every column");
        let (defined, repeated) = (Some(&*column.definitions), is_list(column.kind).then_some(&*column.repetitions));
        match writer.untyped() {
            ColumnWriter::BoolColumnWriter(writer) => writer.write_batch(&column.booleans, defined, repeated),
            ColumnWriter::Int64ColumnWriter(writer) => writer.write_batch(&column.integers, defined, repeated),
            ColumnWriter::DoubleColumnWriter(writer) => writer.write_batch(&column.numbers, defined, repeated),
            ColumnWriter::ByteArrayColumnWriter(writer) => writer.write_batch(&column.texts, defined, repeated),
            _ => unreachable!("the schema has no other type"),
        }?;
        writer.close()?;
    }
    group.close().map(drop)
}

/// One column of a row group: its values in the list for its kind, and Parquet's levels for nulls and lists.
struct Column {
    kind: Kind,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    booleans: Vec<bool>,
    integers: Vec<i64>,
    numbers: Vec<f64>,
    texts: Vec<ByteArray>,
}

impl Column {
    fn new(kind: Kind) -> Self {
        let (definitions, repetitions, booleans, integers, numbers, texts) = Default::default();
        Self { kind, definitions, repetitions, booleans, integers, numbers, texts }
    }

    fn push(&mut self, cell: &Value) {
        match cell {
            Value::Null => self.push_levels(0, 0),
            Value::Array(items) if is_list(self.kind) && items.is_empty() => self.push_levels(1, 0),
            Value::Array(items) if is_list(self.kind) => {
                for (at, item) in items.iter().enumerate() {
                    self.push_value(item);
                    self.push_levels(2, (at > 0).into());
                }
            }
            _ => {
                self.push_value(cell);
                self.push_levels(1, 0);
            }
        }
    }

    fn push_levels(&mut self, definition: i16, repetition: i16) {
        self.definitions.push(definition);
        self.repetitions.push(repetition);
    }

    fn push_value(&mut self, value: &Value) {
        match self.kind {
            Kind::Boolean => self.booleans.extend(value.as_bool()),
            Kind::Integer | Kind::Integers => self.integers.extend(value.as_i64()),
            Kind::Number => self.numbers.extend(value.as_f64()),
            Kind::Text | Kind::Texts => {
                let json = if value.is_string() { String::new() } else { value.to_string() };
                let text = value.as_str().unwrap_or(&json);
                // A document's rows repeat its fields, and then share one copy.
                let last = self.texts.last().filter(|last| last.data() == text.as_bytes());
                self.texts.push(last.cloned().unwrap_or_else(|| text.into()));
            }
        }
    }
}
