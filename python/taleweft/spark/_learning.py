"""Script models and schemas, counted by Spark's own aggregation."""

from collections.abc import Iterable, Iterator
from typing import Unpack

import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as sql
from pyspark.sql.pandas.types import from_arrow_schema

from .._errors import InputError, warn
from .._inputs import Names
from .._jobs import follow, pipeline, result
from .._native import Parts
from .._schemas import Method, Schemas, arguments_of, noted
from .._scripts import Model, ModelOptions, settings_of
from ._reading import ColumnOptions, inputs_in, line_of, outcomes_of, task_pipeline

# However many tasks look for examples, the driver gets no more parts than this.
_EXAMPLE_PARTS = 8
_COUNTS = "key string, count long"
# The key under which unread rows are counted. No real count has it.
_UNREAD = ""


class LearningOptions(ColumnOptions, ModelOptions, total=False):
    """Where a row has its parts, and what to learn."""


def script_counts(frame: DataFrame, model: str = "weighted-bigram", **options: Unpack[LearningOptions]) -> DataFrame:
    """A script model's counts as rows of `key` and `count`. The empty key counts the rows that were not read."""
    settings = _settings(model, options)
    line, native_options = line_of(
        frame, {name: it for name, it in options.items() if name in ColumnOptions.__annotations__}
    )

    def count(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        unread = 0
        for batch in batches:
            for kind, value in follow(
                Parts.tally(task_pipeline(options.get("reader")), settings), inputs_in(batch), native_options
            ):
                if kind == "end":
                    yield _count_batch(*value)
                else:
                    unread += value.is_failure
        yield _count_batch([_UNREAD], [unread])

    return _summed(frame.select(line).mapInArrow(count, _COUNTS)).where(sql.col("count") > 0)


def learn(frame: DataFrame, model: str = "weighted-bigram", **options: Unpack[LearningOptions]) -> Model:
    """The very model that `taleweft learn` makes of the same rows. It must be one of those that only count."""
    counts = dict(zip(*_collected(script_counts(frame, model, **options)), strict=True))
    _tell_unread(counts.pop(_UNREAD, 0), has_read=bool(counts))
    return Model(result(Parts.model(pipeline(), _settings(model, options), (list(counts), list(counts.values())))))


def schema_counts(
    frame: DataFrame, *, method: Method | None = None, keep_reprints: bool = False, **options: Unpack[ColumnOptions]
) -> DataFrame:
    """The counts that schemas are learned from, as rows of `key` and `count`, without those too rare to matter."""
    return _schema_counts(_kept(_outlines(frame, options), keep_reprints), arguments_of((), method, None))


def schemas(
    frame: DataFrame,
    *,
    seeds: Names = (),
    method: Method | None = None,
    verbs: int | None = None,
    keep_reprints: bool = False,
    **options: Unpack[ColumnOptions],
) -> Schemas:
    """The very schemas, with their examples, that `taleweft schemas` learns from the same rows."""
    arguments = arguments_of(seeds, method, verbs)
    # Wrong arguments should fail before the reading.
    Parts.count([], arguments)
    outlines = _outlines(frame, options).persist(StorageLevel.DISK_ONLY)
    try:
        rows, read = outlines.agg(sql.count("*"), sql.count("rank")).collect()[0]
        _tell_unread(rows - read, has_read=read > 0)
        kept = _kept(outlines, keep_reprints)
        learned = noted(result(Parts.schemas(pipeline(), arguments, _collected(_schema_counts(kept, arguments)))))
        return Schemas(Parts.with_examples(learned._native, _examples(kept, learned)))
    finally:
        outlines.unpersist()


def _outlines(frame: DataFrame, options: ColumnOptions) -> DataFrame:
    """The little of each document that schemas need, or nulls."""
    line, native_options = line_of(frame, options)
    schema = pa.schema({"bands": pa.list_(pa.int64()), "rank": pa.int64(), "outline": pa.binary()})

    def outline(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            outcomes = outcomes_of(Parts.outlines(task_pipeline(options.get("reader"))), batch, native_options)
            rows = [row or (None, None, None) for row, _ in outcomes]
            yield pa.record_batch([[row[at] for row in rows] for at in range(3)], schema=schema)

    return frame.select(line).mapInArrow(outline, from_arrow_schema(schema))


def _kept(outlines: DataFrame, keep_reprints: bool) -> DataFrame:
    """An original has the least rank in all its bands, and passes once."""
    outlines = outlines.where(sql.isnotnull("rank"))
    if not keep_reprints:
        bands = outlines.select("rank", sql.explode("bands").alias("band"))
        ranked = bands.select("rank", sql.min("rank").over(Window.partitionBy("band")).alias("least"))
        reprints = ranked.where(sql.col("rank") > sql.col("least")).select("rank")
        outlines = outlines.select("rank", "outline").join(reprints, "rank", "left_anti").dropDuplicates(["rank"])
    return outlines.select("outline")


def _schema_counts(outlines: DataFrame, arguments: str) -> DataFrame:
    def count(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            yield _count_batch(*Parts.count(batch[0].to_pylist(), arguments))

    thresholds = sql.create_map(*(sql.lit(cell) for row in Parts.thresholds() for cell in row))
    least = thresholds[sql.substring_index("key", " ", 1)]
    return _summed(outlines.mapInArrow(count, _COUNTS)).where(sql.col("count") >= least)


def _examples(outlines: DataFrame, learned: Schemas) -> list[str]:
    def find(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        found: list[str] = []
        for batch in batches:
            found = [Parts.examples(learned._native, found, batch[0].to_pylist())]
        yield pa.record_batch({"found": pa.array(found, pa.string())})

    def merge(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        found: list[str] = []
        for batch in batches:
            found = [Parts.examples(learned._native, found + batch[0].to_pylist(), [])]
        yield pa.record_batch({"found": pa.array(found, pa.string())})

    parts = outlines.mapInArrow(find, "found string").repartition(_EXAMPLE_PARTS).mapInArrow(merge, "found string")
    return [row.found for row in parts.collect()]


def _settings(model: str, options: LearningOptions) -> str:
    settings = settings_of(
        model, {name: it for name, it in options.items() if name not in ColumnOptions.__annotations__}
    )
    Parts.check_counted(settings)
    return settings


def _count_batch(keys: list[str], counts: list[int]) -> pa.RecordBatch:
    return pa.record_batch({"key": pa.array(keys, pa.string()), "count": pa.array(counts, pa.int64())})


def _summed(counts: DataFrame) -> DataFrame:
    return counts.groupBy("key").agg(sql.sum("count").alias("count"))


def _collected(counts: DataFrame) -> tuple[list[str], list[int]]:
    table = counts.toArrow()
    return table["key"].to_pylist(), table["count"].to_pylist()


def _tell_unread(unread: int, *, has_read: bool) -> None:
    advice = "taleweft.spark.read tells why, in its column `error`"
    if unread and not has_read:
        raise InputError(f"none of the {unread:,} rows could be read; {advice}")
    if unread:
        warn(f"left out {unread:,} row(s) that could not be read; {advice}")
