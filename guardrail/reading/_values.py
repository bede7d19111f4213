"""Turn a call's Python values into plain JSON ones, faithfully and within the limits on a call's size."""

import collections
import dataclasses
import datetime
import enum
import hashlib
import inspect
import io
import math
import numbers
import os
import re
import weakref
from collections.abc import AsyncIterable, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

from pydantic import BaseModel, Field, SecretStr

from .._types import Frozen

# A bare word, so that a stored command or statement still parses as it did.
REDACTED = "REDACTED"
# CEL and most programs would end a string at NUL, so it is made visible.
NUL = "\u2400"
_AWKWARD = re.compile("[\0\ud800-\udfff]")


class Limits(Frozen):
    """A call past any of these is blocked unread."""

    argument_bytes: int = Field(default=5_000_000, gt=0)
    code_bytes: int = Field(default=1_000_000, gt=0)  # One command line, query or script.
    values: int = Field(default=100_000, gt=0)  # A list of numbers counts as one.
    steps: int = Field(default=500, gt=0)
    nesting: int = Field(default=64, gt=0)
    model_passes: int = Field(default=2000, gt=0)  # A pass reads about 100 tokens of one step.

    @property
    def longest_code(self) -> int:
        return min(self.code_bytes, self.argument_bytes)


class OverLimit(Exception):
    pass


def clean(text: str) -> str:
    if not _AWKWARD.search(text):
        return text
    return text.replace("\0", NUL).encode("utf-8", "backslashreplace").decode()


@dataclasses.dataclass
class Remainder:
    """What the JSON copy of a value leaves out."""

    exact: list[str] = dataclasses.field(default_factory=list)  # Tells apart two values whose copies are alike.
    secrets: list[str] = dataclasses.field(default_factory=list)  # What each `SecretStr` holds.
    unread: list[str] = dataclasses.field(default_factory=list)  # Each value that could not be read whole.


def to_plain(value: object, limits: Limits, remainder: Remainder | None = None) -> Any:
    """Return a JSON copy of the value, stopping at the first limit that it passes. No iterator is consumed."""
    return _Walk(limits, remainder or Remainder()).plain(value, "", 1)


# The types whose `str` says all that they hold. They go by name, so that none has to be imported.
_WRITTEN_WHOLE = frozenset(
    "UUID timedelta tzinfo complex slice UserString _IPAddressBase _BaseUrl _BaseMultiHostUrl Url URL ObjectId "
    "Period Interval dtype device".split()
)
# A handle is the means by which a function acts, and not what it is asked to do.
_HANDLE_TYPE = re.compile(
    r"(?:Conn(?:ection)?|Client|Session|Engine|Cursor|Pool|Transaction|Database|Redis|Store|Repository|Service|Resource"
    r"|Logger|Context|Runtime|Manager|^R?[Ll]ock|Semaphore|Mock|Guard|^S3|^SMTP|^OpenAI|^Anthropic)$"
)
_HANDLE_NAME = re.compile(r"(?:^|_)(?:db|conn|connection|client|session|ctx|logger|callback)$|^on_")
_RUN_NAME = re.compile(r"(?i)(?:command|cmd|sql|query|statement|script|^code|path|input|args)s?$")
_SECRET_FIELD = re.compile(r"(?i)(?:pass(?:word|wd|phrase)|pwd|secret|token|(?:api|secret|private)_?key)$")
_FEW, _NUMBER_BYTES = 50, 8
_ORM_STATE = ("_sa_instance_state", "_state")
_ADDRESS = re.compile(r" at 0x[\da-fA-F]+")
_NO_CONSTRUCTOR = 1 << 7  # CPython's Py_TPFLAGS_DISALLOW_INSTANTIATION.
_PROCESS = os.urandom(16).hex()


