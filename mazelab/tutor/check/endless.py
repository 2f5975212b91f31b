"""Find the `while` in which a call had to be stopped."""

from __future__ import annotations

import ast

from mazelab.tutor.check.lines import Where, is_a_while, line_at, lines_of, names_in, syntax
from mazelab.tutor.check.report import Break
from mazelab.tutor.watch.search import Search

_RECENT = 1000  # Lines.


def stuck_in(search: Search, step: int) -> Break | None:
    """The outermost one that was still coming round, in the cell of the function itself."""
    if search.ticks <= _RECENT:
        return None
    ran = search.lines()
    recent, (home, _) = ran[-_RECENT:], ran[0]
    own = (w for w in dict.fromkeys(recent) if w[0].co_filename == home.co_filename)
    tops = [w for w in own if is_a_while(w) and recent.count(w) > 2]
    if len({code for code, _ in tops}) != 1:
        return None
    top = min(tops, key=lambda where: where[1])
    sentence = "It was still going round this loop."
    if same := _unchanged(top, {*recent}):
        sentence += f" No line that ran in it gives `{same}` a new value."
    # Variables can be shown only early in a call, so take an early pass of the same endless round.
    early = [tick for tick in range(_RECENT) if ran[tick] == top][-1:]
    tests = [tick for tick in early if {*ran[tick:]} <= {*recent}]
    return Break(None, sentence, step, top, tests=tuple(tests))


def _unchanged(top: Where, ran: set[Where]) -> str:
    """The one variable that its test compares, if no line that ran there sets it."""
    node = syntax(top)
    if not isinstance(node, ast.While) or len(names := names_in(node.test)) != 1:
        return ""
    (name,), body = names, [w for w in ran if w[0] is top[0] and w[1] in lines_of(top)]
    match node.test:
        case ast.Compare(ast.Name(), _, [ast.Constant() | ast.Tuple()]):  # So it is no list.
            return "" if any(name in line_at(where).stores for where in body) else name
    return ""
