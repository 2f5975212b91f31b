"""Hold what a search notes of the way back, paths or parents, against the route that it took.

A wrong path comes out at `return`, but it is often made where a cell joins.
"""

from __future__ import annotations

import ast
from collections import deque
from itertools import pairwise
from typing import Any

from mazelab.tutor.check.conduct import Conduct
from mazelab.tutor.check.lines import Where, filled_by, line_at
from mazelab.tutor.check.report import Break
from mazelab.tutor.check.tables import (
    blank_table,
    feeds_the_answer,
    lacks_the_start,
    read_for_answer,
)
from mazelab.tutor.run.call import shown
from mazelab.tutor.watch.follow_variables import Write
from mazelab.tutor.watch.read_values import atoms, fields, parts
from mazelab.tutor.watch.search import Entry


def broken_trail(run: Conduct) -> Break | None:
    if not run.found or run.problem.goal is None or not run.turns:
        return None
    route = [run.entries[index] for index in run.route_to(run.ended_with or 0)]
    return _bad_path(run, route) or _bad_link(run, route) or _bad_parent(run, route)


def _bad_path(run: Conduct, route: list[Entry]) -> Break | None:
    """An entry's path is that of the entry which found it, with one more at either end."""
    first = route[0]
    for place, begun in _paths(first.item).items():
        has_start = [*map(atoms, begun)] == [first.key]
        if run.search.numbers_in or not (has_start or len(begun) == 0):
            continue
        for entry in route[1:]:
            parent = run.entries[entry.parent]
            old, new = _paths(parent.item)[place], _paths(entry.item).get(place)
            if not _grew(old, new, entry.key if has_start else None):
                given = shown(entry.item if place is None else parts(entry.item).get(place))
                sentence = (
                    f"{run.took_parent_of(entry)}, whose path is {shown(old)}. "
                    f"It found {entry.node}, and gave it {given}."
                )
                return Break("number", sentence, entry.step + 1, run.lines.ran[entry.joined])
            if entry.altered:
                sentence = f"The path of {entry.node} was changed while it waited."
                return Break("number", sentence, entry.step + 1, run.lines.ran[entry.joined])
    return None


def _paths(item: Any) -> dict[Any, Any]:
    """What could be a path: the item itself, under None, or one of its parts."""
    places = {None: item} | {place: part for place, part in parts(item).items() if place != -1}
    return {at: part for at, part in places.items() if isinstance(part, list | tuple | str | deque)}


def _grew(old: Any, new: Any, key: Any) -> bool:
    if new is None or len(new) != len(old) + 1:
        return False
    before, after = [*map(atoms, old)], [*map(atoms, new)]
    ends = (after[:-1], after[-1]), (after[1:], after[0])
    return any(rest == before and key in (None, end) for rest, end in ends)


def _bad_link(run: Conduct, route: list[Entry]) -> Break | None:
    """An entry that is an object points at the one which found it, where the first has None."""
    read = read_for_answer(run.lines)
    names = [name for name, part in fields(route[0].item).items() if part is None and name in read]
    for parent, entry in pairwise(route if len(names) == 1 else []):
        link = fields(entry.item).get(names[0], parent.item)
        other = next((each for each in run.entries if each.item is link), None)
        if link is None or (other and other.node != parent.node):
            held = f"the entry for {other.node}" if other else "None"
            sentence = f"{run.took_parent_of(entry)}, and found {entry.node}, "
            sentence += f"whose `{names[0]}` is {held}."
            return Break("number", sentence, entry.step + 1, run.lines.ran[entry.joined])
    return None


def _bad_parent(run: Conduct, route: list[Entry]) -> Break | None:
    """The last word on each cell of the route must be a cell that is one move nearer the start."""
    links = _links(run)
    name = links[0].name if links else blank_table(run.lines)
    if not name or len(atoms(route[-1].item)) > 3:  # An entry may carry its own parent.
        return None
    nodes = {entry.key: entry.node for entry in run.entries}
    for entry in route:
        own = [w for w in run.search.writes if (w.name, w.key) == (name, entry.key)]
        if entry.parent < 0:
            if len(own) > 1 and own[0].value is None and own[-1] in links:
                return _changed(run, entry, own)
            error = run.outcome.error
            if (
                type(error) is KeyError
                and error.args == (entry.key,)
                and name == lacks_the_start(run.lines)
            ):
                sentence = f"{entry.node} joined the queue, but was not marked in `{name}`."
                return Break(None, sentence, 0, run.lines.ran[entry.joined])
            continue
        noted = nodes.get(atoms(own[-1].value)) if own else None
        is_nearer = run.truth.get(noted) == run.truth[entry.node] - 1
        if is_nearer and entry.node in run.problem.neighbours(noted):
            continue
        if own[1:] and own[-1].tick >= run.turns[entry.step].ended:
            return _changed(run, entry, own)
        gave = f"it put {run.show(own[-1].value)}" if own else "it put nothing"
        sentence = f"{run.took_parent_of(entry)}, and found {entry.node}. "
        sentence += f"In `{name}`, {gave} for {entry.node}."
        return Break(
            "number",
            sentence,
            entry.step + 1,
            run.lines.ran[links[0].tick if links else entry.joined],
        )
    return None


def _changed(run: Conduct, entry: Entry, writes: list[Write]) -> Break:
    first, last = writes[0], writes[-1]
    step = run.dequeues_by(last.tick)
    sentence = (
        f"`{last.name}` held {run.show(first.value)} for {entry.node}, "
        f"but dequeue {step} changed that to {run.show(last.value)}."
    )
    if any(
        other.node == entry.node and other.step == step - 1 > entry.step for other in run.entries
    ):
        return Break(
            "keep-out",
            f"{sentence} {entry.node} also joined the queue again.",
            step,
            run.lines.ran[last.tick],
        )
    return Break("number", sentence, step, run.lines.ran[last.tick])


def _links(run: Conduct) -> list[Write]:
    """What the loop's one line that notes a cell against a cell wrote, if the answer uses that."""
    lines, keys = run.lines, {entry.key for entry in run.entries}
    writes = [w for w in run.search.writes if lines.ran[w.tick] in lines.body and w.value]
    keys |= {key[::-1] for key in keys}
    pairs = [w for w in writes if atoms(w.value) in keys and len(w.key) == 2]
    places = {lines.ran[write.tick] for write in pairs}
    if len(places) != 1:
        return []
    (where,) = places
    if len(filled_by(where)) != 1 or not feeds_the_answer(lines, where) or _notes_moves(run, where):
        return []
    return [write for write in writes if lines.ran[write.tick] == where]


def _notes_moves(run: Conduct, where: Where) -> bool:
    """A move such as (0, 1) looks like a cell, but comes from a `for` that the key does not."""
    line = line_at(where)
    looped = {name for o in map(line_at, run.lines.body[1:]) if o.loops for name in o.stores}
    keyed = {n.id for target in line.targets for n in ast.walk(target) if isinstance(n, ast.Name)}
    taken = {*line_at(run.lines.taking(0)).stores}
    return bool(line.sources & looped - keyed - taken) and taken.isdisjoint(keyed)
