"""Find the tests that a step put one node to, wherever they stand.

A sieve is a test that says whether something is handed on: an `if` over an `append` or a `yield`,
or the `if` of a comprehension. It is about the node that it would hand on.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from mazelab.tutor.check.lines import PUSHES, Where, line_at, lines_of, names_in
from mazelab.tutor.check.main_loop import MainLoop
from mazelab.tutor.check.misplaced import misplaced
from mazelab.tutor.run.statements import source_of
from mazelab.tutor.watch.choices import assigned_by
from mazelab.tutor.watch.freezing import Moment, Names, worked_out
from mazelab.tutor.watch.read_values import is_just
from mazelab.tutor.watch.search import Search

_MOST = 40  # The sieves of a step that are looked at, and the items of a comprehension.
_UNKNOWN: ast.expr = ast.Constant(None)
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.GeneratorExp, ast.DictComp


class Sieve(NamedTuple):
    tick: int
    test: ast.expr
    moment: Moment
    wants: bool = True  # What the test must give for the node to be handed on.
    skips: int = 0  # The line of an `elif` that is about the node, and is asked only if this fails.

    def refuses(self) -> bool:
        outcome = worked_out(f"bool({ast.unparse(self.test)})", self.moment())
        return outcome.returned and outcome.original() != self.wants


class _WholeCall(MainLoop):
    """A function that only makes a list of neighbours. All that it adds is handed on."""

    def feeds_the_queue(self, where: Where, names: set[str] | frozenset[str]) -> bool:
        return True


def sieves_of(node: Any, search: Search, step: int, at: Callable[[int], Names]) -> list[Sieve]:
    """Each as it first ran, before it could mark the node. `at` gives the variables at a tick.

    A step of -1 stands for the whole of a call that has no queue.
    """

    def is_about(value: Any) -> bool:
        return search.cell_in(value) == node if search.cell_in else is_just(value, node)

    loop, window = (MainLoop if step >= 0 else _WholeCall)(search), search.window(step)
    last = max((t + 1 for t in window if loop.ran[t] in loop.body), default=0)
    ticks = range(window.start, last) if step >= 0 else range(search.ticks)
    lines = [t for t in ticks if search.begins(t) and not search.ran[t].code.is_comprehension]
    found: dict[tuple[Where, str], Sieve] = {}
    looks = [(tick, look) for tick in lines for look in _looks_at(search.line(tick), loop)]
    for tick, look in looks[:_MOST]:
        for value, sieve in look(tick, partial(at, tick)):
            if is_about(value):
                found.setdefault((search.line(tick), ast.unparse(sieve.test)), sieve)
    # What a comprehension tests, the helpers on its line have already handed on.
    return sorted(found.values(), key=lambda sieve: _last_of_its_line(search, sieve.tick, ticks))


def _last_of_its_line(search: Search, first: int, ticks: range) -> int:
    code, number = search.line(first)
    own = (tick for tick in range(first, ticks.stop) if search.line(tick)[0] is code)
    return max(takewhile(lambda tick: search.line(tick)[1] == number, own))


Look = Callable[[int, Moment], Iterator[tuple[Any, Sieve]]]  # Gives each value with its sieve.


def _looks_at(where: Where, loop: MainLoop) -> Iterator[Look]:
    nodes = source_of(where[0]).statement(where[1]).nodes
    is_onward = loop.feeds_the_queue(where, {*line_at(where).stores, *line_at(where).changes})
    for each in _comprehensions(nodes[0]) if nodes and is_onward else ():
        if any(generator.ifs for generator in each.generators):
            yield partial(_in_a_comprehension, each)
    if nodes and isinstance(test := nodes[0], ast.If) and (handed := _handed_on(test, where, loop)):
        yield partial(_under_an_if, test, *handed, 0)
        for other in _elifs(test) if handed[1] else ():
            if (theirs := _handed_on(other, (where[0], other.lineno), loop)) and theirs[1]:
                yield partial(_under_an_if, test, theirs[0], False, other.lineno)


def _elifs(test: ast.If) -> list[ast.If]:
    match test.orelse:
        case [ast.If() as other] if other.col_offset == test.col_offset:
            return [other, *_elifs(other)]
    return []


def _comprehensions(node: ast.AST) -> Iterator[Any]:
    """Those of a statement's head that need no variable of another, the innermost first."""
    if isinstance(node, _COMPREHENSIONS):
        yield from _comprehensions(node.generators[0].iter)
        yield node
    elif not isinstance(node, ast.Lambda):
        parts = (part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt))
        yield from (each for part in parts for each in _comprehensions(part))


