"""Decide which container was the queue.

A queue is a container whose entries have turns, and during whose turns more entries join. Where a
faulty program shows little of that, what its code does with the variable's name decides.
"""

from __future__ import annotations

from dataclasses import replace
from math import log

from mazelab.tutor.watch.boards import Board
from mazelab.tutor.watch.container_history import Slots
from mazelab.tutor.watch.divide_steps import finish, search_of
from mazelab.tutor.watch.find_cells import read_cells
from mazelab.tutor.watch.find_states import read_states
from mazelab.tutor.watch.flow import flow
from mazelab.tutor.watch.follow_variables import Recorder
from mazelab.tutor.watch.lookalikes import (
    holds_levels,
    holds_only_the_goal,
    is_a_list_of_slots,
    is_a_row,
    is_only_filled,
    keeps_to_one_move,
    lies_behind_a_walker,
    only_makes_the_answer,
    only_tells_what_waits,
    serves_two,
)
from mazelab.tutor.watch.read_code import recursive, understood
from mazelab.tutor.watch.read_values import atoms, is_just
from mazelab.tutor.watch.search import Search
from mazelab.tutor.watch.stories import Story, likeness, one_behind_another, side_by_side, story_of


def find_search(
    recorder: Recorder, boards: list[Board], named: str | None, other: Search | None
) -> tuple[Search, Board | None]:
    """The likeliest search in a recorded run, and the grid that its nodes are cells of, if any."""
    functions = recorder.variables.values() if recorder.ticks else ()
    variables = [v for function in functions for v in function.values()]
    if behind := next(filter(lies_behind_a_walker, variables), None):
        why = f"`{behind.name}` holds the way back, and not what waits, so it has no steps to show."
        return Search(behind.name, unshown=why, ran=recorder.ticks), None
    calling = recursive(recorder.codes)
    variables = [
        v
        for v in variables
        if not v.is_call_stack or v.code.code in calling or v.histories[0].stays[1:]
    ]
    if other and not other.entries:  # Then what only behaves like a queue does so by chance.
        is_longer = other.ticks > len(recorder.ticks)
        variables, other = [v for v in variables if likeness(v) or not is_longer], None
    if any(isinstance(h, Slots) and not h.is_sound for v in variables for h in v.histories[:1]):
        variables = [v for v in variables if v.label not in v.code.slotted]
    variables = [v for v in variables if named is None or f".{named}." in f".{v.name}."]
    # Where a `for` has gone through the items of a list of levels, that list is no queue.
    levels = {v.label for v in variables if "[" in v.name and any(h.looped for h in v.histories)}
    variables = [v for v in variables if v.name not in levels]
    variables = [
        v for v in variables if not (serves_two(recorder, v) or is_a_row(v) or is_only_filled(v))
    ]
    variables = [v for v in variables if not only_tells_what_waits(v)]
    sure = {named, other and other.name}
    variables = [
        v for v in variables if v.name in sure or recorder.workings.isdisjoint(v.histories)
    ]
    # Of two names for the same containers, the better is kept.
    variables.sort(key=lambda held: (likeness(held), held.label in held.code.tested))
    distinct = {frozenset(held.histories): held for held in variables if held.histories}
    stories = [story_of(recorder, held, held.histories) for held in distinct.values()]
    marks = (write for write in recorder.writes if not write.is_blank)
    grids = {write.name for write in marks if type(write.table) is list and write.key[1:]}
    stories = [
        s
        for s in stories
        if s.turns
        or s.way == "calls"
        or (s.variable.label in s.variable.code.tested and s.variable.label not in grids)
        or likeness(s.variable)
        or named
    ]
    top = recorder.ticks[0].code if recorder.ticks else None
    if top and boards and ({*top.taken_from} & top.tested) - {held.label for held in variables}:
        # It ended before it had made its queue, so a list that it went through is only set-up.
        stories = [story for story in stories if story.turns and story.way == "pop"]
    stories = [
        *side_by_side(recorder, stories),
        *(one_behind_another(recorder, s) for s in stories),
    ]
    scored = [(_score(recorder, story, boards, named is not None), story) for story in stories]
    if other and other.turns and other.from_the_start:
        named = other.name
        scored = [pair for pair in scored if pair[1].variable.name == named]
    stories = [story for score, story in sorted(scored, key=lambda pair: -pair[0]) if score]
    if not stories:  # It may have ended before it made its queue.
        codes = map(understood, recorder.codes)
        names = [name for code in codes for name in code.drawn_on if named in (None, name)]
        popped = {held.label for held in variables if any(h.popped for h in held.histories)}
        name = next((name for name in names if name not in popped), "")
        return Search(
            name, writes=recorder.writes, ran=recorder.ticks, stored=recorder.stored
        ), None
    best = stories[0]
    for story in stories[1:]:
        if _is_other_half(recorder, best, story):
            best = story_of(recorder, best.variable, best.histories + story.histories)
    search = search_of(recorder, best)
    was_full = search.entries[5:] and search.entries[-1].step < 0  # Before its first turn.
    if boards and boards[0].maze and was_full and best.way != "pop":  # So that is a way back.
        search = search_of(recorder, best := replace(best, turns=[]))
    board, _ = read_cells(search, boards, other)
    if board is None:
        read_states(search)
    failed = max((tick for tick, _ in recorder.failures), default=-1)
    finish(search, best, board is not None, failed)
    return search, board


