"""Follow every container in a running function, until it is clear which are worth following."""

from __future__ import annotations

import queue
from array import array
from types import CodeType, FrameType
from typing import Any

from mazelab.maze import Maze
from mazelab.tutor.limits import ENDLESS, Stop
from mazelab.tutor.places import Place
from mazelab.tutor.queues import searches
from mazelab.tutor.source import Line, lines_of
from mazelab.tutor.values import atoms, containers

_REVIEW = 1000  # Ticks between attempts to tell which place is the queue.
_SURE = 30  # The steps of a search that rule out every place unlike it.
_TRIAL = 100  # The entries that a place may have without looking like a queue.
_HEAP = {"heappop", "heappushpop", "heapreplace"}
_NO_LINE = Line()


class Function:
    """What is known about one of the learner's functions."""

    def __init__(self, code: CodeType, index: int) -> None:
        self.code, self.index, self.lines = code, index, lines_of(code)
        self.places: dict[str, Place | None] = {}  # None once it has been ruled out.
        self.variables: set[str] | None = None  # The only ones left to look at, once sure.
        self.innermost = 0  # The id of its newest frame. Older ones hold a recursion's past.


class Spy:
    """An observer for `run`. It stops a search that has taken more than `steps` entries."""

    def __init__(self, maze: Maze, steps: int, named: str | None = None) -> None:
        self.maze, self.steps, self.named = maze, steps, named
        self.places: list[Place] = []
        self.functions: dict[int, Function] = {}  # By the id of the code.
        self.ran = array("i"), array("i")  # For each tick, a function's index and a line number.
        self.shared_rows: dict[int, tuple[list[Any], list[Any]]] = {}  # A row, and how it began.
        self._sure = False
        self._queues: list[Place] = []
        self._doing: dict[FrameType, tuple[int, Line]] = {}
        self._handed: dict[type, Place] = {}

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        if event not in ("call", "line", "return"):
            return
        code, tick = frame.f_code, len(self.ran[0])
        function = self.functions.get(id(code))
        if function is None:
            function = self.functions[id(code)] = Function(code, len(self.functions))
            function.variables = set() if self._sure else None
        began, line = self._doing.pop(frame, (0, _NO_LINE))
        if event == "call":
            function.innermost = id(frame)
        if function.variables != set() and function.innermost == id(frame):
            self._look(frame, function)
        if event != "line" and code.co_argcount and (self._handed or not self._sure):
            self._listen(frame, event, value)
        if changed := [place for place in self.places if place.changed()]:
            self._update(changed, tick, line, frame)
        if line.stores:
            for name, place in function.places.items():
                if place and place not in changed and name.rpartition(".")[2] in line.loads:
                    local = frame.f_locals
                    stored = [
                        local[n] if n in local else frame.f_globals.get(n) for n in line.stores
                    ]
                    place.note_read(began, atoms(stored))
        if event == "line":
            self.ran[0].append(function.index)
            self.ran[1].append(frame.f_lineno or 0)
            self._doing[frame] = tick + 1, function.lines.get(frame.f_lineno, _NO_LINE)
            if tick % _REVIEW == _REVIEW - 1:
                self._review()

    def _look(self, frame: FrameType, function: Function) -> None:
        """Point each place at the container that its variable holds now."""
        for name, box in containers(frame, function.variables):
            if not self._sure:
                self._note_shared_rows(box)
                if name not in function.places:
                    self.places.append(new := Place(name, self.maze))
                    function.places[name] = new
            if place := function.places.get(name):
                place.box = box

    def _listen(self, frame: FrameType, event: str, value: Any) -> None:
        """Follow a home-made queue by what its methods are handed, and later hand back."""
        code, local = frame.f_code, frame.f_locals
        if code.co_argcount > 2 or code.co_name.startswith(("__", "<")):
            return
        owner, *given = (local.get(name) for name in code.co_varnames[: code.co_argcount])
        kind = type(owner)
        if not hasattr(kind, code.co_name):
            return
        if event == "call" and given and kind not in self._handed and not self._sure:
            self._handed[kind] = Place(kind.__name__, self.maze)
            self._handed[kind].box = []
            self.places.append(self._handed[kind])
        if place := self._handed.get(kind):
            if event == "call":
                place.box += given
            elif not given and id(value) in place.held:
                del place.box[[id(item) for item in place.box].index(id(value))]

    def _update(self, changed: list[Place], tick: int, line: Line, frame: FrameType) -> None:
        updates = []
        for place in changed:  # Compare them all first: one line may swap two containers.
            if len(place.box) > (4 * self.steps if place.entries else _TRIAL):
                if place.read or place.removed or len(place.levels) > 1:
                    raise Stop(ENDLESS)
                self._keep([other for other in self.places if other is not place])
                continue
            left, joined = place.compare()
            if "extendleft" in line.loads:
                joined.reverse()
            if left and not place.is_heap:
                owner = frame.f_locals.get(place.name)
                place.is_heap = bool(_HEAP & line.loads) or isinstance(owner, queue.PriorityQueue)
            sources = (
                other
                for other in self.places
                if other is not place
                and (other.box is place.box or other.name.rpartition(".")[2] in line.loads)
            )
            updates.append((place, left, joined, place.adopt(joined, sources) if joined else None))
        for place, left, joined, adopted in updates:
            place.update(tick, left, joined, adopted)

    def _review(self) -> None:
        if self._sure:
            if (
                min(max(len(p.removed), len(p.read), len(p.levels)) for p in self._queues)
                > self.steps
            ):
                raise Stop(ENDLESS)
            return
        found = searches(self.places, self.maze, self.named)
        self._sure = bool(found) and len(found[0].taken) >= _SURE
        good = [search for search in found if not self._sure or search.score > found[0].score / 2]
        self._queues = [place for search in good for place in search.places]
        worthy = {*self._queues, *(place.feeder for place in self._queues)}
        limit = -1 if self._sure else _TRIAL
        self._keep([p for p in self.places if p in worthy or len(p.entries) <= limit])

    def _keep(self, places: list[Place]) -> None:
        self.places = places
        self._handed = {kind: place for kind, place in self._handed.items() if place in places}
        for function in self.functions.values():
            function.places = {n: p if p in places else None for n, p in function.places.items()}
            if self._sure:
                function.variables = {n.partition(".")[0] for n, p in function.places.items() if p}

    def _note_shared_rows(self, table: Any) -> None:
        """Remember a table of about the maze's size whose rows are all one list."""
        if type(table) is list and len(table) > 1 and type(row := table[0]) is list:
            sizes = zip(sorted((len(table), len(row))), sorted(self.maze.shape), strict=True)
            if all(0 <= ours - its <= 2 for ours, its in sizes) and all(r is row for r in table):
                self.shared_rows.setdefault(id(row), (row, row.copy()))
