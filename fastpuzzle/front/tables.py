"""Results as a binary table: `.npy` or Parquet."""

import shutil
import tempfile
from collections.abc import Iterable, Mapping
from typing import IO, Any

import numpy as np

from fastpuzzle._io.columns import Column, Lines, to_json, values_of
from fastpuzzle._lazy import extra
from fastpuzzle._verbs import Table
from fastpuzzle.errors import PuzzleError

ROWS_A_GROUP = 1 << 17
BYTES_A_GROUP = 64 << 20


def write_npy(results: Iterable[Any], stream: IO[bytes]) -> bool:
    """The arrays of the tables, end to end. They wait in a file, since the header counts them."""
    kind, rows = None, 0
    with tempfile.TemporaryFile() as waiting:
        for array in (r.array for r in results if isinstance(r, Table) and r.array is not None):
            if kind not in (None, (array.dtype, array.shape[1:])):
                raise PuzzleError("the grids differ in size, but an .npy array has one size")
            kind, rows = (array.dtype, array.shape[1:]), rows + len(array)
            waiting.write(array.tobytes())
        if kind is None:
            return False
        header = {"descr": np.lib.format.dtype_to_descr(kind[0]), "shape": (rows, *kind[1])}
        np.lib.format.write_array_header_1_0(stream, {**header, "fortran_order": False})
        waiting.seek(0)
        shutil.copyfileobj(waiting, stream)
    return True


def write_parquet(results: Iterable[Any], columns: Mapping[str, type], stream: IO[bytes]) -> bool:
    parquet, pa = extra("pyarrow.parquet", "parquet"), extra("pyarrow", "parquet")
    kinds = {int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    schema = pa.schema([(name, kinds.get(kind, pa.string())) for name, kind in columns.items()])
    # Grids hardly ever repeat, so neither a dictionary nor a least and greatest value helps.
    repeating = [name for name in columns if name not in ("puzzle", "solution", "canon")]
    options: dict[str, Any] = {"use_dictionary": repeating, "write_statistics": repeating}
    # Packing them would take longer than solving them, to save under a third.
    options["compression"] = {name: "snappy" if name in repeating else "none" for name in columns}
    group, rows, size = [], 0, 0
    with parquet.ParquetWriter(stream, schema, **options) as writer:
        for result in results:
            table = result if isinstance(result, Table) else Table(result.records, result)
            arrays = [_arrow_column(pa, table, field.name, field.type) for field in schema]
            group.append(pa.table(arrays, schema=schema))
            rows, size = rows + table.records, size + group[-1].nbytes
            if rows >= ROWS_A_GROUP or size >= BYTES_A_GROUP:
                writer.write_table(pa.concat_tables(group))
                group, rows, size = [], 0, 0
        if rows:
            writer.write_table(pa.concat_tables(group))
    return True


def _arrow_column(pa: Any, table: Table, name: str, kind: Any) -> Any:
    def array(values: Iterable[Any]) -> Any:
        return pa.array(
            [to_json(v) if isinstance(v, list | tuple | dict) else v for v in values], kind
        )

    value, count = table.form.data.get(name), table.records
    if isinstance(value, np.ndarray):
        column = pa.array(value, from_pandas=True).cast(kind)
    elif isinstance(value, Lines):
        starts = (value.starts - np.arange(count + 1)).astype(np.int32)
        text = bytes(value.text).replace(b"\n", b"")
        column = pa.StringArray.from_buffers(count, pa.py_buffer(starts), pa.py_buffer(text))
    elif isinstance(value, Column):
        column = array(values_of(value, count))
    elif value is None:  # this and the next spare `pa.array`, whose first call imports pandas
        column = pa.nulls(count, kind)
    elif isinstance(value, str):
        ends = np.array([0, len(encoded := value.encode())], np.int32)
        one = pa.StringArray.from_buffers(1, pa.py_buffer(ends), pa.py_buffer(encoded))
        column = pa.repeat(one[0], count)
    else:
        column = pa.repeat(array([value])[0], count)
    if not table.others:
        return column
    others = array(answer.data.get(name) for answer in table.others)
    picks = np.where(table.instead < 0, np.arange(count), count + table.instead)
    return pa.concat_arrays([column, others]).take(picks)