class _Walk:
    def __init__(self, limits: Limits, remainder: Remainder) -> None:
        self._limits, self._remainder = limits, remainder
        self._remaining = limits.argument_bytes
        self._values = 0
        self._inside: list[object] = []  # The objects whose attributes are being read.

    def plain(self, item: Any, name: str, depth: int) -> Any:
        self._spend(1)
        self._count(1)
        if isinstance(item, enum.Enum):
            return self.plain(item.value, name, depth)
        if item is None or isinstance(item, bool):
            return item
        # A subclass may print anything, so its content is taken as the base class sees it.
        if isinstance(item, str):
            return self._text(str.__str__(item))
        if isinstance(item, int):
            # CEL rejects a whole map for one integer past 64 bits.
            return int.__int__(item) if abs(item) < 2**63 else self._written(item, int.__repr__(item))
        if isinstance(item, float):
            return float.__float__(item) if math.isfinite(item) else self._written(item, float.__repr__(item))
        if isinstance(item, Mapping):
            return self._mapping(item.items(), depth)
        if isinstance(item, list | tuple):
            return self._list(item, name, depth)
        return self._other(item, name, depth)

    def _other(self, item: Any, name: str, depth: int) -> Any:
        kind = type(item)
        self._note(kind.__qualname__)
        if isinstance(item, io.BytesIO | io.StringIO) and not item.closed:
            self._note(item.tell())
            return self.plain(item.getvalue(), name, depth)
        if isinstance(item, bytes | bytearray | memoryview):
            self._expect(len(item))
            self._note(hashlib.sha256(content := bytes(item)).hexdigest())
            return self._text(content.decode("utf-8", "backslashreplace"))
        if isinstance(item, Decimal | Fraction):
            return self._number(item)
        if isinstance(item, datetime.date | datetime.time):
            return self._text(item.isoformat())
        if isinstance(item, os.PathLike):
            return self._text(os.fsdecode(item))
        if isinstance(item, re.Pattern):
            self._note(item.flags)
            return self.plain(item.pattern, name, depth)
        if hasattr(kind, "get_secret_value"):
            return self._secret(item, name)
        if hasattr(kind, "tolist") or hasattr(kind, "to_pylist") or kind.__name__ == "DataFrame":
            return self._array(item, name, depth)
        if kind.__name__ == "NAType":
            return None
        if kind.__name__ == "TextClause":  # SQLAlchemy's `text()`.
            self._note(self.plain(item.compile().params, name, depth))
            return self._text(item.text)
        if any(base.__name__ in _WRITTEN_WHOLE for base in kind.__mro__):
            self._note(getattr(item, "password", None))  # Some URLs print it as stars.
            return self._text(str(item))
        if isinstance(item, Set):
            self._expect(len(item))
            return self._list(sorted(item, key=set_order), name, depth)
        if isinstance(item, Sequence | ValuesView):
            return self._list(item, name, depth)
        fields = fields_of(item)
        if fields is None or any(item is outer for outer in self._inside):
            return self._opaque(item, name)
        self._inside.append(item)
        plain = self._mapping(fields.items(), depth)
        self._inside.pop()
        return plain

    def _mapping(self, items: Iterable[tuple[Any, Any]], depth: int) -> dict[str, Any]:
        self._descend(depth)
        plain: dict[str, Any] = {}
        for key, member in items:
            name = self.plain(key, "", depth + 1)
            if not isinstance(name, str):
                name = self._written(key, str(name))
            while name in plain:  # 1 and "1" are two keys, and neither may hide the other.
                name = self._text(name + "'")
            plain[name] = self.plain(member, name, depth + 1)
        return plain

    def _list(self, members: Any, name: str, depth: int) -> list[Any]:
        self._descend(depth)
        self._expect(len(members))
        if fields := getattr(members, "_fields", None):
            self._note(type(members).__qualname__)
            # A named tuple's copy is a list, in which nothing would say that a member is a password.
            members = [
                SecretStr(member) if isinstance(member, str) and _SECRET_FIELD.search(field) else member
                for field, member in zip(fields, members, strict=True)
            ]
        if len(members) > _FEW and type(members) in (list, tuple) and self._is_plain(members):
            return list(members)
        return [self.plain(member, name, depth + 1) for member in members]

    def _is_plain(self, members: Sequence[Any]) -> bool:
        """Take a vector or a list of ids at once, where no member needs converting."""
        types = set(map(type, members))
        if types == {str}:
            self._expect(size := sum(map(len, members)))
            if not (text := "".join(members)).isascii() or "\0" in text:
                return False
            self._count(len(members))
            self._spend(len(members) + size)
            return True
        if not (types <= {int, float} and all(abs(member) < 2**63 for member in members)):  # NaN fails this too.
            return False
        self._spend(len(members) * _NUMBER_BYTES)
        return True

    def _count(self, values: int) -> None:
        self._values += values
        if self._values > self._limits.values:
            raise OverLimit(f"the arguments hold more than the limit of {self._limits.values:,} values")

    def _number(self, number: Decimal | Fraction) -> Any:
        if isinstance(number, Decimal) and not (number.is_finite() and abs(number.adjusted()) < 300):
            return self._text(str(number))
        exact = Fraction(number)
        if exact.denominator == 1 and abs(exact) < 2**63:
            return int(exact)
        self._note(exact)
        near = float(exact)
        written = Fraction(repr(near))
        # Rounding must not land on a rule's threshold: 100.00000000000000000001 is over 100.
        return near if written == exact else math.nextafter(near, math.inf if exact > written else -math.inf)

    def _array(self, array: Any, name: str, depth: int) -> Any:
        """An array, a scalar or a table of numpy, torch, pandas, Polars or Arrow."""
        shape, dtype = tuple(getattr(array, "shape", ())), getattr(array, "dtype", "")
        self._expect(math.prod(size or 1 for size in shape))
        self._note((shape, str(dtype)))
        if hasattr(index := getattr(array, "index", None), "tolist"):
            self._note(self.plain(index, name, depth))
        if type(array).__name__ == "DataFrame":
            if len(set(array.columns)) < len(array.columns):
                return self._opaque(array, name)
            members = array.to_dicts() if hasattr(array, "to_dicts") else array.to_dict("records")
        elif getattr(dtype, "kind", "") in ("M", "m"):  # Else times come out as nanoseconds.
            members = array.astype(str).tolist()
        else:
            members = array.to_pylist() if hasattr(array, "to_pylist") else array.tolist()
        if type(members) is type(array):  # No Python type is as wide as numpy's `longdouble`.
            return self._number(Decimal(str(array))) if isinstance(array, numbers.Real) else self._text(str(array))
        return self.plain(members, name, depth)

    def _secret(self, secret: Any, name: str) -> str:
        content = secret.get_secret_value()
        content = content.decode("utf-8", "backslashreplace") if isinstance(content, bytes) else str(content)
        self._spend(len(content))
        self._note(content)
        self._remainder.secrets.append(clean(content))
        if _RUN_NAME.search(name):
            self._remainder.unread.append(f"{name} is a {type(secret).__name__}, which hides what would run")
        return REDACTED

    def _opaque(self, item: Any, name: str) -> str:
        kind = type(item)
        lazy = isinstance(item, Iterator | AsyncIterable) or hasattr(kind, "read") or inspect.isawaitable(item)
        named = not lazy and _HANDLE_NAME.search(name)
        in_handle = any(_HANDLE_TYPE.search(type(outer).__name__) for outer in self._inside)
        # Printing a lazy collection may run its query.
        printed = "" if lazy or isinstance(item, Iterable) or kind is object else str(item)
        if _is_handle(item) or named or in_handle:
            self._note((_PROCESS, id(item)) if not printed or _ADDRESS.search(printed) else printed)
        else:
            self._note(_identity(item))
            why = "reading it would use it up" if lazy else "it does not show all that it holds"
            self._remainder.unread.append(f"{name or 'a key'} is of the type {kind.__name__}, and {why}")
        return self._text(_ADDRESS.sub("", printed) or f"<{kind.__name__}>")

    def _written(self, item: object, text: str) -> str:
        self._note(type(item).__qualname__)
        return self._text(text)

    def _text(self, text: str) -> str:
        self._spend(len(text))
        cleaned = clean(text)
        if cleaned is not text:
            self._note(hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest())
        if not cleaned.isascii():
            self._spend(len(cleaned.encode()) - len(cleaned))
        return cleaned

    def _note(self, detail: object) -> None:
        self._remainder.exact.append(f"{self._limits.argument_bytes - self._remaining}:{detail}")

    def _descend(self, depth: int) -> None:
        if depth > self._limits.nesting:
            raise OverLimit(f"the arguments are nested deeper than the limit of {self._limits.nesting}")

    def _expect(self, size: int) -> None:
        """Refuse a huge value before it is copied."""
        if size > self._remaining:
            self._spend(size)

    def _spend(self, size: int) -> None:
        self._remaining -= size
        if self._remaining < 0:
            raise OverLimit(f"the arguments are over the limit of {self._limits.argument_bytes:,} bytes")


