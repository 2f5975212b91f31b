"""Try a learner's function, and explain a failure on the smallest maze that shows it."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any

from mazelab.maze import Maze
from mazelab.search import checked
from mazelab.tutor import hints
from mazelab.tutor.cases import open_maze, with_one_end, with_two_ends
from mazelab.tutor.diagnosis import diagnose, is_swollen, marks_too_late
from mazelab.tutor.evidence import first_wrong_step, waste
from mazelab.tutor.leftovers import spoilt_call
from mazelab.tutor.report import Report
from mazelab.tutor.running import shown
from mazelab.tutor.shrinking import shrink
from mazelab.tutor.source import name_of, not_started
from mazelab.tutor.trials import Subject, Trial
from mazelab.tutor.watching import callable_or_refused
from mazelab.words import count

_SHRINKING = 500_000  # The learner's lines that may be spent on finding a smaller maze.


def check(function: Callable[..., Any], task: str = "bfs", *, maze: Maze | None = None) -> Report:
    """Try `function(grid, start, goal)` on many mazes, or on `maze` alone.

    It should return the fewest moves or a shortest path, and None or -1 if there is no route.
    Any other `task` names one of the lessons' smaller exercises.

    >>> report = check(lambda grid, start, goal: abs(start[0] - goal[0]) + abs(start[1] - goal[1]))
    >>> report.passed, report.mistake, report.maze.grid
    (False, 'ignores-walls', [[0, 1, 0]])
    """
    callable_or_refused(function)
    if isinstance(task, Maze):
        raise TypeError("To try one maze, give it by name: check(my_bfs, maze=maze).")
    if task != "bfs":
        if maze is not None:
            raise ValueError(f"maze= is for checking a whole BFS, not the task {task!r}.")
        report: Report = import_module("mazelab.tutor.tasks").check_task(function, task)
        return report
    if maze is not None:
        checked(maze, "ULDR")
    if not_started(function):
        headline = f"Write the body of {name_of(function)}, then run this cell again."
        return Report(passed=False, started=False, headline=headline)
    return _on_many(Subject(function)) if maze is None else _on_one(Subject(function), maze)


def _on_many(subject: Subject) -> Report:
    if spoilt := spoilt_call(subject):
        return _failed(subject, spoilt, "state-survives")
    mazes = with_two_ends() + with_one_end()
    failure = next(subject.failures(mazes), None)
    if failure is None:
        headline = f"It gave the right answer on all {len(mazes)} mazes."
        return Report(passed=True, headline=headline, notes=list(waste(subject)))
    mistake, shows, example = diagnose(subject, failure) or (
        None,
        lambda trial: trial.ending == failure.ending,
        failure,
    )
    if mistake == "marks-too-late" and is_swollen(subject, field := open_maze(5, 5)):
        return _swollen(subject, shrink(field, lambda maze: is_swollen(subject, maze)))
    limit = subject.lines + _SHRINKING - example.outcome.lines

    def still_shows(maze: Maze) -> bool:
        return subject.lines < limit and not (trial := subject.trial(maze)).right and shows(trial)

    return _failed(subject, subject.trial(shrink(example.maze, still_shows)), mistake)


def _on_one(subject: Subject, maze: Maze) -> Report:
    trial = subject.trial(maze)
    if trial.right:
        if marks_too_late(subject) and is_swollen(subject, maze):
            return _swollen(subject, maze)
        headline = "It gave the right answer on this maze."
        got = _got(trial)
        return Report(passed=True, maze=maze, expected=trial.expected, got=got, headline=headline)
    if spoilt_call(subject):
        return _failed(subject, trial, "state-survives")
    finding = diagnose(subject, trial)
    return _failed(subject, trial, finding[0] if finding and finding[1](trial) else None)


def _failed(subject: Subject, trial: Trial, mistake: str | None) -> Report:
    outcome = trial.outcome
    if mistake:
        hint = hints.HINTS[mistake]
    elif isinstance(outcome.error, TypeError) and outcome.where is None:
        hint = hints.SIGNATURE
    else:
        hint = hints.NOT_AN_ANSWER if outcome.returned and not trial.answer else hints.UNSURE
    report = Report(
        passed=False,
        maze=trial.maze,
        expected=trial.expected,
        got=_got(trial),
        mistake=mistake,
        headline=_headline(trial, mistake),
        hint=hint,
    )
    trace = subject.trace(trial.maze)
    if not trace.missing and trace.outcome.describe() == outcome.describe():
        report.trace, report.step = trace, first_wrong_step(trace, mistake)
    return report


def _swollen(subject: Subject, maze: Maze) -> Report:
    trial, trace = subject.trial(maze), subject.trace(maze)
    floor = count(maze.walls.size - int(maze.walls.sum()), "floor cell")
    report = _failed(subject, trial, "marks-too-late")
    report.got = f"{report.got}, after {len(trace):,} dequeues"
    report.headline = (
        f"The answer is right, but it took {len(trace):,} dequeues for {floor}, "
        "and on a big open maze it would take millions."
    )
    return report


def _got(trial: Trial) -> Any:
    """The value if it is a number, None or a short path; or else a phrase."""
    value, answer = trial.outcome.value, trial.answer
    if answer is None or (answer.path and len(answer.path) > 16):
        return trial.outcome.describe()
    return answer.path or (value if value is None or isinstance(value, int) else shown(value))


def _headline(trial: Trial, mistake: str | None) -> str:
    outcome, answer, expected = trial.outcome, trial.answer, trial.expected
    if mistake == "state-survives":
        return "What it answers depends on the calls that came before."
    if not outcome.returned:
        return f"It {'did not finish' if outcome.stopped else 'crashed'} on this maze."
    if answer is None:
        return "What it returned is neither a number of moves nor a path."
    if trial.flaw:
        return f"The path that it returned {trial.flaw}."
    if mistake == "no-return":
        return "It printed an answer, but did not return one."
    truth = (
        "there is no route"
        if expected is None
        else f"the shortest route is {count(expected, 'move')}"
    )
    if answer.moves is None:
        return f"It found no route, but {truth}."
    return f"It answered {count(answer.moves, 'move')}, but {truth}."
