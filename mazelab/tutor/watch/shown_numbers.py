"""Decide which of a program's numbers a replay may show, and what it may call them."""

from __future__ import annotations

from collections import Counter

from mazelab.tutor.watch.answers import whole
from mazelab.tutor.watch.divide_steps import is_in_loop_of
from mazelab.tutor.watch.read_values import is_number
from mazelab.tutor.watch.search import Entry, Search
from mazelab.tutor.watch.traces import Watched, WatchedGraph


def numbers_held(trace: Watched) -> list[bool]:
    """For each entry, whether it has a number that is true for as long as that is shown."""
    search = trace.search
    entries = search.entries[: len(trace.table.parent)]
    if search.numbers_in == "counter" and _is_a_tally(search):
        return [False] * len(entries)
    # Where the queue is a dict of numbers, one that was lowered as it waited has no one number.
    offers = [w for w in search.writes if w.name == search.name and is_number(w.value)]
    changed = {key for key, times in Counter(write.key for write in offers).items() if times > 1}
    changed |= {e.key for e in entries if _is_numbered_as_it_waits(search, e)}
    if isinstance(trace, WatchedGraph):  # A tree writes each number once.
        changed |= {entries[entry].key for _, entry, _ in trace.renumbered}
    return [whole(entry.number) is not None and entry.key not in changed for entry in entries]


def measure_of(trace: Watched) -> str:
    search = trace.search
    depths = zip(search.entries[: len(trace.table.parent)], search.depths(), strict=False)
    counts_moves = all(entry.number in (None, depth) for entry, depth in depths)
    if counts_moves and trace.kind == "queue" and not trace.renumbered:
        return "distance"
    return "cost" if "cost" in search.number_name else "number"


def _is_numbered_as_it_waits(search: Search, entry: Entry) -> bool:
    if entry.step >= 0 or not entry.turn or search.numbers_in != "table":
        return False
    return search.turns[0].began <= (entry.numbered or 0) < search.turns[entry.turn].began


def _is_a_tally(search: Search) -> bool:
    """Whether the counter changes within a level; or, in a corridor, at every dequeue."""
    pairs = zip(search.depths(), search.entries, strict=True)
    numbers = {(depth, entry.number) for depth, entry in pairs if entry.number is not None}
    steps = [search.ran[tick] for tick, _ in search.counts[search.number_name][1:3]]
    taking = search.taking()
    adds = (t for t in steps if t.line.loads == {search.number_name} and not t.line.loops)
    in_a_turn = (taking and is_in_loop_of(tick, taking) for tick in adds)
    return len(numbers) > len(dict(numbers)) or (
        len(numbers) == len(search.entries) and any(in_a_turn)
    )
