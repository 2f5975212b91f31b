"""Look inside a learner's values, without running any of the learner's code."""

from __future__ import annotations

import ast
import operator
import queue
import re
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import islice
from types import (
    CodeType,
    FrameType,
    FunctionType,
    MemberDescriptorType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any, NamedTuple

import numpy as np

Atoms = tuple[Any, ...]
Look = Callable[[str], Any]  # Gives the value of a variable.

INTS = (int, np.integer)
NUMBERS = (int, float, np.integer, np.floating)
SCALARS = {int, float, complex, str, bytes, bool, type(None), frozenset}
Path = tuple[Any, ...]  # The way to a part of an entry: indices, slices and names, outermost first.
COUNTING = re.compile(r"dist|step|cost|depth|far|hops|moves|level|length|^[dg]$|^g_|^best", re.I)
_PLAIN = SCALARS - {frozenset} | {tuple, np.ndarray, range, ModuleType, type, FunctionType}
_BOXES = tuple, list, deque, dict, np.ndarray, queue.Queue
_LONG = 32  # A longer sequence is known by its length and its last item.
_SUMS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}


def variable(frame: FrameType, name: str) -> Any:
    local = frame.f_locals
    return local[name] if name in local else frame.f_globals.get(name)


def values_of(frame: FrameType, names: list[str], attributes: set[str]) -> dict[str, Any]:
    """Of these names and their attributes, those that hold data: no function, class or module."""
    code, values = frame.f_code, {}
    own = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
    for name in filter(str.isidentifier, names):
        if name in (frame.f_locals if name in own else frame.f_globals):
            values[name] = value = variable(frame, name)
            values |= {f"{name}.{k}": part for k, part in fields(value).items() if k in attributes}
    return {name: v for name, v in values.items() if not (callable(v) or type(v) is ModuleType)}


@lru_cache(256)
def is_container(kind: type) -> bool:
    methods = (getattr(kind, name, None) for name in ("__len__", "__iter__", "__getitem__"))
    built_in = not any(isinstance(method, FunctionType) for method in methods)
    return built_in and issubclass(kind, list | deque | set | frozenset | dict)


def containers(name: str, value: Any, depth: int = 2) -> Iterator[tuple[str, Any]]:
    """The containers that a variable leads to, under names such as `self.queue`."""
    kind: type = type(value)
    if kind in _PLAIN:
        return
    if is_container(kind) or issubclass(kind, queue.Queue):
        yield name, value
    elif depth:
        for attribute, part in fields(value).items():
            if type(part) is not kind:
                yield from containers(f"{name}.{attribute}", part, depth - 1)


@lru_cache(256)
def _slots(kind: type) -> list[Any] | None:
    """A class's slots; None if its objects are not records that could hold a learner's data."""
    ours = (kind.__module__ or "").startswith(("numpy", "mazelab"))
    if ours or issubclass(kind, type | ModuleType | FunctionType):
        return None
    bases = reversed(kind.__mro__)
    members = [vars(base).get(name) for base in bases for name in vars(base).get("__slots__", ())]
    return [member for member in members if isinstance(member, MemberDescriptorType)]


@lru_cache(256)
def _defaults(kind: type) -> list[str]:
    """Fields that begin under `class`, as with `dist = 0` or `parent = None`."""
    plain = (name for name, value in vars(kind).items() if value is None or is_number(value))
    return [name for name in plain if name.islower() and not name.startswith("_")]


def fields(value: Any) -> dict[str, Any]:
    kind: type = type(value)
    if (slots := _slots(kind)) is None:
        return {}
    if kind.__dictoffset__:
        own = dict(islice(object.__getattribute__(value, "__dict__").items(), 24))
        return own | {name: vars(kind).get(name) for name in _defaults(kind) if name not in own}
    found = {}
    for slot in slots:
        try:
            found[slot.__name__] = slot.__get__(value)
        except AttributeError:  # Not set yet.
            continue
    return found


def own_method(value: Any, name: str) -> CodeType | None:
    """Not one that is inherited, or that a dataclass was given."""
    code = getattr(vars(type(value)).get(name), "__code__", None)
    return None if code is None or code.co_filename == "<string>" else code


def fields_in(value: Any, method: str) -> list[str]:
    """Those that a method of its own, such as `__eq__`, goes by."""
    code = own_method(value, method)
    return [name for name in code.co_names if name in fields(value)] if code else []


def parts(value: Any) -> dict[Any, Any]:
    """What an entry is made of, by index or by name. A list may be a route: -1 is its end."""
    if type(value) in SCALARS:
        return {}
    if isinstance(value, np.ndarray):
        value = tuple(value.tolist()) if value.ndim and value.size < _LONG else ()
    if isinstance(value, tuple | list | deque):
        first = dict(enumerate(islice(value, 6)))
        return first | {-1: value[-1]} if value and not is_number(value[-1]) else first
    if isinstance(value, dict):
        return {key: part for key, part in islice(value.items(), 6) if type(key) is str}
    return {key: part for key, part in fields(value).items() if type(part) is not type(value)}


def still(value: Any) -> Any:
    """An object's parts as they are now, in a record that shows them. None for any other value."""
    if type(value) in _PLAIN or isinstance(value, _BOXES) or not (own := parts(value)):
        return None
    own = {name: v[:] if type(v) is list and len(v) < 4 else v for name, v in own.items()}
    return _record_for(type(value).__name__)(**own)


def readable(value: Any, depth: int = 2) -> Any:
    """The value, with its parts in place of each object that would show only its class."""
    kind: Any = type(value)
    if depth and kind in (tuple, list, deque):
        return kind(readable(part, depth - 1) for part in islice(value, _LONG))
    if depth and kind in (dict, defaultdict):
        return {key: readable(part, depth - 1) for key, part in islice(value.items(), _LONG)}
    is_plain = kind.__repr__ is object.__repr__
    if record := is_plain and still(value):
        own = vars(record) if depth else {}
        own |= {name: readable(part, depth - 1) for name, part in own.items()}
    return record or value


