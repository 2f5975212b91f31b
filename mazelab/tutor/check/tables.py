"""Find the lines that keep a search's numbers and parents, and those that read them back."""

from __future__ import annotations

import ast
import re
from itertools import takewhile

from mazelab.tutor.check.landmarks import Landmarks
from mazelab.tutor.check.lines import (
    CONSTANTS,
    PUSHES,
    Where,
    filled_by,
    is_a_while,
    line_at,
    lines_apart,
    operations,
    plain_text,
    syntax,
    table_of,
)
from mazelab.tutor.watch.find_numbers import answers_of
from mazelab.tutor.watch.flow import flow
from mazelab.tutor.watch.read_code import understood
from mazelab.tutor.watch.read_values import is_number

_SUMS = {"+", "-", "*", "+=", "-=", "*="}
_ASKS = {"==", "!=", "<", ">", "<=", ">=", "CONTAINS_OP", "IS_OP"}
_BUILDS = {"BUILD_LIST", "BUILD_MAP", "GET_ITER"}


def works_out_a_number(lines: Landmarks, where: Where) -> bool:
    """Whether this line works out a number or a count, and does not queue it."""
    line, does = line_at(where), operations(where)
    if line.targets and lines.queue not in filled_by(where) and line.sources & _counters(lines):
        return True
    is_a_pair = len(line.stores) == 1 and type(getattr(syntax(where), "value", 0)) is ast.Tuple
    if not _SUMS & does or "BUILD_LIST" in does or is_a_pair:
        return False
    if line.loads & PUSHES:
        counts = "BUILD_TUPLE" not in does and bool(does & CONSTANTS)
        return counts and _fills_a_second_list(lines, where, 2)  # Below a row's and a column's.
    name, tables = _number_name(lines), filled_by(where)
    is_lasting = tables.isdisjoint(stored for w in lines.body for stored in line_at(w).stores)
    if name in {*line.stores, *tables} or (tables and line.copies and is_lasting):
        return True
    if len(line.stores) != 1 or line.loops or lines.uses_queue(where):
        return False
    if any(line.stores[0] in pair for w in lines.body for pair in line_at(w).cells()):
        return False
    kept = {t for w in lines.body if line_at(w).sources == {*line.stores} for t in filled_by(w)}
    if does & CONSTANTS and (kept | _numeric(lines)) & {*map(table_of, line.lookups)}:
        return True  # As `further = far[cell] + 1` does.
    if re.fullmatch(r"\w+ = [\w.]+(\[[^]\d]+])+ \+ 1", plain_text(where)):
        return True  # Even if nothing has been written in that table.
    answers = [other.loads for other in understood(where[0]).lines.values() if other.returns]
    numbers = {name} | (_numeric(lines) & set().union(*answers))
    looked_up = {name for name, index in line.reads.items() if index is None}
    read = looked_up if lines.search.turns and lines.in_inner_loop(where) else line.loads
    from_a_number = read & numbers and does & CONSTANTS
    return {*line.stores} in [line.loads, *answers] or bool(from_a_number)


def holds_numbers(lines: Landmarks, table: str) -> bool:
    fillers = (where for where in lines.body if table in filled_by(where))
    return table == _number_name(lines) or any(works_out_a_number(lines, w) for w in fillers)


def stepping(lines: Landmarks) -> Where | None:
    """The line that adds to the counter, be it in the loop or not."""
    name, own = _number_name(lines), understood(lines.home).lines.items()
    return next(((lines.home, n) for n, line in own if name in line.loads & {*line.stores}), None)


def counts_for_the_answer(lines: Landmarks, name: str) -> bool:
    return name in _counters(lines) & answers_of(understood(lines.home))


def only_tallies(lines: Landmarks, where: Where) -> bool:
    """Whether this line steps a counter that neither the search nor its answer uses."""
    code, line = understood(lines.home), line_at(where)
    others = (other for other in code.lines.values() if other is not line and not other.returns)
    used = answers_of(code).union(*(other.loads for other in others if "print" not in other.loads))
    return len(line.stores) == 1 and line.loads == {*line.stores} - used