def set_order(member: object) -> tuple[bool, Any]:
    """A set's own order differs from one process to the next."""
    return (False, member) if isinstance(member, int | float) else (True, repr(member))


def fields_of(item: Any) -> dict[str, Any] | None:
    """The fields of a pydantic model, a dataclass, an attrs class or an ordinary object."""
    if isinstance(item, BaseModel):
        return dict(item) | (item.__pydantic_private__ or {})
    if dataclasses.is_dataclass(item) and not isinstance(item, type):
        fields: Any = dataclasses.fields(item)
    elif (fields := getattr(type(item), "__attrs_attrs__", None)) is None:
        return None if _is_handle(item) else _public_fields(item)
    return {field.name: getattr(item, field.name, None) for field in fields}


def _public_fields(item: Any) -> dict[str, Any] | None:
    """The attributes of an ordinary object, if it keeps nothing private, in C or still to be produced."""
    kind = type(item)
    # A type written in C has a constructor of its own, or has none at all.
    constructor: object = kind.__new__
    in_python = (constructor is object.__new__ and not kind.__flags__ & _NO_CONSTRUCTOR) or kind is SimpleNamespace
    if not in_python or isinstance(item, Iterable | AsyncIterable) or hasattr(kind, "read"):
        return None
    try:
        state: Any = object.__getstate__(item)
    except TypeError:
        return None
    parts = state if isinstance(state, tuple) else (state,)  # Its dictionary, and its slots.
    fields = {key: value for part in parts for key, value in (part or {}).items()}
    if "_sa_instance_state" in fields or type(fields.get("_state")).__name__ == "ModelState":
        fields = {key: value for key, value in fields.items() if key not in _ORM_STATE}
    return None if any(key.startswith("_") for key in fields) else fields


def _is_handle(item: Any) -> bool:
    """A connection, a client, a stream to write to, a sentinel, or a function or class that its name stands for."""
    if isinstance(item, io.IOBase):
        return not item.closed and not item.readable()
    if inspect.isroutine(item) or inspect.isclass(item):
        return "<" not in getattr(item, "__qualname__", "<")
    if type(item) is object or item is ... or inspect.ismodule(item):
        return True
    return any(_HANDLE_TYPE.search(base.__name__) for base in type(item).__mro__)


_identities: dict[int, str] = {}
_kept: collections.OrderedDict[int, tuple[object, str]] = collections.OrderedDict()


def _identity(item: object) -> str:
    """A name that no other object will have. An `id` will not do: the next object often gets the same one."""
    key, fresh = id(item), os.urandom(16).hex()
    try:
        if key not in _identities:
            weakref.finalize(item, _identities.pop, key, None)
        return _identities.setdefault(key, fresh)
    except TypeError:  # Its end cannot be watched, so it is kept alive. Once dropped, it is asked about anew.
        while len(_kept) > 100:
            _kept.popitem(last=False)
        return _kept.setdefault(key, (item, fresh))[1]
