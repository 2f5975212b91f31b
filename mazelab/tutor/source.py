"""What can be learnt from a learner's function without running it."""

from __future__ import annotations

import dis
import functools
import inspect
import linecache
from collections.abc import Callable
from types import CodeType
from typing import Any

_IDLE = {"RESUME", "NOP", "POP_TOP", "RETURN_VALUE", "COPY_FREE_VARS", "PUSH_NULL", "PRECALL"}


def innermost(function: Any) -> Any:
    """The plain function behind a method, a partial, a decorator or a callable object."""
    function = inspect.unwrap(function)
    if isinstance(function, functools.partial):
        return innermost(function.func)
    return function if hasattr(function, "__code__") else type(function).__call__


def code_of(function: Any) -> CodeType | None:
    return getattr(innermost(function), "__code__", None)


def name_of(function: Any) -> str:
    name = str(innermost(function).__name__)
    return "your function" if name in ("<lambda>", "__call__") else name


def line_text(code: CodeType, number: int) -> str:
    """One line of the code's cell or file; empty if Python did not keep it."""
    if code.co_filename == "<string>":  # Any text under this name belongs to some other code.
        return ""
    return linecache.getline(code.co_filename, number).rstrip()


def not_started(function: Callable[..., Any]) -> bool:
    """Whether the body is only a docstring, `...`, `pass` or `raise NotImplementedError`."""
    code = code_of(function)
    if code is None:
        return False
    steps = [step for step in dis.get_instructions(code) if step.opname not in _IDLE]
    for index, step in enumerate(steps):
        if step.argval == "NotImplementedError":
            rest = [later.opname for later in steps[index + 1 :]]
            return [name for name in rest if name not in ("LOAD_CONST", "CALL")] == [
                "RAISE_VARARGS"
            ]
        if step.opname not in ("LOAD_CONST", "RETURN_CONST") or step.argval not in (None, ...):
            return False
    return True
