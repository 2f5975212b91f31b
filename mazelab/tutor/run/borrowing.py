"""Find the notebook's variables that a function leans on, when it should have its own."""

from __future__ import annotations

import ast
import dis
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from mazelab.core.maze import Maze
from mazelab.core.trace import Step, Trace
from mazelab.tutor.run.call import shown
from mazelab.tutor.run.source import ATTRIBUTES, innermost, spot
from mazelab.tutor.run.statements import source_of

_CHANGES = {"append", "appendleft", "extend", "add", "update", "setdefault", "pop", "popleft"}
_CHANGES |= {"put", "remove", "insert"}
# Whatever their values, variables with these names describe one maze or one search.
_PARTICULAR = {"start", "goal", "cell", "beside", "row", "col", "r", "c", "n", "size", "end"}
_SIDES = {"ROWS", "COLS", "HEIGHT", "WIDTH"}
_PARTICULAR |= {name.lower() for name in _SIDES}
_SIZES = {"ROW", "COL", "COLUMNS", "N", "M", "R", "C", "H", "W", "SIZE", "NUM_ROWS", "NUM_COLS"}
_PARTS = {"START", "GOAL", "END", "TARGET", "GRID", "MAZE"}
_SIGNS = re.compile(r"(?i)wall|floor|open|free|empty|block|seen|visit|mark|inf")
CONTAINERS = list, dict, set, deque
_SHARED = "Every call shares that one `{}`, with whatever was left in it."


def borrowed(function: Callable[..., Any]) -> str:
    """A sentence on the variable that it, or a helper, takes from the notebook; or nothing.

    Constants, such as a list of the four moves, are rightly shared and are never mentioned.
    """
    helpers = _helpers(innermost(function), [])
    if kept := [pair for helper in helpers for pair in _changed_defaults(helper)]:
        user, name = kept[0]
        opening = f"{user} changes the default value of `{name}`, which Python makes only once."
        return f"{opening} {_SHARED.format(name)}"
    if not (found := _taken_by(helpers)):
        return ""
    changed, user, name = max(found, key=lambda use: use[0])
    opening = f"{user} uses the variable `{name}`, which was made outside it."
    if changed:
        return f"{opening} {_SHARED.format(name)}"
    others = [f"`{each}`" for each in dict.fromkeys(use[2] for use in found) if each != name]
    more = f" Nor does {' or '.join(others[:3])}." * bool(others)
    return f"{opening} That `{name}` does not come from the arguments of the call.{more}"


def only_read(function: Callable[..., Any]) -> dict[str, Any]:
    """The notebook's variables that describe one maze and are never changed, with their values."""
    helpers = _helpers(innermost(function), [])
    names = {name for _, _, name in _taken_by(helpers)} - kept_between_calls(function)
    return {name: helpers[0].__globals__[name] for name in sorted(names)}


def kept_between_calls(function: Callable[..., Any]) -> set[str]:
    """The variables in which one call may find what another has left."""
    helpers = _helpers(innermost(function), [])
    defaults = {name for helper in helpers for _, name in _changed_defaults(helper)}
    return defaults | {name for is_changed, _, name in _taken_by(helpers) if is_changed}


def shared_containers(function: Callable[..., Any]) -> list[Any]:
    """Those that it changes and also reads. One that it only adds to is the learner's log."""
    helpers, kept = _helpers(innermost(function), []), kept_between_calls(function)
    found = []
    for helper in helpers:
        for code in _codes(helper.__code__) if kept else ():
            for step, then in pairwise(dis.get_instructions(code)):
                if step.opname == "LOAD_GLOBAL" and step.argval in kept and then.argval != "append":
                    found.append(helper.__globals__.get(step.argval))
        found += _defaults_to_change(helper).values()
    plain = (box for box in found if type(box) in (*CONTAINERS, defaultdict))
    return [*{id(box): box for box in plain}.values()]


def _taken_by(helpers: list[FunctionType]) -> list[tuple[bool, str, str]]:
    codes = [code for helper in helpers for code in _codes(helper.__code__)]
    made = {name for code in codes for name in _set_afresh(code)}
    steps = (step for code in codes for step in dis.get_instructions(code))
    stepped = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
    return [use for helper in helpers for use in _uses(helper, stepped) if use[2] not in made]


def constants_of(function: Callable[..., Any]) -> list[Any]:
    """Those that it and its helpers spell out, and the notebook's variables that they name."""
    helpers, found = _helpers(innermost(function), []), []
    for helper in helpers:
        for code in _codes(helper.__code__):
            found += [*code.co_consts, *map(helper.__globals__.get, code.co_names)]
    return found


def codes_of(function: Callable[..., Any]) -> list[CodeType]:
    """Its own code, that of the notebook's helpers that it names, and all that is inside those."""
    return [code for each in _helpers(innermost(function), []) for code in _codes(each.__code__)]