def _in_a_comprehension(node: Any, tick: int, moment: Moment) -> Iterator[tuple[Any, Sieve]]:
    """Go through it with its tests left out."""
    tests = [test for generator in node.generators for test in generator.ifs]
    own = [*_stored(*(generator.target for generator in node.generators))]
    made = dict.fromkeys(_stored(*tests), _UNKNOWN)
    value = ast.unparse(_spelt_out(getattr(node, "elt", None) or node.key, made))
    loops = " ".join(
        f"for {ast.unparse(g.target)} in ({ast.unparse(g.iter)})" for g in node.generators
    )
    items = f"((({value}), [{', '.join(own)}]) {loops})"
    outcome = worked_out(f"[*zip({items}, range({_MOST}))]", moment())
    test = ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0]
    for (item, values), _ in outcome.original() if outcome.returned else ():
        yield item, Sieve(tick, test, partial(_with, moment, dict(zip(own, values, strict=True))))


def _with(moment: Moment, own: Names) -> Names:
    return (names := moment()) and names | own


def _under_an_if(
    node: ast.If, value: str, wants: bool, skips: int, tick: int, moment: Moment
) -> Iterator[tuple[Any, Sieve]]:
    if (outcome := worked_out(value, moment())).returned:
        yield outcome.original(), Sieve(tick, node.test, moment, wants, skips)


def _handed_on(test: ast.If, where: Where, loop: MainLoop) -> tuple[str, bool] | None:
    """What the next line that adds or yields would hand on, and what this test must give for it."""
    code, first = where
    source, last = source_of(code), max(line or 0 for *_, line in code.co_lines())
    dead = {each.where[1] for each in misplaced(code) if each.is_cut_off}
    made = dict.fromkeys(_stored(test.test), _UNKNOWN)  # By the lines between the two.
    for number in (number for number in source.firsts if first <= number <= last):
        statement = source.statement(number).nodes[-1]
        if number in dead:
            return None
        value = given_by(statement)
        if value and loop.feeds_the_queue((code, number), line_at((code, number)).changes):
            is_under = number <= (test.body[-1].end_lineno or 0)
            jumps = ast.Continue if code is loop.home else ast.Continue | ast.Return
            skips = number in lines_of(where) or isinstance(test.body[-1], jumps)
            return (ast.unparse(_spelt_out(value, made)), is_under) if is_under or skips else None
        made |= dict.fromkeys(line_at((code, number)).stores, _UNKNOWN) | {
            name: _spelt_out(value, made) for name, value in assigned_by(statement)
        }
    return None


def given_by(statement: ast.AST) -> ast.expr | None:
    match statement:
        case ast.Expr(ast.Yield(value)) | ast.AugAssign(_, ast.Add(), ast.List([value])):
            return value
        case ast.Expr(ast.Call(ast.Attribute(_, method), [*_, value])) if method in PUSHES:
            return value
    return None


def _stored(*nodes: ast.AST) -> set[str]:
    names = (each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _spelt_out(value: ast.expr, made: dict[str, ast.expr]) -> ast.expr:
    """With what makes each of those variables in its place, and None for a part that is unknown."""
    if isinstance(value, ast.Tuple):
        return ast.Tuple([_spelt_out(part, made) for part in value.elts], ast.Load())
    used = names_in(value) & made.keys()
    if any(made[name] is _UNKNOWN for name in used) or used & _stored(value):
        return _UNKNOWN

    class Filler(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return made.get(node.id, node)

    filled: ast.expr = Filler().visit(deepcopy(value))
    return filled
