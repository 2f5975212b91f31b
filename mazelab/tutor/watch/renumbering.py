"""Find where a search wrote over a number in its table, with no new entry to show for it."""

from __future__ import annotations

from bisect import bisect_right
from typing import Any

from mazelab.tutor.watch.answers import whole
from mazelab.tutor.watch.divide_steps import is_in_loop_of
from mazelab.tutor.watch.read_values import Atoms, is_number
from mazelab.tutor.watch.search import Search
from mazelab.tutor.watch.table_keys import by_table


def overwritten(
    search: Search, stands: list[bool], steps: int
) -> list[tuple[int, int, int | None]]:
    """The step, the entry and its new number. What is written after the search does not count."""
    taking = search.taking()
    if not taking or search.numbers_in != "table":
        return []
    shown = [(at, search.entries[at]) for at, own in enumerate(stands) if own]
    given = {(e.numbered, e.key): at for at, e in shown if e.number is not None}
    places = {search.ran[tick].place for tick, _ in given if tick and tick > search.began}
    latest: dict[Atoms, tuple[int, Any]] = {
        e.key: (at, e.number) for at, e in shown if e.step < 0 and (e.numbered or 0) < search.began
    }
    began, found = [turn.began for turn in search.turns], []
    for write in by_table(search.writes).get(search.number_name, []):
        step, line = bisect_right(began, write.tick) - 1, search.ran[write.tick]
        if (own := given.get((write.tick, write.key))) is not None:
            latest[write.key] = own, write.value
        elif write.key in latest and 0 <= step < steps and is_number(write.value):
            at, number = latest[write.key]
            is_in_a_step = line.place in places or is_in_loop_of(line, taking)
            if is_in_a_step and is_number(number) and write.value != number:
                latest[write.key] = at, write.value
                found.append((step, at, whole(write.value)))
    return found