def _score(recorder: Recorder, story: Story, boards: list[Board], trusted: bool) -> float:
    """Higher for a story that is more like a search; 0 if it is not to be believed."""
    search, held = search_of(recorder, story), story.variable
    entries, code, label = search.entries, held.code, held.label
    _, fit = read_cells(search, boards)
    maze = boards[0].maze if boards else None
    looks, tested = likeness(held) + 3 * trusted, label in code.tested
    spreads = any(entry.parent != -1 for entry in entries)
    is_given = code is recorder.ticks[0].code and label in code.code.co_varnames[:1]
    is_older = maze and entries and entries[0].joined < 0
    if is_older and not trusted and (story.way == "loop" or is_given):
        return 0  # These are the rows of the grid.
    if story.way == "peek" and is_a_list_of_slots(held) and not trusted:
        return 0
    if holds_levels(search):
        return 0
    if maze and not trusted and holds_only_the_goal(search, held, maze):
        return 0
    if story.way == "calls":
        believed = (fit > 0.5 or not maze) and (spreads or not code.taken_from)
    elif maze:
        grows = code.grows(label) or story.way == "loop"
        is_own = (
            bool(entries) and entries[0].joined >= 0 and (tested or grows or story.way == "pop")
        )
        is_own &= not (story.way == "loop" and only_makes_the_answer(search, held))
        spilt = {*atoms([entry.item for entry in entries[:4]])} == {*maze.start}
        believed = fit > 0.5 and (spreads or looks > 0 or (is_own and len(entries) == 1))
        believed &= bool(looks) or story.way == "pop" or keeps_to_one_move(search, maze)
        believed |= is_own and tested and spreads and is_just(entries[0].item, maze.start)
        believed |= is_own and spilt and tested and label in code.iterated | code.searched
    else:
        believed = spreads or bool(search.turns and (looks or (tested and entries[0].joined >= 0)))
    if not (believed or looks > 1):
        return 0
    in_order = all(turn.entry == step for step, turn in enumerate(search.turns))
    score = (
        1
        + looks
        + 4 * (spreads and (fit > 0 or not maze))
        + 3 * fit
        + (story.way == "pop")
        + (tested + in_order) / 2
    )
    tops = (code.line(loop.lines[0]) for loop in flow(code.code).loops)
    score += tested and any(label in top.loads and not top.loops for top in tops)  # By a `while`.
    score += any(label in tick.line.loads for tick in filter(None, [search.taking()]))
    score += log(1 + len(search.turns)) / 2 + log(1 + len(entries)) / 10
    if story.way == "calls":
        branches = len({entry.parent for entry in entries}) < len(entries)
        walks = fit > 0.95 and spreads and not _is_handed_on(search)
        return score + (1.5 if branches or walks else -1.5)
    # A recursion's route so far grows and shrinks with the calls, as a stack would.
    is_route = code.is_recursive and not any(line.slices for line in code.lines.values())
    is_route &= story.way != "loop"
    return score / 2 if is_route and not in_order else score


def _is_handed_on(search: Search) -> bool:
    """Whether the cell of each call is only found inside a queue that the calls pass along."""
    return type(search.entries[0].item[search.reading[0][0]]) not in (tuple, int)


def _is_other_half(recorder: Recorder, best: Story, other: Story) -> bool:
    """Whether this is a second queue of the same sort: from the other end, or for later."""
    if best.way != other.way or {*best.histories} & {*other.histories}:
        return False
    if not (best.turns and other.turns):
        return False
    one, two = best.stays[0], other.stays[0]
    if one.original is None or one.original is two.original:  # One queue, seen in two places.
        return False
    alike = type(one.item) is type(two.item) and len(atoms(one.item)) == len(atoms(two.item))
    boxes = best.histories[0].box, other.histories[0].box
    alike &= all(len({isinstance(box, kind) for box in boxes}) == 1 for kind in (dict, set))
    if not alike:
        return False
    is_a_start = two.joined < best.turns[0][0]  # And no neighbour on a list, or step of a way back.
    is_apart = other.turns[0][0] > best.turns[-1][0] or other.turns[-1][0] < best.turns[0][0]
    looks, spreads = likeness(other.variable) > 1, bool(search_of(recorder, other).children())
    if best.way == "loop":
        return is_a_start and spreads and len(other.histories) > 1
    if is_a_start:
        return looks or spreads
    is_lasting = best.way == "pop" and len(other.histories) == 1  # Not made anew in each step.
    if is_lasting and not is_apart:
        return spreads or len(other.turns) > 1
    return spreads and is_apart and (looks or best.way == "pop")
