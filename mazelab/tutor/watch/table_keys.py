"""File what a program wrote in its tables under the keys of its entries.

It may queue `(x, y)` and write `seen[y][x]`, or queue a pair and write at `row * width + column`.
That is worked out here, once for each table, so that no later reader need allow for it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from mazelab.tutor.watch.cell_habits import flattens
from mazelab.tutor.watch.notes import Write
from mazelab.tutor.watch.read_values import Atoms, is_a_pair, is_number
from mazelab.tutor.watch.search import Layout, Search

_SAMPLE = 200


def align_tables(search: Search, width: int, other: Search | None) -> None:
    """`width` is that of the grid, or 0. A longer `other` run settles what this one cannot."""
    if not (search.entries and all(is_a_pair(e.key) for e in search.entries if e.key)):
        return
    tables = by_table(search.writes)
    for name, writes in tables.items():
        is_longer = other and other.reading == search.reading and other.ticks > search.ticks
        known = other.layouts.get(name) if other and is_longer else None
        search.layouts[name] = _likeliest(search, writes, width, known)
    laid = {id(write): search.layouts[name] for name, own in tables.items() for write in own}
    search.writes = [write._replace(key=laid[id(write)].key(write.key)) for write in search.writes]


def by_table(writes: list[Write]) -> dict[str, list[Write]]:
    """A helper may know a table by another name. The first counts."""
    tables, names = defaultdict(list), dict[int, str]()
    for write in writes:
        name = write.name if write.table is None else names.setdefault(id(write.table), write.name)
        tables[name].append(write)
    return tables


def timely(search: Search, keys: list[Atoms], writes: list[Write]) -> int:
    """How many of the first entries have their key written as they join or have their turn."""
    sample = _sample(search)
    ticks: dict[Atoms, list[int]] = {keys[at]: [] for at in sample}
    for write in writes:
        ticks.get(write.key, []).append(write.tick)
    count = 0
    for entry, key in ((search.entries[at], keys[at]) for at in sample):
        windows = [search.window(step) for step in (entry.step, entry.turn) if step is not None]
        count += any(tick in window for tick in ticks[key] for window in windows)
    return count


def _sample(search: Search) -> list[int]:
    """Not many starts, if more joined: a set-up writes at so many places that any would match."""
    later = [at for at, entry in enumerate(search.entries) if entry.step >= 0][:_SAMPLE]
    starts = sum(entry.step < 0 for entry in search.entries)
    return [*range(min(starts, len(later) // 2 + 2 if later else _SAMPLE)), *later]


def _likeliest(search: Search, writes: list[Write], width: int, known: Layout | None) -> Layout:
    def merit(layout: Layout) -> tuple[bool, int]:
        places = [layout.place(entry.key) for entry in search.entries]
        hits = timely(search, places, writes)
        if layout.width and 2 * hits <= len(_sample(search)) and not is_number(writes[-1].value):
            hits = 0  # Any index reads as a cell, so it takes more to convince us.
        return known is not None and layout == known._replace(width=known.width and width), hits

    return max(_layouts(search, writes, width), key=merit)


def _layouts(search: Search, writes: list[Write], width: int) -> Iterator[Layout]:
    """The likelier first."""
    last = writes[-1]
    is_a_grid = last.table is not None and not isinstance(last.table, dict | set)
    rows_first = is_a_grid and "swapped" in str(search.reading[1:])
    if len(last.key) == 2:
        for lower, swap in product((0, 1), (rows_first, not rows_first)):
            layout = Layout(swap, lower)
            if not lower or layout.place(search.entries[0].key) == writes[0].key:
                yield layout
        return
    yield Layout()
    if (
        width
        and [*map(type, last.key)] == [int]
        and last.table is not None
        and any(map(flattens, search.codes))
    ):
        yield Layout(rows_first, 0, width)
