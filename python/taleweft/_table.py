"""Rows, with the command line's columns."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from . import _html

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    import pyarrow as pa

_SHOWN = 10


class Table:
    """Rows as Arrow. `table[0]` and iterating give dicts, and `table["verb"]` gives a column as a list."""

    def __init__(self, parquet: bytes) -> None:
        self._parquet = parquet

    @cached_property
    def _arrow(self) -> pa.Table:
        # It is slow to import, and reading does without it.
        import pyarrow as pa
        from pyarrow import parquet

        return parquet.ParquetFile(pa.BufferReader(self._parquet)).read(use_threads=False)

    @property
    def columns(self) -> list[str]:
        return list(self._arrow.column_names)

    def to_arrow(self) -> pa.Table:
        return self._arrow

    def to_pandas(self) -> pd.DataFrame:
        frame: pd.DataFrame = self._arrow.to_pandas()
        return frame

    def to_polars(self) -> pl.DataFrame:
        import polars as pl

        return pl.DataFrame(self._arrow)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._arrow.__arrow_c_stream__(requested_schema)

    def __len__(self) -> int:
        return len(self._arrow)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for batch in self._arrow.to_batches(max_chunksize=1024):
            yield from batch.to_pylist()

    @overload
    def __getitem__(self, key: SupportsIndex) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, key: str | slice) -> list[Any]: ...
    def __getitem__(self, key: SupportsIndex | str | slice) -> Any:
        if isinstance(key, str | slice):
            return self._arrow[key].to_pylist()
        return self._arrow.slice(range(len(self))[key], 1).to_pylist()[0]

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._parquet,)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {', '.join(self.columns)}>"

    def _repr_html_(self) -> str:
        return _html.table(self.columns, self[:_SHOWN], len(self))
