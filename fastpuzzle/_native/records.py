"""Named, mutable records, declared once for Python and for kernels.

    class Step(Record):
        cell: UInt8
        score: float
        path: Annotated[U8, 81]

A field is an `int` (64 bits), a `float`, a `bool`, one of the narrow types below, another record,
or an array of fixed length. The layout is a C struct's. A value too large for its field is cut.

| | In Python | In a kernel |
|---|---|---|
| `Step(cell=3)`, other fields zero | starts a cache line | is on the stack |
| `step.cell` | an int | an int64 |
| `step.path` | a numpy view | a flat array |
| `Records[Step]` | `Step.array(n)`, a structured array | `scratch(Step, n)`, `view(array, Step)` |
| One of those | `Step.at(steps, i)`; a column is `steps["cell"]` | `steps[i]` |

A variable refers to a record and never copies it, so `a[i], a[j] = a[j], a[i]` does not swap.
Assigning to `steps[i]`, or to a field that is a record, copies.
"""

import ctypes
import typing
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar

import numpy as np

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
UInt8 = Annotated[int, np.uint8]
UInt16 = Annotated[int, np.uint16]
UInt32 = Annotated[int, np.uint32]
Float32 = Annotated[float, np.float32]

CACHE_LINE = 64
PLAIN = {int: np.int64, float: np.float64, bool: np.bool_}
Item = TypeVar("Item")


def aligned_zeros(count: int, dtype: Any) -> np.ndarray:
    """An array that starts a cache line, so that no vector in it lies across two."""
    block = np.zeros(count * np.dtype(dtype).itemsize + CACHE_LINE, np.uint8)
    return np.ndarray(count, dtype, block, _first_line(block))


def _first_line(block: Any) -> int:
    return -ctypes.addressof(ctypes.c_char.from_buffer(block)) % CACHE_LINE


if TYPE_CHECKING:
    from typing_extensions import TypeAliasType

    Records = TypeAliasType("Records", np.ndarray, type_params=(Item,))
else:

    class Records(Generic[Item]):
        """As an annotation, `Records[Step]` is an array of steps."""


def element_of(array_hint: Any) -> Any:
    """The record class or the numpy type in an annotation such as `Records[Step]` or `U8`."""
    element = typing.get_args(array_hint)[-1]
    return element if isinstance(element, RecordClass) else typing.get_args(element)[0]


def _field(hint: Any) -> tuple[Any, int | None]:
    if typing.get_origin(hint) is not Annotated:
        return PLAIN.get(hint, hint), None
    base, detail = typing.get_args(hint)
    return (detail, None) if base in PLAIN else (element_of(base), int(detail))


def _array_property(dtype: np.dtype, offset: int) -> property:
    def get(record: Any) -> np.ndarray:
        return np.frombuffer(record, dtype.base, dtype.shape[0], offset)

    return property(get, lambda record, values: get(record).__setitem__(..., values))


class RecordClass(type(ctypes.Structure)):  # type: ignore[misc]
    """Lays a record out from its annotations. ctypes reads and writes the scalar fields."""

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        if name in ("_Base", "Record"):
            return
        hints = typing.get_type_hints(cls, include_extras=True)
        cls._members = {field: _field(hint) for field, hint in hints.items()}
        c_fields, numpy_fields = [], []
        for field, (element, length) in cls._members.items():
            nested = isinstance(element, RecordClass)
            c_type = element if nested else np.ctypeslib.as_ctypes_type(element)
            c_fields.append((field, c_type) if length is None else (f"{field}[]", c_type * length))
            numpy_fields.append(
                (field, element.dtype if nested else element, (length,) if length else ())
            )
        dtype: Any = np.dtype(numpy_fields, align=True)
        cls._fields_, cls.dtype = c_fields, dtype
        for field, (_, length) in cls._members.items():
            if length is not None:
                setattr(cls, field, _array_property(*dtype.fields[field]))


if TYPE_CHECKING:
    _Base = ctypes.Structure
else:
    _Base = RecordClass("_Base", (ctypes.Structure,), {})


class Record(_Base):
    if TYPE_CHECKING:
        dtype: ClassVar[np.dtype]
        _members: ClassVar[dict[str, tuple[Any, int | None]]]  # element type, and length if any

        @classmethod
        def from_buffer(cls, memory: Any, offset: int = 0) -> Self: ...

    def __new__(cls, *_: Any, **__: Any) -> Self:
        block = np.zeros(ctypes.sizeof(cls) + CACHE_LINE, np.uint8)
        return cls.from_buffer(block, _first_line(block))

    @classmethod
    def array(cls, count: int) -> Records[Self]:
        """So many records, all zeros."""
        return aligned_zeros(count, cls.dtype)

    @classmethod
    def at(cls, array: np.ndarray, index: int) -> Self:
        """One record of an array, in the same memory."""
        return cls.from_buffer(array.view(np.uint8), index * cls.dtype.itemsize)

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in self._members)
        return f"{type(self).__name__}({', '.join(fields)})"