def is_counted_afterwards(lines: Landmarks, name: str) -> bool:
    """Whether this variable is made after the search, from nothing but itself and constants."""
    own = understood(lines.home).lines.items()
    setting = {(lines.home, number) for number, line in own if name in line.stores}
    is_plain = all(line_at(where).loads <= {name} for where in setting)
    after = (where not in lines.body and where[1] > lines.taking(0)[1] for where in setting)
    return bool(setting and lines.search.turns) and is_plain and all(after)


def only_keeps_a_record(lines: Landmarks, where: Where) -> bool:
    """Whether this line fills a table, while another is what marks a cell as seen."""
    fills = "STORE_SUBSCR" in operations(where) and lines.queue not in filled_by(where)
    if not (fills or _fills_a_second_list(lines, where)):
        return False
    return not filled_by(where) & _tested(lines) and bool(marks(lines))


def is_the_mark(lines: Landmarks, where: Where) -> bool:
    """Whether this line fills something, while others queue cells and none marks them as seen."""
    if understood(lines.home).searched == {lines.queue}:
        return False  # The queue is its own record.
    writing = (w for w in set(lines.ran) if "STORE_SUBSCR" in operations(w))
    helpers = {code.co_name for code, _ in writing if code is not lines.home}
    if any(helpers & {*line_at(other).order} for other in lines.body):
        return False  # That may mark it.
    others = [other for other in lines.body if other != where]
    filled = {name for other in others for name in filled_by(other)}
    adding = (o.loads & PUSHES - {"add"} or o.grows(lines.queue) for o in map(line_at, others))
    queues = lines.queue in filled or any(adding)
    queues &= lines.queue not in filled_by(where) or "add" in line_at(where).loads
    copied = {name for o in map(line_at, others) if "get" in o.loads for name in o.loads}
    asked = _tested(lines) | copied
    return bool(filled_by(where)) and queues and not filled & asked - {lines.queue}


def lacks_the_start(lines: Landmarks) -> str:
    """The table that marks cells as seen, if it is read afterwards and began with nothing in it."""
    began = lines.search.turns[0].began
    filled = {w.name for w in lines.search.writes if w.tick < began and w.table is not None}
    tables = marks(lines) | {name for name in lines.filled if holds_numbers(lines, name)}
    return min(tables & read_for_answer(lines) - filled, default="")


def feeds_the_answer(lines: Landmarks, where: Where) -> bool:
    """Whether it fills a table, of other things than numbers, that is read after the search."""
    code, top = lines.home, lines.body[0][1] if lines.body else 0
    after = ((code, number) for number in understood(code).lines if number > top)
    read = set().union(*(line_at(other).loads for other in after if other not in lines.body))
    read |= read_for_answer(lines) if lines.search.turns else set()
    tables = filled_by(where) - line_at(where).changes - {*code.co_varnames[: code.co_argcount]}
    return bool(tables & read - _numeric(lines))


def looks_up_number(lines: Landmarks) -> bool:
    """Whether the table of numbers was read for the answer."""
    return lines.search.numbers_in == "table" and _number_name(lines) in read_for_answer(lines)


def counted_tables(lines: Landmarks) -> set[str]:
    """Those that the loop fills from its counter, or with something looked up plus a constant."""
    tables = set()
    for where in lines.body:
        line, does = line_at(where), operations(where)
        if line.sources & _counters(lines) or (line.copies and "+" in does and does & CONSTANTS):
            tables |= filled_by(where)
    return tables - {lines.queue}


def takes_zero_for_unseen(lines: Landmarks) -> bool:
    """Whether the loop tests the table of numbers against 0, so that no cell can be given that."""
    return is_tested_for(lines, 0) and not is_tested_for(lines, 1)  # There 0 is a wall.


def is_tested_for(lines: Landmarks, number: int) -> bool:
    name, index = re.escape(_number_name(lines)), r"\[(?:[^][]|\[[^]]*])*]"
    forms = [rf"\b{name}(?:{index})+ [=!]= {number}\b"]
    forms += [rf"\b{name}(?:{index})+ > 0\b", rf"\bnot {name}\["] * (number == 0)
    return bool(name) and any(re.search("|".join(forms), plain_text(w)) for w in lines.body)


def read_for_answer(lines: Landmarks) -> set[str]:
    return {name for where in _answering(lines) for name in line_at(where).loads}


