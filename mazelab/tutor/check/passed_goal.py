"""A search that met its goal and went on either did not know it, or did not say so."""

from __future__ import annotations

import ast
import re
from dataclasses import replace

from mazelab.tutor.check.conduct import Conduct
from mazelab.tutor.check.lines import Where, breaks, line_at, operations, plain_text, syntax
from mazelab.tutor.check.report import Break
from mazelab.tutor.run.statements import source_of
from mazelab.tutor.watch.flow import flow

_NO_ROUTE = re.compile(r"return \(?(None|False|-1|\[]),")  # With something beside it.


def passed_the_goal(run: Conduct, step: int, met: str, test: Where | None, doubt: bool) -> Break:
    """`met` says how it came to the goal, and `test` is the line that should have seen that."""
    lines = run.lines
    ran = set(lines.ran[: run.turns[step].ended])
    branch = [where for where in _branch(test) if where in ran] if test else []
    if not (test and branch and {"==", "CONTAINS_OP", "IS_OP", "CALL"} & operations(test)):
        return Break("stop", f"{met}, but the search went on.", step + 1, test, doubt)
    below = [] if test == lines.early_goal_test() else lines.below_the_loop()
    answers = (w for w in below if line_at(w).loads and not _NO_ROUTE.match(plain_text(w)))
    is_left_to_the_end = any(line_at(where).returns for where in answers)
    # With its `break` lost, what follows a loop's `else` is not compiled.
    is_left_to_the_end |= bool(below and lines.body and getattr(syntax(lines.body[0]), "orelse", 0))
    # The rest of the test said no.
    is_a_part = branch[-1][1] in flow(test[0]).tests and not line_at(branch[-1]).own
    if (
        is_a_part
        or (is_left_to_the_end and not _is_a_bare_value(branch[-1]))
        or any(map(breaks, branch))
    ):
        return Break("stop", f"{met}, but the search went on.", step + 1, branch[-1], doubt)
    sentence = f"{met}. The test on line {test[1]} saw that, but nothing was returned."
    return Break("answer", sentence, step + 1, branch[-1], doubt)


def missed_as_it_joined(run: Conduct) -> Break | None:
    """The goal had a turn, though every test for it comes before that."""
    lines, entry = run.lines, run.entries[run.arrival or 0] if run.entries else None
    if not (entry and run.found and run.outcome.returned and run.arrival in run.step_of):
        return None
    if entry.step < 0:
        test = lines.early_goal_test()
        broken = test and passed_the_goal(run, 0, "The start is the goal", test, doubt=True)
        return replace(broken, step=0) if broken and broken.rule == "answer" else None
    tests = [where for where in lines.body[1:] if lines.is_goal_test(where)]
    if len(tests) != 1 or not lines.in_inner_loop(tests[0]):
        return None
    met = f"{run.dequeue(entry.step)} found {run.ends[1]}, {entry.node}"
    is_over = lines.finished_last_step() or lines.raised_a_flag() or run.problem.goal is None
    return None if is_over else passed_the_goal(run, entry.step, met, tests[0], doubt=True)


def is_noted(run: Conduct) -> bool:
    """Whether the test for the goal saw it, and what follows the loop can make use of that.

    Then a search that goes on does no harm, unless a count or the last cell taken is used.
    """
    lines = run.lines
    branch = [where for test in seen_by(run, run.search.ticks) for where in _branch(test)]
    lists = {name for where in branch for name in line_at(where).changes} - {lines.queue}
    later = {name for where in lines.afterwards() for name in line_at(where).loads}
    kept = {name for where in branch for name in line_at(where).stores} | lines.goal_names
    is_lasting = run.search.numbers_in != "counter" and later.isdisjoint(
        line_at(lines.taking(-1)).stores
    )
    return bool(lists & later or (branch and is_lasting and kept & later))


def seen_by(run: Conduct, tick: int) -> list[Where]:
    """The loop's tests for the goal that had been true by then."""
    lines, ran = run.lines, {*run.lines.ran[:tick]}
    tests = (w for w in lines.body if lines.is_goal_test(w) and lines.on_the_goal(w))
    return [test for test in tests if ran.intersection(_branch(test)[:1])]


def _is_a_bare_value(where: Where) -> bool:
    """As is left where a `return` was forgotten."""
    does = operations(where)
    return "POP_TOP" in does and "CALL" not in does and bool(line_at(where).loads)


def _branch(test: Where) -> list[Where]:
    """The lines that are indented below an `if`, unless it says `not`."""
    node = syntax(test)
    if not isinstance(node, ast.If | ast.match_case) or re.search(r"\bnot\b", plain_text(test)):
        return []
    return [
        (test[0], number) for number in source_of(test[0]).within(node.body) if number > test[1]
    ]
