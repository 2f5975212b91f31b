"""Decide which part of each entry is its node or state, as against its count or its route."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np

from mazelab.core.maze import apart
from mazelab.tutor.run.call import shown
from mazelab.tutor.watch.cell_habits import looks_up_cells
from mazelab.tutor.watch.read_values import (
    COUNTING,
    SCALARS,
    Atoms,
    Path,
    atoms,
    fields,
    fields_in,
    is_a_cell,
    is_number,
    parts,
)
from mazelab.tutor.watch.search import Entry, Search

SAMPLE = 60  # The entries that a choice rests on.


class Name(str):
    """Stands for an object, or for None. Inside a tuple it has no quotes."""

    __repr__ = str.__str__


class Listed(tuple[Any, ...]):
    """Stands for a list, which could not be hashed."""

    def __repr__(self) -> str:
        return repr([*self])


def read_states(search: Search) -> None:
    """Give each entry the state that it stands for, in a form that is safe to hash and to show."""
    entries = [entry for entry in search.entries if entry.item is not None]
    states = marked_states(search, entries) or _changing_parts(search, entries)
    began = search.began
    changed = {w.name for w in search.writes if w.table is None and w.tick > began}
    namesakes: dict[str, dict[int, int]] = {}
    for entry, state in zip(entries, states, strict=True):
        entry.key, entry.node = atoms(state), _plain(state, changed)
        if state is None:
            entry.node = Name("None")
        elif type(entry.node) is Name and entry.key == (id(state),):  # Two objects may look alike.
            known = namesakes.setdefault(entry.node, {})
            if (number := known.setdefault(id(state), len(known) + 1)) > 1:
                entry.node += f" #{number}"


def marked_states(search: Search, wanted: list[Entry]) -> list[Any]:
    """The part of each entry that is marked as seen, as it joins or has its turn; if any is."""
    entries = [entry for entry in search.entries[:SAMPLE] if entry.item is not None]
    entries = [entry for entry in entries if entry.turn is not None] or entries
    if not entries:
        return []
    began = [turn.began for turn in search.turns]
    last = max(max(entry.step, entry.turn or 0) for entry in entries)
    marks: set[tuple[Atoms, int | None]] = set()
    for write in search.writes:
        if (step := bisect_right(began, write.tick) - 1) > last:
            break
        if write.table is not None and write.name != search.name:
            marks.add((write.key, step))
    names = taking.line.stores if (taking := search.taking()) else []
    named = enumerate(names if len(names) == len(parts(entries[-1].item)) else [])
    counts = [(at,) for at, name in named if COUNTING.search(name)]
    best, most = None, (0.5, 0, 0, 0.0)
    for path in _paths(entries[-1].item):
        keys = [atoms(part) for part in _parts_at(path, entries)]
        if len({*keys}) == 1 and path and _is_a_route(search, path[:-1]):
            continue  # Every route has the start.
        if path and (_is_a_route(search, path) or _is_half_a_cell(search, entries, path)):
            continue
        if keys and not (
            path in counts or is_a_count(search, path) or _holds_the_starts(search, path)
        ):
            pairs = zip(keys, entries, strict=True)
            hits = {key for key, e in pairs if (key, e.step) in marks or (key, e.turn) in marks}
            share = len(hits) / len({*keys[1:], *hits} or keys)  # A start is often left unmarked.
            is_a_key = search.kind == "priority" and path == (0,)
            if (score := (min(share, 0.8), len(hits), len(keys[-1]), share - is_a_key)) > most:
                best, most = path, score
    return [] if best is None else _parts_at(best, wanted)


def _changes(moves: list[tuple[Entry, Entry]], path: Path) -> list[tuple[Any, Any]]:
    """This part before and after each move."""
    before, after = (_parts_at(path, [move[end] for move in moves]) for end in (0, 1))
    return [*zip(before, after, strict=False)]


def _is_a_route(search: Search, path: Path) -> bool:
    changes = _changes(search.children()[:SAMPLE], path)
    return {_is_longer(*change) for change in changes} == {True}


def is_a_count(search: Search, path: Path) -> bool:
    """Whether this part goes up by one at every move, even where an entry finds several."""
    moves = search.children()[:SAMPLE]
    pairs = [(a, b) for a, b in _changes(moves, path) if is_number(a) and is_number(b)]
    forks = len({id(parent) for parent, _ in moves}) < len(moves) == len(pairs)
    return forks and all(b == a + 1 for a, b in pairs)


def _is_half_a_cell(search: Search, entries: list[Entry], path: Path) -> bool:
    """Whether the entries are pairs that move as cells do, or are too few to show how they move.

    A slip such as `seen.update(cell)` marks their halves.
    """
    if type(path[0]) is not int or not all(is_a_cell(entry.item) for entry in entries):
        return False
    moves = [(a.item, b.item) for a, b in search.children()[:SAMPLE]]
    are_steps = all(is_a_cell(a) and is_a_cell(b) and apart(a, b) == 1 for a, b in moves)
    return are_steps and search.kind != "priority" and (bool(moves) or looks_up_cells(search))


def _holds_the_starts(search: Search, path: Path) -> bool:
    """Whether this is only one of a list of nodes that were all marked, and joined as one entry."""
    item = search.entries[0].item
    if not path or search.entries[1:] or type(item) is not list:
        return False
    return bool(item[1:]) and {*map(atoms, item)} <= {write.key for write in search.writes}


def _paths(item: Any, is_inner: bool = False) -> Iterator[Path]:
    """All of an item, each run of its parts, each part, and the end of any route in it."""
    yield ()
    if isinstance(item, tuple | list) and len(item) <= 6 and not is_inner:
        for size in range(len(item) - 1, 1, -1):
            yield from ((slice(at, at + size),) for at in range(len(item) - size + 1))
    if isinstance(item, list) and item:
        yield (-1,)
    for key, part in () if is_inner else parts(item).items():
        yield from ((key, *path) for path in _paths(part, is_inner=True))


def _parts_at(path: Path, entries: list[Entry]) -> list[Any]:
    def part(value: Any, key: Any) -> Any:
        return value[key] if isinstance(value, tuple | list) else parts(value)[key]

    try:
        return [reduce(part, path, entry.item) for entry in entries]
    except (LookupError, TypeError):  # They are not all of one shape.
        return []


def _changing_parts(search: Search, entries: list[Entry]) -> list[Any]:
    """With no marks to go by: each entry less its counts, its route and what never changes."""
    items = [entry.item for entry in entries]
    moves = [(a.item, b.item) for a, b in search.children()[:SAMPLE] if b.item is not None]
    if moves and all(_is_longer(*move) for move in moves):
        return _parts_at((-1,), entries) or items
    if search.kind == "calls" and all(len(item) == 1 for item in items):
        return [item for (item,) in items]
    if not moves or not all(isinstance(i, tuple | list) and len(i) == len(items[0]) for i in items):
        return items

    is_shared = search.kind == "calls"

    def is_state(at: int) -> bool:
        changes = [(a[at], b[at]) for a, b in moves if a is not None]
        if all(is_number(a) and is_number(b) for a, b in changes):
            is_key = at == 0 and search.kind == "priority"
            return {b - a for a, b in changes} not in ({0}, {1}) and not is_key
        if any(type(b) is list and list in map(type, b) for _, b in changes) and is_shared:
            return False  # Its rows may have changed since.
        routes = all(_is_longer(*change) for change in changes)
        return not routes and any(atoms(a) != atoms(b) for a, b in changes)

    kept = list(filter(is_state, range(len(items[0]))))
    if len(kept) == 1:
        return [item[kept[0]] for item in items]
    return [tuple(item[at] for at in kept) or item for item in items]


def _is_longer(before: Any, after: Any) -> bool:
    return type(before) is type(after) is list and len(after) == len(before) + 1


def _is_short(value: Any) -> bool:
    return is_a_cell(value) or type(value) in (int, str)


def _plain(node: Any, changed: set[str], depth: int = 4) -> Any:
    """An object is named by its fields, but for those that the search has `changed` since."""
    kind: Any = type(node)
    if isinstance(node, np.generic | np.ndarray):
        return _plain(node.tolist(), changed, depth)
    if isinstance(node, set | frozenset) and frozenset in map(type, node):
        depth = 0  # Each such set may hold all the ones before it.
    if isinstance(node, tuple | list | set | frozenset) and depth:
        inside = (_plain(part, changed, depth - 1) for part in node)
        if isinstance(node, list):
            return Listed(inside)
        return tuple(inside) if isinstance(node, tuple) else frozenset(inside)
    if kind in SCALARS and kind is not frozenset:
        return node
    if kind.__repr__ is object.__repr__:
        own = {name: value for name, value in fields(node).items() if _is_short(value)}
        lasting = [name for name in own if name not in changed or changed >= {*own}]
        plain = [repr(own[name]) for name in fields_in(node, "__eq__") or lasting if name in own]
        return Name(f"{kind.__name__}({', '.join(plain[:2])})")
    return Name(shown(node))
