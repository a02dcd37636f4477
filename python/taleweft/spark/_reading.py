"""Rows to documents. Spark writes each row as a line of JSON, which is then read as a file's line is."""

import functools
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, TypedDict, Unpack

import pyarrow as pa
import pyarrow.json
from pyspark import TaskContext
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StringType, StructType

from .. import _native
from .._errors import UsageError
from .._inputs import Input, Names, Path, listed
from .._jobs import follow, pipeline
from .._native import Parts
from .._options import given

COLUMNS = ("sentences", "words", "entities", "times", "events", "chains", "quotes")

# The bytes of results that a task holds before it hands them to Spark.
_BATCH_BYTES = 8 << 20
_SCALARS = {"string": pa.string(), "integer": pa.int32(), "number": pa.float64(), "boolean": pa.bool_()}


class ColumnOptions(TypedDict, total=False):
    """Where a row has its parts and what reads it, under the command line's names."""

    text_field: str
    id_field: str
    title_field: str
    date_field: str
    date_order: Literal["day-first", "month-first"]
    any_language: bool
    reader: Path


def read(frame: DataFrame, *, columns: Names = COLUMNS, **options: Unpack[ColumnOptions]) -> DataFrame:
    """Add each text's `columns`, nested as in `taleweft read`, and `error`, which says why a row was not read.

    A column that has one of these names already is kept with `input_` before it.
    """
    names = listed(columns)
    if not names or not set(names) <= set(COLUMNS) or len(set(names)) < len(names):
        raise UsageError(f"the columns must be some of: {', '.join(COLUMNS)}")
    line, native_options = line_of(frame, options, is_null_empty=False)
    nested = pa.schema([_document_schema().field(name) for name in names])
    added = from_arrow_schema(nested.append(pa.field("error", pa.string())))
    kept = frame.select("*", line).toDF(*_renamed(frame.columns, added.names), "taleweft_line")

    def read_batches(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            done = 0
            job = Parts.lines(task_pipeline(options.get("reader")), names)
            for outcomes in _in_batches(outcomes_of(job, batch, native_options)):
                lines = b"".join(b"{}\n" if error else line for line, error in outcomes)
                arrays = [column.combine_chunks() for column in _parsed(lines, nested).columns]
                errors = pa.array([error for _, error in outcomes], pa.string())
                given = batch.slice(done, len(outcomes)).columns[:-1]
                yield pa.record_batch([*given, *arrays, errors], names=output.names)
                done += len(outcomes)

    output = StructType(kept.schema.fields[:-1] + added.fields)
    return kept.mapInArrow(read_batches, output)


def line_of(frame: DataFrame, options: Mapping[str, Any], *, is_null_empty: bool = True) -> tuple[Column, str]:
    """Each row as JSON, with what `read` has added to it before, and the options to read that with."""
    if unknown := options.keys() - ColumnOptions.__annotations__.keys():
        raise UsageError(f"there is no option {min(unknown)!r}")
    fields = {field.name.lower(): field for field in frame.schema.fields}
    cells = {}
    for name in ("text", "id", "title", "date"):
        wanted = options.get(f"{name}_field", name)
        if field := fields.get(wanted.lower()):
            if name == "text" and not isinstance(field.dataType, StringType):
                raise UsageError(f"the column {wanted!r} must hold strings, not {field.dataType.simpleString()}")
            cells[name] = sql.col(f"`{field.name.replace('`', '``')}`").cast("string")
        elif name == "text" or f"{name}_field" in options:
            raise UsageError(f"no column is named {wanted!r}; found {frame.columns}; name one with {name}_field=")
    text = cells["text"]
    # An id must come out the same when a task is retried, which a row's number need not.
    cells["id"] = sql.coalesce(cells.get("id", sql.lit(None)), sql.substring(sql.sha2(text, 256), 1, 16), sql.lit("0"))
    if is_null_empty:
        cells["text"] = sql.coalesce(text, sql.lit(""))
    ours = from_arrow_schema(_document_schema())
    if all(
        name in fields and fields[name].dataType.simpleString() == ours[name].dataType.simpleString()
        for name in COLUMNS
    ):
        cells |= {name: sql.col(name) for name in COLUMNS}
    line = sql.to_json(sql.struct(*(cell.alias(name) for name, cell in cells.items())), {"ignoreNullFields": "true"})
    line = sql.when(cells["text"].isNotNull(), line).otherwise(sql.lit('{"text": false}'))
    native_options = given(date_order=options.get("date_order"), any_language=options.get("any_language"))
    Parts.check_reading(native_options)
    # A wrong reader should fail on the driver, and a warning be seen there.
    task_pipeline(options.get("reader"))
    return line.cast("binary").alias("taleweft_line"), native_options


def task_pipeline(reader: Path | None) -> _native.Pipeline:
    """Spark keeps its Python workers from task to task, and each keeps its model."""
    task = TaskContext.get()
    return pipeline({"threads": max(1, int(task.cpus())) if task else 1, "reader": reader})


def inputs_in(batch: pa.RecordBatch) -> Iterator[Input]:
    return (("row", "jsonl", line.as_py()) for line in batch.columns[-1])


def outcomes_of(job: _native.Job, batch: pa.RecordBatch, options: str) -> Iterator[tuple[Any, str | None]]:
    """For each row in turn, what the job made of it or why it made nothing."""
    for kind, value in follow(job, inputs_in(batch), options):
        if kind == "item":
            yield value, None
        elif kind == "problem" and value.is_failure:
            yield None, value.cause


def _in_batches(outcomes: Iterable[tuple[Any, str | None]]) -> Iterator[list[tuple[Any, str | None]]]:
    batch, size = [], 0
    for line, error in outcomes:
        batch.append((line, error))
        size += len(line or b"")
        if size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _parsed(lines: bytes, schema: pa.Schema) -> pa.Table:
    return pyarrow.json.read_json(
        pa.BufferReader(lines),
        pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1),
        pyarrow.json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="error"),
    )


def _renamed(columns: list[str], taken: list[str]) -> list[str]:
    def free(name: str) -> str:
        return free(f"input_{name}") if name.lower() in (*taken, *map(str.lower, columns)) else name

    return [free(name) if name.lower() in taken else name for name in columns]


@functools.cache
def _document_schema() -> pa.Schema:
    """The nested columns, from the JSON Schema that the Rust types give of themselves."""
    root = json.loads(_native.Document.schema())

    def arrow_type(node: dict[str, Any]) -> pa.DataType:
        if "$ref" in node:
            return arrow_type(root["$defs"][node["$ref"].rpartition("/")[2]])
        if choices := node.get("anyOf") or node.get("oneOf"):
            return arrow_type(next(choice for choice in choices if choice.get("type") != "null"))
        kind = next(kind for kind in listed(node["type"]) if kind != "null")
        if kind == "object":
            return pa.struct({name: arrow_type(field) for name, field in node["properties"].items()})
        return pa.list_(arrow_type(node["items"])) if kind == "array" else _SCALARS[kind]

    return pa.schema({name: arrow_type(root["properties"][name]) for name in COLUMNS})
