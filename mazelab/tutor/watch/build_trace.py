"""Make a trace of a search: its table, its moves and walls, and where it arrived."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelab.core.maze import DIRECTIONS, Cell, Maze, apart, within
from mazelab.core.table import FATES, NEVER, Table
from mazelab.tutor.run.call import Outcome
from mazelab.tutor.watch.answers import answer_in, flaw_in, whole
from mazelab.tutor.watch.boards import Board
from mazelab.tutor.watch.flow import flow
from mazelab.tutor.watch.read_values import (
    Atoms,
    atoms,
    fields,
    fields_in,
    is_number,
    own_method,
    parts,
)
from mazelab.tutor.watch.search import Entry, Search, Turn
from mazelab.tutor.watch.traces import Watched, WatchedGraph, WatchedGrid, WatchedMaze


def trace_of(
    search: Search, board: Board | None, name: str, outcome: Outcome, most: int, ends: set[Atoms]
) -> Watched:
    """The trace of the first `most` steps, or of those before an entry that we would misread.

    `ends` are the cells among the call's arguments.
    """
    steps = min([most, len(search.turns), *(e.step for e in search.entries if e.node is None)])
    steps = min([steps, *(e.turn for e in search.entries if e.altered and e.turn is not None)])
    entries = [entry for entry in search.entries if entry.step < steps]
    steps = max(steps, 0)
    if search.kind == "priority" and not _takes_the_lowest(search):
        search.kind = "bag"
    maze = board.maze if board else None
    ways = _ways(entries, maze is not None) if board else []
    walls = maze.walls if maze else _walls(search, board, ways) if board else None
    is_a_table = outcome.value is not None and any(
        write.table is outcome.original and is_number(write.value) for write in search.writes
    )
    has_ended = outcome.returned and steps and (maze or not is_a_table)
    end = _end(search, entries, outcome.value, maze) if has_ended else None
    if end is not None and board and len(ends) > 1:  # It was given its goal.
        end = end if {entries[end].key, entries[end].node} & ends else None
    fates = list(_fates(search, steps, walls, end, maze))
    table = _table(search, entries, fates, on_a_grid=board is not None)
    trace: Watched
    if walls is None:
        tried: dict[int, dict[Any, str]] = {}
        for entry in entries:
            if entry.parent >= 0:
                tried.setdefault(entry.step, {})[entry.node] = "queued"
        trace = WatchedGraph(table, name, search.kind, tried, has_goal=end is not None)
    elif maze:
        trace = WatchedMaze(maze, table, name, search.kind, "")
        trace.ways = ways
    else:
        goal = None if end is None else entries[end].node
        trace = WatchedGrid(table, name, search.kind, walls, ways, goal)
    trace.search, trace.outcome, trace.end = search, outcome, end
    if isinstance(trace, WatchedGrid):
        inside = [e.node for e in entries if e.parent >= 0 and board and board.inside(e.node)]
        trace.walls_join = any(trace.walls[cell] for cell in inside)
    if isinstance(trace, WatchedMaze) and outcome.returned and steps:
        trace.route = _route(trace)
    return trace


def _table(search: Search, entries: list[Entry], fates: list[str], on_a_grid: bool) -> Table:
    turns = search.turns[: len(fates)]
    began, ended = [turn.began for turn in turns], turns[-1].ended if turns else 0
    popped = [
        NEVER if e.left is None or e.left >= ended else bisect_right(began, e.left) - 1
        for e in entries
    ]
    taken = [turn.entry for turn in turns]
    keys = [_key(entry) for entry in entries] if search.kind == "priority" else None
    waiting = [
        index for index, entry in enumerate(entries) if popped[index] == NEVER or entry.thrown
    ]
    plain = taken + waiting == list(range(len(entries))) and popped[: len(taken)] == taken
    if search.kind in ("stack", "calls"):
        waiting.reverse()
    elif keys:
        waiting.sort(key=lambda index: _order_in_heap(entries[index]))
    gone = sorted({*range(len(entries))} - {*waiting}, key=popped.__getitem__)
    plain = plain and search.kind == "queue" and not any(entry.thrown for entry in entries)
    distances: list[int] = []
    for entry in entries:
        own = whole(entry.number)
        depth = distances[entry.parent] + 1 if entry.parent >= 0 else 0
        distances.append(depth if own is None else own)
    nodes = [entry.node for entry in entries]
    return Table(
        cell=np.array(nodes, np.int32).reshape(-1, 2) if on_a_grid else nodes,
        parent=np.array([entry.parent for entry in entries], np.int32),
        distance=np.array(distances, np.int32),
        pushed=np.array([entry.step for entry in entries], np.int32),
        popped=np.array(popped, np.int32),
        taken=np.array(taken, np.int32),
        fate=np.array(list(map(FATES.index, fates)), np.uint8),
        rank=None if plain else np.argsort(gone + waiting).astype(np.int32),
        key=keys,
    )


def _key(entry: Entry) -> Any:
    """What a heap compares first."""
    own = parts(entry.as_it_joined)
    key = own.get(_compared(entry.item), next(iter(own.values()), entry.item))
    if not is_number(key):
        return entry.node
    return float(key) if whole(key) is None else whole(key)


def _compared(item: Any) -> str | None:
    """The field that its own `__lt__` goes by: "" if there is no such number, None if no method."""
    if (code := own_method(item, "__lt__")) is None:
        return None
    sums = any("+" in does for does in flow(code).operations.values())
    first = "" if sums else next(iter(fields_in(item, "__lt__")), "")
    return first if is_number(fields(item).get(first)) else ""


def _takes_the_lowest(search: Search) -> bool:
    """A heap does not, once an entry has been put in it by `append`."""
    keys, entries = [*map(_key, search.entries)], search.entries
    if any(_compared(entry.item) == "" for entry in entries[:1]):
        return False  # We know of no key to show.
    if not all(map(is_number, keys)):
        return True
    waiting: list[tuple[Any, int]] = []
    joined = 0
    for step, turn in enumerate(search.turns):
        while joined < len(entries) and entries[joined].step < step:
            heappush(waiting, (keys[joined], joined))
            joined += 1
        while waiting and waiting[0][0] < keys[turn.entry]:
            left = entries[heappop(waiting)[1]].left
            if left is None or left > turn.began:
                return False
    return True


def _order_in_heap(entry: Entry) -> list[tuple[bool, Any]]:
    flat = (_key(entry), *atoms(entry.item))
    return [(False, atom) if is_number(atom) else (True, str(atom)) for atom in flat]


def _fates(
    search: Search, steps: int, walls: NDArray[np.bool_] | None, end: int | None, maze: Maze | None
) -> Iterator[str]:
    fruitful = {entry.step for entry in search.entries if entry.parent >= 0}
    first: dict[Any, int] = {}
    for step, turn in enumerate(search.turns[:steps]):
        node = search.entries[turn.entry].node
        again = first.setdefault(node, turn.entry) != turn.entry
        is_goal = turn.entry == end or (maze is not None and node == maze.goal)
        if step in fruitful:
            yield "expanded"
        elif walls is not None and not within(node, walls.shape):
            yield "outside"
        elif walls is not None and walls[node]:
            yield "wall"
        elif turn.tried:
            yield "expanded"
        elif is_goal and step == len(search.turns) - 1:
            yield "goal"
        elif again:
            yield "repeat"
        else:
            may_have_tried = turn.tried is None and not _went_no_further(search, turn)
            yield "expanded" if may_have_tried else "passed"


def _went_no_further(search: Search, turn: Turn) -> bool:
    """Whether it came to a `continue`, and to no loop."""
    ran = search.ran[turn.began + 1 : turn.ended]
    texts = (tick.code.source.statement(tick.number).text for tick in ran)
    return not any(tick.line.loops for tick in ran) and "continue" in texts


def _ways(entries: list[Entry], in_maze: bool) -> list[Cell]:
    """The moves that were made, in the order that agrees best with what joined."""
    moves = [
        (e.step, (e.node[0] - entries[e.parent].node[0], e.node[1] - entries[e.parent].node[1]))
        for e in entries
        if e.parent >= 0
    ]
    made = dict.fromkeys(move for _, move in moves if move != (0, 0))
    sides = list(DIRECTIONS.values())
    if in_maze or len(made) > 16:
        corners = [move for move in made if abs(move[0]) == abs(move[1]) == 1]
        ways = sides + corners
    else:
        ways = sides if made.keys() <= set(sides) else list(made)
    before = Counter(
        (one, other)
        for at, (step, one) in enumerate(moves[:2000])
        for later, other in moves[at + 1 : at + 8]
        if later == step
    )
    order: list[Cell] = []
    while ways:
        order.append(min(ways, key=lambda way: sum(before[other, way] for other in ways)))
        ways = [way for way in ways if way != order[-1]]
    return order


def _walls(search: Search, board: Board, ways: list[Cell]) -> NDArray[np.bool_]:
    """The cells that hold "#", or else the one value that the search met and never entered."""
    entries = search.entries
    tries = [entries[turn.entry].node for turn in search.turns if turn.tried]
    joined = [entry.node for entry in entries if entry.node]
    if not all(map(board.inside, joined)):  # It queues anything, and tests an entry on leaving.
        joined = tries

    def held(cells: list[Cell]) -> set[Any]:
        return {board.values[row][col] for row, col in cells if board.inside((row, col))}

    entered = held(joined)
    shut = {value for row in board.values for value in row} - entered
    if "#" in shut:
        shut = {"#"}
    elif len(shut) > 1 or len(entered) > 3:
        shut = set()
    elif entered | shut != {0, 1}:
        shut &= held([(row + down, col + across) for row, col in joined for down, across in ways])
    return np.array([[value in shut for value in row] for row in board.values], bool)


def _end(search: Search, entries: list[Entry], value: Any, maze: Maze | None) -> int | None:
    """The entry at which the search arrived, if that can be told."""
    if maze:
        target = maze.start if entries[0].node == maze.goal != maze.start else maze.goal
        there = [
            at for at, e in enumerate(entries) if e.node == target and (e.parent >= 0 or not at)
        ]
        there = [at for at in there if value is not None or not entries[at].thrown]
        there.sort(key=lambda at: NEVER if (turn := entries[at].turn) is None else turn)
        meant = [at for at in there if is_number(value) and entries[at].number == value]
        return next(iter(meant or there), None)
    if isinstance(value, list | tuple) and value:
        keys = [atoms(node) for node in value]
        if not keys[1:] and any(tick.line.loops for tick in search.ran[search.began + 1 :]):
            return None  # It went on from its first entry, so that was no goal.
        ends = (at for at, entry in enumerate(entries) if entry.key == keys[-1])
        return next((at for at in ends if _is_route_to(entries, at, keys)), None)
    last = search.turns[-1]  # It may have stopped at an entry, and returned that entry's number.
    entry = search.entries[last.entry]
    if last.entry >= len(entries):
        return None  # The steps that can be shown end before it.
    if not (last.tried is False and is_number(value) and value == entry.number):
        return None
    earlier = (search.entries[turn.entry] for turn in search.turns if turn.entry != last.entry)
    return None if any(other.node == entry.node for other in earlier) else last.entry


def _is_route_to(entries: list[Entry], at: int, keys: list[Atoms]) -> bool:
    for key in reversed(keys):
        if at < 0 or entries[at].key != key:
            return False
        at = entries[at].parent
    return at < 0


def _route(trace: WatchedMaze) -> list[Cell] | None:
    maze = trace.maze
    answer = answer_in(trace.outcome.value, maze.start)
    if answer and answer.path and not flaw_in(answer.path, maze):
        return answer.path
    last = int(trace.table.taken[-1]) if trace.end is None else trace.end
    path = trace.cells(trace.route_to(last))
    target = maze.start if path[0] == maze.goal != maze.start else maze.goal
    if trace.end is None:  # It may have stopped on seeing the goal, without queueing it.
        if not answer or answer.moves != len(path) or apart(path[-1], target) != 1:
            return None
        path.append(target)
    path = path if target == maze.goal else path[::-1]
    if maze.has_costs and answer and all(map(maze.inside, path)):
        cost = sum(int(maze.costs[cell]) for cell in path[1:])
        if answer.moves not in (None, len(path) - 1, cost):  # It has priced some other route.
            return None
    return path if (path[0], path[-1]) == (maze.start, maze.goal) else None
