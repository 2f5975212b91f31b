"""Containers whose entries have turns, and which are still no queue."""

from __future__ import annotations

import ast
import re

from mazelab.core.maze import Maze, apart
from mazelab.tutor.watch.find_states import SAMPLE
from mazelab.tutor.watch.flow import flow
from mazelab.tutor.watch.follow_variables import Recorder
from mazelab.tutor.watch.notes import Variable
from mazelab.tutor.watch.read_values import atoms
from mazelab.tutor.watch.search import Search


def serves_two(recorder: Recorder, held: Variable) -> bool:
    """Whether it is the parameter of a helper that is handed lists of different things."""
    makers = ((h, recorder.made_by.get(h, held)) for h in held.histories if h.stays)
    given = [h for h, maker in makers if maker.code is not held.code and maker.now is h]
    takes = held.label in held.code.taken_from  # Perhaps for each end of the search in turn.
    return len({type(history.stays[0].item) for history in given} if takes else given) > 1


def is_a_row(held: Variable) -> bool:
    """Whether only a `for` fills this variable, from a list that never grows."""
    storing = [line for line in held.code.lines.values() if held.name in line.stores]
    is_fixed = not any(held.code.grows(name) for line in storing for name in line.loads)
    return bool(storing) and is_fixed and all(o.loops and len(o.loads) == 1 for o in storing)


def only_tells_what_waits(held: Variable) -> bool:
    """Whether it is a set that is asked with `in`, and from which no line gets an item."""
    code, label = held.code, held.label
    is_a_set = all(type(history.box) is set for history in held.histories)
    is_read = label in {*code.iterated, *code.taken_from, *code.tested}
    return is_a_set and label in code.searched and not is_read


def is_only_filled(held: Variable) -> bool:
    """Whether it is a list in a list, such as `rows[-1]`, and no line goes through any such."""
    if "[" not in held.name:
        return False
    lines = held.code.lines.values()
    names = (name for line in lines if not line.lengthens or line.loops for name in line.levels)
    is_read = any(h.looped or h.popped or h.picked for h in held.histories)
    return not (is_read or any(n.startswith(f"{held.label}[") for n in names))


def lies_behind_a_walker(held: Variable) -> bool:
    """Whether a cell is pushed as a walker steps off it, and popped only to step back."""
    code, label = held.code, held.label
    if (number := code.taken_from.get(label)) is None or not (back := code.line(number)).pops_last:
        return False
    loops = [loop.lines for loop in flow(code.code).loops if number in loop.lines]
    lines = [(n, code.line(n)) for n in min(loops, key=len, default=range(0))]
    pushes = [(n, line.added.get(label)) for n, line in lines if line.grows(label)]
    if not (len(pushes) == 1 and back.stores and (pushed := pushes[0][1])):
        return False
    steps = (o for n, o in lines if n > pushes[0][0] and n != number and not o.loops)
    is_the_walker = re.findall(r"\w+", ast.unparse(pushed)) == back.stores
    return is_the_walker and any(back.stores[0] in line.stores for line in steps)


def is_a_list_of_slots(held: Variable) -> bool:
    """One that is filled by index, in a way that we could not follow."""
    lines, label = held.code.lines.values(), held.label
    filled = any(ast.unparse(t).startswith(f"{label}[") for line in lines for t in line.targets)
    filled |= any(history.was_overwritten for history in held.histories)
    is_followed = label in held.code.slotted or label in held.code.taken_from
    return filled and not (is_followed or held.code.grows(label))


def holds_levels(search: Search) -> bool:
    """Whether each entry is a list that is gone through, and no path, which extends its parent."""
    taking = search.taking()
    if not taking or len(taking.line.stores) != 1:
        return False
    name, lines = taking.line.stores[0], taking.code.lines.values()
    if not any(name in (o.reads if o.loops else o.indices) for o in lines):
        return False
    pairs = search.children()[:SAMPLE]
    return 0 < len(dict(pairs)) == len(pairs) and all(
        type(old) is type(new) in (list, set) and {*map(atoms, old)}.isdisjoint(map(atoms, new))
        for old, new in ((parent.item, child.item) for parent, child in pairs)
    )


def holds_only_the_goal(search: Search, held: Variable, maze: Maze) -> bool:
    """As a list of goals does, which no line adds to."""
    if [entry.node for entry in search.entries] != [maze.goal] or maze.goal == maze.start:
        return False
    uses = [line for line in held.code.lines.values() if held.label in line.loads]
    is_fixed = not held.code.grows(held.label) and held.code.stores.count(held.label) == 1
    is_copied = is_fixed and any("list" in line.loads and line.stores for line in uses)
    is_only_taken = all(line.loads <= {held.label, "len", "pop"} for line in uses)
    return type(held.histories[0].box) is list and (is_copied or is_only_taken)


def only_makes_the_answer(search: Search, held: Variable) -> bool:
    """As `path` does in `return [(y, x) for x, y in path]`."""
    taking = search.taking()
    number = taking and (taking.number if taking.code is held.code else taking.caller)
    return held.code.line(number or 0).returns and not held.code.is_recursive


def keeps_to_one_move(search: Search, maze: Maze) -> bool:
    """Or at least begins with one end alone. Lists of neighbours, one by one, do neither."""
    pairs = [(a.node, b.node) for a, b in search.children()[:SAMPLE]]
    is_orderly = all(a and b and apart(a, b) == 1 for a, b in pairs)
    is_orderly &= not any(entry.parent == -1 < entry.step for entry in search.entries)
    seeds = [entry.node for entry in search.entries if entry.step < 0]
    return (is_orderly and bool(pairs or not seeds[1:])) or {*seeds} <= {maze.start, maze.goal}
