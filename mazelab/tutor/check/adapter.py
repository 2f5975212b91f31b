"""Write the two lines that give a function of any other signature the one that is asked for."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from itertools import permutations, product
from typing import Any

from mazelab.tutor.check.cases import DETOUR, TRAP
from mazelab.tutor.check.trials import Subject
from mazelab.tutor.run.source import accepts, name_of

_GLANCE = 20_000  # Lines enough for one try.
_OURS = "grid", "start", "goal"
_SIZES = [[], ["len(grid)", "len(grid[0])"], ["len(grid[0])", "len(grid)"]]
_ENDS = [
    ["start", "goal"],
    ["start[0]", "start[1]", "goal[0]", "goal[1]"],
    ["start[1]", "start[0]", "goal[1]", "goal[0]"],
    ["start[0]", "start[1]", "goal"],
    ["start"],
    ["start[0]", "start[1]"],
    [],
]
_PICKS = ["", "[0]", "[1]", ".get(goal)", "[goal[0]][goal[1]]"]


def takes_three(function: Callable[..., Any]) -> bool:
    return accepts(function, 3, follow_wrapped=False)


def adapter(function: Callable[..., Any]) -> str:
    """The likeliest adapter, found by trying each. If none runs, it has `...` to fill in."""
    parameters = inspect.signature(function).parameters.values()
    needed = [p for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    names = [p.name for p in needed]
    gaps = (f"{name}={name if name in _OURS else '...'}" for name in names)
    best, merit = f"({', '.join(gaps)})", 0
    for call in _calls(names):
        for pick in _PICKS:
            # Of our own making: the text that is tried is the text that is shown.
            subject = Subject(eval(f"lambda grid, start, goal: f{call}{pick}", {"f": function}))
            trials = [subject.call(maze, _GLANCE) for maze in (DETOUR, TRAP)]
            if all(trial.right for trial in trials):
                return _text(function, call + pick)
            if not any(trial.outcome.returned for trial in trials) and not pick:
                break
            # Without the goal, it is easy to run and find no route.
            answers = [trial.answer for trial in trials if trial.answer]
            score = sum("goal" in call or answer.moves is not None for answer in answers)
            if score > merit and not pick:
                best, merit = call, score
    return _text(function, best)


def _calls(names: list[str]) -> Iterator[str]:
    """The usual layouts, but for those that go against a parameter's name."""
    for ends, sizes in product(_ENDS, _SIZES):
        if 1 + len(ends) + len(sizes) == len(names):
            for blocks in permutations(block for block in (["grid"], sizes, ends) if block):
                given = [argument for block in blocks for argument in block]
                if all(a == b for a, b in zip(names, given, strict=True) if a in _OURS):
                    yield f"({', '.join(given)})"


def _text(function: Callable[..., Any], call: str) -> str:
    name = name_of(function).replace(" ", "_")
    if inspect.ismethod(function):
        name = f"{type(function.__self__).__name__}().{name}"
    return f"def adapted(grid, start, goal):\n    return {name}{call}"