@lru_cache(256)
def _record_for(name: str) -> type:
    return type(name, (SimpleNamespace,), {"__module__": "types"})


def atoms(value: Any, depth: int = 4) -> Atoms:
    """A value made flat, so that `(r, c, d)` and `[(r, c), d]` come out alike."""
    kind: Any = type(value)
    inside: Collection[Any]
    if kind in SCALARS:
        return (value,)
    if isinstance(value, np.generic | np.ndarray):
        return atoms(value.tolist(), depth) if value.size <= _LONG else (id(value),)
    if isinstance(value, tuple | list | deque):
        inside = value if len(value) <= _LONG else (len(value), value[-1])
    elif kind is set:
        return (frozenset(value),)
    else:
        inside = () if kind.__eq__ is object.__eq__ else parts(value).values()
    if not (inside and depth):
        return () if isinstance(value, tuple | list) else (id(value),)
    found: list[Any] = []
    for part in inside:
        found += (part,) if type(part) in SCALARS else atoms(part, depth - 1)
    return tuple(found)


def is_just(value: Any, node: Any) -> bool:
    """Whether it is that node and no more. `==` could fail on an array, or run a learner's code."""
    is_alike = type(value) is type(node)
    is_alike = is_alike and (type(node) not in (tuple, list) or len(value) == len(node))
    return is_alike and atoms(value) == atoms(node) and complex not in map(type, atoms(value))


def is_number(value: Any) -> bool:
    return isinstance(value, NUMBERS) and type(value) is not bool


def is_a_pair(key: Atoms) -> bool:
    return [*map(type, key)] == [int, int]


def is_a_cell(value: Any) -> bool:
    return type(value) is tuple and is_a_pair(value)


def shares_rows(table: Any) -> bool:
    is_a_grid = type(table) is list and len(table) > 1 and type(table[0]) is list
    return is_a_grid and table[0] is table[1]


def assigned(target: ast.Subscript | ast.Attribute, look: Look) -> tuple[str, Any, Any, Any]:
    """For a target such as `table[r][c]`: the table's name, the table, the key and the value.

    An attribute counts as a table whose keys are objects. Raises LookupError if it cannot tell.
    """
    value = evaluated(target, look)
    if isinstance(value, np.generic):  # Whose sums can overflow, or warn.
        value = value.item()
    if isinstance(target, ast.Attribute):
        return target.attr, None, evaluated(target.value, look), value
    return *_indexed(target, look), value


class Missed(NamedTuple):
    """A lookup past the end of a list."""

    name: str = ""
    key: Atoms = ()  # Every index of it.
    shape: tuple[int, ...] = ()  # The list's length, and that of its first row if it has rows.


def missed(places: list[ast.Subscript | ast.Attribute], look: Look) -> Missed:
    """Of these places that do not exist, the first with the most indices."""
    found = []
    for place in places:
        with suppress(LookupError):
            name, table, key = _indexed(place, look)
            is_whole = all(isinstance(index, INTS) for index in atoms(key))
            if is_whole and _is_a_row(table) and _lacks(table, key):
                shape = [len(row) for row in (table, *table[:1]) if _is_a_row(row)]
                found.append(Missed(name, atoms(key), tuple(shape)))
    return max(found, key=lambda each: len(each.key), default=Missed())


def _is_a_row(value: Any) -> bool:
    return type(value) in (list, tuple) or (type(value) is np.ndarray and value.ndim > 0)


def _lacks(table: Any, key: list[Any]) -> bool:
    try:
        reduce(item_at, key, table)
    except LookupError:
        return True
    return False


def _indexed(place: ast.expr, look: Look) -> tuple[str, Any, list[Any]]:
    key: list[Any] = []
    while isinstance(place, ast.Subscript):
        key.insert(0, evaluated(place.slice, look))
        place = place.value
    return getattr(place, "attr", getattr(place, "id", "")), evaluated(place, look), key


def evaluated(node: ast.expr, look: Look) -> Any:
    match node:
        case ast.Name():
            return look(node.id)
        case ast.Constant():
            return node.value
        case ast.Subscript():
            return item_at(evaluated(node.value, look), evaluated(node.slice, look))
        case ast.Tuple():
            return tuple(evaluated(part, look) for part in node.elts)
        case ast.Attribute():
            owner = evaluated(node.value, look)
            if isinstance(owner, tuple) and node.attr in getattr(owner, "_fields", ()):
                return getattr(owner, node.attr)
            return fields(owner)[node.attr]
        case ast.BinOp() if type(node.op) in _SUMS:
            one, other = evaluated(node.left, look), evaluated(node.right, look)
            if is_number(one) and is_number(other):
                return _SUMS[type(node.op)](one, other)
        case ast.Call(func=ast.Name(id="tuple"), args=[inner]):
            return atoms(evaluated(inner, look))
    raise LookupError


def item_at(table: Any, key: Any) -> Any:
    """`table[key]`, where that runs no code of the learner's and adds nothing to a defaultdict."""
    try:
        if isinstance(table, dict):
            if _is_plain(key) and key in table:
                return dict.__getitem__(table, key)
        elif isinstance(table, list | tuple | bytearray | np.ndarray) and _is_plain(key):
            return table[key]
    except (TypeError, ValueError):
        pass
    raise LookupError


def _is_plain(key: Any) -> bool:
    if isinstance(key, tuple):
        return all(map(_is_plain, key))
    kind: Any = type(key)
    return not isinstance(kind.__hash__, FunctionType)
