"""Find code that takes the right entry, and then gets the wrong cell out of it."""

from __future__ import annotations

from mazelab.tutor.check.conduct import Conduct
from mazelab.tutor.check.lines import PUSHES, TAKES, Where, line_at
from mazelab.tutor.check.report import Break
from mazelab.tutor.run.call import shown
from mazelab.tutor.watch.read_code import understood


def misread(run: Conduct) -> Break | None:
    if run.turns and _discards(run):
        sentence = f"Dequeue 1 took {run.name(run.turns[0].entry)}, but kept it in no variable."
        return Break("take", sentence, 1, run.lines.taking(0))
    place = run.search.reading[0] if run.turns and run.search.reading else ()
    if not place or type(place[0]) is not int:
        return None
    where = run.lines.taking(0)
    holding = {place[0], place[0] + 1} if place[1:] == ("pair",) else {place[0]}
    if len(line_at(where).stores) > 1:
        return _out_of_order(run, where, holding)
    answered = run.found and run.said and not run.gave_up
    return None if answered or not line_at(where).stores else _never_picked(run, where, holding)


def _discards(run: Conduct) -> bool:
    """Whether a bare `queue.pop(0)` is all that the loop ever gets out of its queue."""
    lines, where = run.lines, run.lines.taking(0)
    line = line_at(where)
    is_bare = lines.takes(where) and line.loads - TAKES == {lines.queue} and not line.stores
    others = (line_at(w) for w in lines.body[1:] if w != where and lines.uses_queue(w))
    return is_bare and all(other.loads & PUSHES and not other.stores for other in others)


def _never_picked(run: Conduct, where: Where, holding: set[int]) -> Break | None:
    """The code picks parts of an entry by their index, but never one that holds the cell."""
    code, (name,) = understood(where[0]), line_at(where).stores
    picked, is_route = code.picked.get(name, {}), holding == {-1}
    unpacks = any(code.lines[line].loads == {name} for line in picked.values())
    if not unpacks or (name in code.used_whole and not is_route):
        return None
    for step, turn in enumerate(run.turns[:2]):
        item = run.entries[turn.entry].item
        size = len(item) if isinstance(item, tuple | list) else 0
        needed, read = ({at + size * (at < 0) for at in each} for each in (holding, picked))
        if size and needed - read:
            part = f"`{name}[{-1 if is_route else min(needed - read)}]`"
            sentence = f"Dequeue {step + 1} took {shown(item)}, but no line reads {part}."
            line = min(picked.values()) if is_route else where[1]
            return Break("take", sentence, step + 1, (where[0], line))
    return None


def _out_of_order(run: Conduct, where: Where, holding: set[int]) -> Break | None:
    """A part of the cell goes to the name that is returned, and the number to the goal test."""
    names, item = line_at(where).stores, run.entries[0].item
    if not (isinstance(item, tuple | list) and len(names) == len(item) == 3 and len(holding) == 2):
        return None
    (other,) = (name for at, name in enumerate(names) if at not in holding)
    if item[names.index(other)] not in (0, 1):
        return None
    answers = [line.loads for line in understood(where[0]).lines.values() if line.returns]
    counter = next((names[at] for at in holding if {names[at]} in answers), None)
    tests = [line_at(test).loads for test in run.lines.body if run.lines.is_goal_test(test)]
    if not counter or not any(other in loads and counter not in loads for loads in tests):
        return None
    part = "row" if names.index(counter) == min(holding) else "column"
    sentence = f"Dequeue 1 took {shown(item)}. Its {part} went to `{counter}`, its number to"
    return Break("take", f"{sentence} `{other}`.", 1, where)
