"""What a learner's function finds around it: a page to print on, and nothing to wait for."""

from __future__ import annotations

import builtins
import io
import itertools
import logging
import os
import queue
import random
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from mazelab.tutor.run.depth import set_limit

KEPT = 1000  # Characters kept from each end of what is printed.
# With these, one line can try every route, or never end.
_EXPLOSIVE = "permutations", "combinations", "product", "count", "cycle"

# Output, `time.sleep` and the rest belong to the whole process, so calls take turns.
turn = threading.RLock()


class Page(io.TextIOBase):
    """Keeps the beginning and the end of what is printed, and hands each piece to `listener`."""

    def __init__(self, listener: Callable[[str], None]) -> None:
        self.listener = listener
        self.head = self.tail = ""
        self.size = 0
        self._thread, self._screen = threading.get_ident(), sys.stdout

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread:
            return self._screen.write(text)
        room = KEPT - len(self.head)
        self.head += text[:room]
        self.tail = (self.tail + text[room:])[-KEPT:]
        self.size += len(text)
        self.listener(text)
        return len(text)

    def text(self) -> str:
        return self.head + ("\n…\n" if self.size > 2 * KEPT else "") + self.tail


@contextmanager
def quiet(page: Page, names: dict[str, Any], seeded: bool) -> Iterator[None]:
    """Catch what is printed, displayed or plotted, and stand in for the calls that would wait.

    `names` are the function's globals, which may hold `sleep` and the like under any name.
    """
    pyplot, limit = sys.modules.get("matplotlib.pyplot"), sys.getrecursionlimit()
    changes = [(vars(home), name, getattr(home, name), new) for home, name, new in _stand_ins(page)]
    by_id = {id(real): new for _, _, real, new in changes if real is not None}
    aliases = [(name, real) for name, real in [*names.items()] if id(real) in by_id]
    changes += [(names, name, real, by_id[id(real)]) for name, real in aliases]
    with ExitStack() as stack:
        stack.callback(page.close)
        stack.callback(_hand_back_logs, page)
        stack.callback(_close_figures, pyplot.get_fignums() if pyplot else [])
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.callback(sys.setrecursionlimit, limit)
        set_limit(limit)
        if seeded:
            stack.callback(random.setstate, random.getstate())
            random.seed(0)
        try:
            for home, name, _, stand_in in changes:
                home[name] = stand_in
            yield
        finally:
            for home, name, real, _ in changes:
                home[name] = real


def _stand_ins(page: Page) -> Iterator[tuple[Any, str, Any]]:
    """Each object, the name of an attribute, and what takes its place during the call."""
    home_of_call, loaded = (os.getpid(), threading.get_ident()), sys.modules.get
    shell = getattr(loaded("IPython"), "get_ipython", _nothing)()

    def only_here(real: Any, stand_in: Any) -> Any:
        """A module that is first imported during the call may keep this for good."""

        def either(*args: Any, **options: Any) -> Any:
            is_here = (os.getpid(), threading.get_ident()) == home_of_call and not page.closed
            return (stand_in if is_here else real)(*args, **options)

        return either

    yield from ((sys, "stdout", page), (sys, "stderr", page), (sys, "stdin", io.StringIO()))
    yield from ((handler, "stream", page) for handler in _logging_to(sys.stdout, sys.stderr))
    yield queue, "SimpleQueue", queue.Queue  # A Queue can be seen to wait.
    if processes := loaded("multiprocessing"):
        yield processes, "Queue", queue.Queue
    for home, name, stand_in in (
        (builtins, "input", _no_input),
        (sys, "setrecursionlimit", lambda limit: set_limit(max(limit, sys.getrecursionlimit()))),
        (sys, "breakpointhook", _nothing),
        (sys, "unraisablehook", _nothing),  # It would hear of a stop in a generator being closed.
        (time, "sleep", _nothing),
        (os, "_exit", sys.exit),
        *((itertools, name, _one_by_one(getattr(itertools, name))) for name in _EXPLOSIVE),
        (loaded("pdb"), "set_trace", _nothing),
        (loaded("matplotlib.pyplot"), "show", _nothing),
        (loaded("matplotlib.pyplot"), "pause", _nothing),
        (shell and shell.display_pub, "publish", _nothing),
        (shell and shell.display_pub, "clear_output", _nothing),
        (shell and shell.display_formatter, "format", lambda *_, **__: ({}, {})),
    ):
        if home:
            yield home, name, only_here(getattr(home, name), stand_in)


def _one_by_one(make: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    """Each item passes through Python, where the guard and Ctrl-C can stop it."""
    return lambda *args, **options: map(lambda item: item, make(*args, **options))  # noqa: C417


def _logging_to(*streams: Any) -> list[Any]:
    return [each for each in logging.root.handlers if vars(each).get("stream", ...) in streams]


def _hand_back_logs(page: Page) -> None:
    """Logging that was first set up in the call would otherwise write on its page for good."""
    for handler in _logging_to(page):
        handler.stream = sys.stderr


def _nothing(*args: Any, **kwargs: Any) -> None:
    return None


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() has nobody to ask here: use the function's arguments")


def _close_figures(keep: list[int]) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for number in {*pyplot.get_fignums()} - {*keep}:
            pyplot.close(number)