def blank_table(lines: Landmarks) -> str:
    """A table that the answer was looked up in, though the search had written in none such."""
    search = lines.search
    if not search.turns:
        return ""
    began = search.turns[0].began
    making = [line_at(where) for where in set(lines.ran[:began]) if operations(where) & _BUILDS]
    made = {name for line in making for name in line.stores}
    made |= {table_of(place) for line in making if line.sets_attribute for place in line.targets}
    read = made & {name for where in _answering(lines) for name in _looked_up(where)}
    read -= {name for line in map(line_at, _answering(lines)) for name in line.stores}
    used = {write.name for write in search.writes if write.tick > began} | {lines.queue}
    for line in map(line_at, set(lines.ran[began:])):
        used |= {*line.stores, *line.changes, *(map(table_of, line.lookups) if line.loops else ())}
    fields = {write.name for write in search.writes if write.table is None and write.tick > began}
    copying = (line_at(where) for where in _answering(lines) if not operations(where) & _SUMS)
    steps = (line for line in copying if line.loads & {*line.stores})
    walked = {table_of(place) for line in steps for place in line.lookups} & read
    read = walked or (read if search.numbers_in in ("", "counter") else set())
    is_used = read & used or fields & read_for_answer(lines)  # As in `squares[goal].far`.
    return "" if len(read) != 1 or is_used else read.pop()


def asks_an_empty_table(lines: Landmarks) -> bool:
    """Whether, as it wound up, a helper asked about a dict that the search never wrote in."""
    search = lines.search
    written = {id(write.table) for write in search.writes if write.tick > search.began}
    for where in lines.winding_up() if search.turns else ():
        given = search.arguments.get(where[0], {})
        empty = {
            name for name, box in given.items() if type(box) is dict and id(box) not in written
        }
        if "CONTAINS_OP" in operations(where) and empty & line_at(where).loads:
            return True
    return False


def _looked_up(where: Where) -> set[str]:
    line = line_at(where)
    walks = "CONTAINS_OP" in operations(where) and is_a_while(where)
    return line.loads if "get" in line.loads or walks else {*map(table_of, line.lookups)}


def _answering(lines: Landmarks) -> list[Where]:
    """The last line, those that ran after the loop, and those of the last step that they use."""
    after = takewhile(lambda where: lines.body and where not in lines.body, reversed(lines.ran))
    returned = line_at(lines.exit()).loads if line_at(lines.exit()).returns else set()
    last_step = lines.during(-1) if lines.search.turns else []
    used = (where for where in last_step if returned & {*line_at(where).stores})
    return [*dict.fromkeys([lines.exit(), *after, *used])]


def _fills_a_second_list(lines: Landmarks, where: Where, reach: int = 1) -> bool:
    """Whether it appends to another list than the queue, right beside the line that queues."""
    appends = bool(line_at(where).loads & PUSHES - {"add"}) and where not in lines.pushes
    beside = [line_at(other) for other in lines.pushes if lines_apart(other, where) <= reach]
    return appends and any(line.loads.isdisjoint(filled_by(where)) for line in beside)


def _counters(lines: Landmarks) -> set[str]:
    """The variables that go up by a constant once a level, and index nothing."""
    own = [line_at(w) for w in lines.body if operations(w) & _SUMS and not line_at(w).loops]
    stepped = {line.stores[0] for line in own if line.stores and line.loads == {*line.stores}}
    return stepped - {at for w in lines.body for at in line_at(w).indices.values()}


def _tested(lines: Landmarks) -> set[str]:
    guards = set(flow(lines.home).guards.values())
    tests = (line_at(where) for where in lines.body if where[1] in guards)
    asking = (o for o in tests if not (o.loops or (len(o.loads) == 2 and "len" in o.loads)))
    return {name for line in asking for name in line.loads}


def is_asked_about(lines: Landmarks, table: str) -> bool:
    """Whether a test in the loop or in a helper reads it."""
    own = (where for where in {*lines.ran} if where[0] is not lines.home or where in lines.body)
    asking = (w for w in own if w[1] in flow(w[0]).tests or operations(w) & _ASKS)
    return any(table in line_at(where).loads for where in asking)


def marks(lines: Landmarks) -> set[str]:
    """The tables that the loop both fills and asks about."""
    return _tested(lines) & lines.filled - {lines.queue}


def _number_name(lines: Landmarks) -> str:
    return lines.search.number_name.rpartition(".")[2]


def _numeric(lines: Landmarks) -> set[str]:
    return {write.name for write in lines.search.writes if is_number(write.value)}