def _set_afresh(code: CodeType) -> set[str]:
    """The globals that it sets or clears before it reads them, as `steps += 1` does not.

    Nor does a line under an `if`, which may not run.
    """
    source, pairs = source_of(code), pairwise(dis.get_instructions(code))
    tests = (node for at in source.firsts if isinstance(node := source.statement(at).node, ast.If))
    unsure = {at for test in tests if not test.orelse for at in source.within(test.body)}
    uses = [pair for pair in pairs if "_GLOBAL" in pair[0].opname]
    uses = [pair for pair in uses if getattr(pair[0].positions, "lineno", 0) not in unsure]
    first = {step.argval: (step.opname, then.argval) for step, then in reversed(uses)}
    return {name for name, (use, then) in first.items() if use == "STORE_GLOBAL" or then == "clear"}


def _helpers(function: Any, known: list[FunctionType]) -> list[FunctionType]:
    """The function, and those of the same notebook that it names, alone or in a class."""
    if isinstance(function, FunctionType) and function not in known:
        known.append(function)
        for name in (name for code in _codes(function.__code__) for name in code.co_names):
            other = function.__globals__.get(name)
            for each in vars(other).values() if isinstance(other, type) else [other]:
                if isinstance(each, FunctionType) and each.__globals__ is function.__globals__:
                    _helpers(each, known)
    return known


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes(inner)


def _uses(function: FunctionType, stepped: set[str]) -> Iterator[tuple[bool, str, str]]:
    """For each borrowed variable: whether it is changed, the function's name, and its own."""
    user = "Your function" if function.__name__ == "<lambda>" else function.__name__
    for code in _codes(function.__code__):
        steps = list(dis.get_instructions(code))
        changes = _changes(steps)
        for step in steps:
            name = step.argval
            if step.opname == "LOAD_GLOBAL" and name in function.__globals__:
                value = function.__globals__[name]
                is_changed = spot(step) in changes and isinstance(value, list | dict | set | deque)
                if is_changed or name in stepped:
                    yield True, user, name
                elif (
                    _is_of_one_maze(name, value) if name.isupper() else _is_particular(name, value)
                ):
                    yield False, user, name


def _changed_defaults(function: FunctionType) -> Iterator[tuple[str, str]]:
    """The function's name and a parameter's, as for `seen` in `def search(cell, seen=set())`."""
    yield from ((function.__name__, n) for n, box in _defaults_to_change(function).items() if box)


def _defaults_to_change(function: FunctionType) -> dict[str, Any]:
    """Whether or not a call has yet left anything in them."""
    code, found = function.__code__, {}
    names = reversed(code.co_varnames[: code.co_argcount])
    steps = [*dis.get_instructions(code)] if function.__defaults__ else []
    changes = _changes(steps)
    for name, value in zip(names, reversed(function.__defaults__ or ()), strict=False):
        is_changed = any(step.argval == name and spot(step) in changes for step in steps)
        pairs = (s for s in steps if "FAST" in s.opname and type(s.argval) is tuple)  # Python 3.13.
        is_changed |= any(s.argval[0] == name and spot(s) in changes for s in pairs)
        if type(value) in CONTAINERS and is_changed:
            found[name] = value
    return found


def _changes(steps: list[dis.Instruction]) -> set[Any]:
    """The spots of the names in `seen.add(…)` and `seen[…] = …`."""
    return {
        spot(step)
        for step in steps
        if step.opname == "STORE_SUBSCR" or (step.opname in ATTRIBUTES and step.argval in _CHANGES)
    }


def _is_of_one_maze(name: str, value: Any) -> bool:
    """In capitals, `N` or `GOAL` may also be a direction or a sign."""
    if name in _SIZES:
        return type(value) is int and value > 2
    return name in _SIDES or (name in _PARTS and type(value) in (tuple, list, np.ndarray))


def _is_particular(name: str, value: Any) -> bool:
    """Whether this belongs to one maze or one search: it, its grid, its cells or its size."""
    if isinstance(value, Maze | Trace | Step | deque):
        return True
    if type(value) is int:  # The others may stand for a wall, or for infinity.
        return name in _PARTICULAR or not (_SIGNS.search(name) or abs(value) >= 999)
    if type(value) is str:  # A word or a place. The others may be a sign, the moves or an alphabet.
        return (
            1 < len(value) < 20 and value.isalpha() and not (value.isupper() or _SIGNS.search(name))
        )
    if type(value) is tuple and {*map(type, value)} == {int}:  # A cell, if it is no move.
        return name in _PARTICULAR or (len(value) == 2 and min(value) >= 0 and sum(value) != 1)
    if type(value) is np.ndarray:
        return value.ndim == 2 and value.shape[1] != 2
    if type(value) in (list, dict) and len(value) > 2 and not re.search(r"-\d", shown(value)):
        items = value.values() if isinstance(value, dict) else value  # A graph, and no moves.
        if {*map(type, items)} <= {tuple, list, set, dict}:
            return True
    if type(value) in (dict, set) or (type(value) is list and value and type(value[0]) is list):
        with suppress(TypeError):  # Moves have a negative number among them; cells have none.
            return all(type(item) in (tuple, list) and min(item, default=0) >= 0 for item in value)
    return False
