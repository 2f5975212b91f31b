"""`ml.check`: see that the request makes sense, and hand it to the right judge."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mazelab.core._arguments import checked
from mazelab.core.maze import Maze
from mazelab.tutor.check.parts import PARTS
from mazelab.tutor.check.report import Report
from mazelab.tutor.check.tasks import TASKS, Task, check_task, parts_of
from mazelab.tutor.check.verdict import check_maze, check_paths, check_search
from mazelab.tutor.run.borrowing import shared_containers
from mazelab.tutor.run.keeping import as_they_are
from mazelab.tutor.run.source import name_of, not_started
from mazelab.tutor.watch.record import callable_or_refused


def check(
    function: Callable[..., Any],
    task: str | Task = "bfs",
    *,
    maze: Maze | None = None,
    seed: int | None = None,
) -> Report:
    """Try `function(grid, start, goal)` on many mazes, or on `maze` alone.

    It should return the fewest moves or a shortest path, and None or -1 if there is no route.
    The task "bfs-path" insists on a path. Any other names a smaller exercise, or is a `Task`.
    A `seed` gives other random cases.

    >>> report = check(lambda grid, start, goal: abs(start[0] - goal[0]) + abs(start[1] - goal[1]))
    >>> report.passed, report.mistake, report.maze.grid
    (False, 'ignores-walls', [[0, 1, 0]])
    """
    callable_or_refused(function)
    if isinstance(task, Maze):
        raise TypeError("To try one maze, give it by name: check(my_bfs, maze=maze).")
    if task != "bfs" and maze is not None:
        raise ValueError(f"maze= is for the task 'bfs', not for {task!r}.")
    if not isinstance(task, Task) and task not in (tasks := ["bfs", "bfs-path", *TASKS]):
        raise ValueError(f"There is no task {task!r}. Choose from: {', '.join(tasks)}.")
    if seed is not None and not hasattr(seed, "__index__"):
        raise TypeError(f"The seed is a whole number, as in seed=7, not {seed!r}.")
    if maze is not None:
        checked(maze, "ULDR")
        if seed is not None:
            raise ValueError(
                "maze= tries that maze alone, so there is nothing for seed= to change."
            )
    seed = None if seed is None else int(seed)
    is_search = task in ("bfs", "bfs-path")
    if not_started(function):
        headline = f"Write the body of {name_of(function)}, then run this cell again."
        parts = dict.fromkeys(PARTS if is_search else parts_of(task, seed), False)
        return Report(passed=False, started=False, headline=headline, parts=parts)
    put_back = as_they_are(shared_containers(function))
    report = _judged(function, task, maze, seed)
    if not report:
        put_back()
    return report


def _judged(
    function: Callable[..., Any], task: str | Task, maze: Maze | None, seed: int | None
) -> Report:
    if task not in ("bfs", "bfs-path"):
        return check_task(function, task, seed)
    if maze is not None:
        return check_maze(function, maze)
    return check_search(function, seed) if task == "bfs" else check_paths(function, seed)
