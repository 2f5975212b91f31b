"""Find the learner's lines that do each job in a search: the loop, the push, the goal test."""

from __future__ import annotations

import ast
import re
from functools import cached_property
from itertools import dropwhile, takewhile
from types import CodeType

from mazelab.tutor.check.flow import Loop, flow
from mazelab.tutor.run.source import line_text
from mazelab.tutor.watch.read_code import Line, understood
from mazelab.tutor.watch.read_values import is_number
from mazelab.tutor.watch.search import Search

Where = tuple[CodeType, int]

_PUSHES = {"append", "appendleft", "put", "add", "heappush", "extend", "insert", "push"}
_TAKES = {"popleft", "pop", "get", "heappop", "popitem"}
_QUEUES = {"deque", "Queue", "SimpleQueue", "PriorityQueue"}
_GOALS = {"goal", "target", "end", "dest", "destination", "finish"}
_BLANK = re.compile(r"= *(0|False|None) *(#|$)")
_SUMS = {"+", "-", "*", "+=", "-=", "*="}


class Landmarks:
    """Times are ticks: positions in the sequence of lines that the call ran."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.ran: list[Where] = [search.line(tick) for tick in range(search.ticks)]
        self.queue = search.name.rpartition(".")[2]  # The word that a line uses to reach it.
        self.home, self.loop = self._main_loop()

    # The loop

    def _main_loop(self) -> tuple[CodeType, Loop | None]:
        """With its function. If nothing was ever taken, it is the widest that could be one."""
        code = self.ran[-1][0]
        if self.search.turns:
            began = self.search.turns[0].began
            code, number = self.ran[began]
            if not flow(code).loops or understood(code).is_comprehension:  # It is in the caller.
                caller = self.search.ran[began].caller
                callers = (w for w in self.ran[began::-1] if w[0] is not code and w[1] == caller)
                code, number = next(callers, (code, number))
            loops = [(code, loop) for loop in flow(code).loops if number in loop.lines]
        else:
            codes = dict.fromkeys(code for code, _ in self.ran)
            loops = [(c, loop) for c in codes for loop in flow(c).loops]
            loops = [pair for pair in loops if self._could_be_main(*pair)]
        return max(loops, key=lambda pair: len(pair[1].lines)) if loops else (code, None)

    def _could_be_main(self, code: CodeType, loop: Loop) -> bool:
        top, *lines = [line_at((code, number)) for number in loop.lines]
        if any(self.queue in line.loads and line.loads & _TAKES for line in [top, *lines]):
            return True
        if top.loops:  # Over a list that grows.
            return any(line.grows(name) for line in lines for name in top.reads)
        nests = any(other.lines[0] in loop.lines[1:] for other in flow(code).loops)
        return nests or any(line.loads & (_PUSHES | {self.queue}) for line in [top, *lines])

    @cached_property
    def body(self) -> list[Where]:
        """The lines from which the loop can come round, top first."""
        return [(self.home, n) for n in sorted(self.loop.circuit)] if self.loop else []

    def in_loop(self, where: Where) -> bool:
        """Whether it stands in the loop, be that on a way out or not."""
        return self.loop is not None and where[0] is self.home and where[1] in self.loop.lines

    def below_the_loop(self) -> list[Where]:
        last = self.loop.lines[-1] if self.loop else self.exit()[1]
        return [(self.home, number) for number in understood(self.home).lines if number > last]

    def is_top(self, where: Where) -> bool:
        return self.loop is not None and where == (self.home, self.loop.lines[0])

    def in_inner_loop(self, where: Where) -> bool:
        """Whether it lies in a deeper loop than the dequeue."""
        taking = self.taking(-1)[1]
        return any(where[1] in o.lines and taking not in o.lines for o in flow(where[0]).loops)

    def set_up(self) -> set[str]:
        """The variables that were given a value before the loop, unless that is plainly blank."""
        before = takewhile(lambda where: not self.in_loop(where), self.ran)
        filled = (where for where in before if not _BLANK.search(line_text(*where)))
        return {name for where in filled for name in line_at(where).stores}

    def skipped_inner_loop(self) -> bool:
        """Whether there is a loop over neighbours, which the last step never came to."""
        inner = set(filter(self.in_inner_loop, self.body))
        return bool(inner) and inner.isdisjoint(self.during(-1))

    def was_looping(self) -> bool:
        """Whether the call ended inside a loop, be that the main one or not."""
        code, number = self.exit()
        return any(number in loop.lines for loop in flow(code).loops)

    def taking(self, step: int) -> Where:
        """The loop's own line that took this step's entry, be that by calling a method."""
        began = self.search.turns[step].began
        earlier = (self.ran[tick] for tick in range(began, -1, -1))
        return next(filter(self.in_loop, earlier), self.ran[began])

    def came_round(self, step: int) -> bool:
        """Whether the loop went back to its top after this step."""
        turn = self.search.turns[step]
        own = self.taking(step)[1] if self.loop else 0
        later = (w[1] for w in self.ran[turn.began + 1 : turn.ended + 1] if self.in_loop(w))
        # The line that takes runs on, once a method that it called has returned.
        is_last = turn is self.search.turns[-1]
        back = any(number <= own for number in dropwhile(own.__eq__, later))
        return back or (is_last and self._ran_dry())

    def _last_choice(self) -> Where | None:
        """The test at which the loop was left in its last step, if there was one."""
        last = next((where for where in reversed(self.during(-1)) if where in self.body), None)
        return last if last and self.decides(last) else None

    def _ran_dry(self) -> bool:
        """Whether it ended at a test such as `if not next_level`, below the dequeue."""
        test = self._last_choice()
        if test is None or test == self.ran[-1] or len(line_at(test).loads - {"len"}) != 1:
            return False
        (name,) = line_at(test).loads - {"len"}
        lines = [line_at(where) for where in self.body if where[1] < test[1]]
        is_level = name == self.queue or any(line.grows(name) for line in lines)
        return is_level and not any(line_at(w).loops for w in self.body if w[1] > test[1])

    def during(self, step: int) -> list[Where]:
        """The loop's own lines that ran in this step."""
        turn = self.search.turns[step]
        return list(filter(self.in_loop, self.ran[turn.began : turn.ended]))

    # Its ways out

    @cached_property
    def _flags(self) -> dict[Where, Where]:
        """Each line such as `found = True`, which only an exit reads, and the test before it."""
        if self.loop is None:
            return {}
        code, guards = self.home, flow(self.home).guards
        exits = {n for w in self.body if w[1] in self.loop.exits for n in line_at(w).loads}
        others = {n for w in self.body if w[1] not in self.loop.exits for n in line_at(w).loads}
        setting = (w for w in self.body if (exits - others) & {*line_at(w).stores})
        tests = {w: (code, guards[w[1]]) for w in setting if w[1] in guards}
        return {w: t for w, t in tests.items() if not (self.is_top(t) or line_at(t).loops)}

    def decides(self, where: Where) -> bool:
        """Whether this line chooses between going on with the search and ending it."""
        leaves = self.loop is not None and self.in_loop(where) and where[1] in self.loop.exits
        return leaves or where in self._flags.values()

    def guards_a_return(self, where: Where) -> bool:
        branches = (n for n, guard in flow(where[0]).guards.items() if guard == where[1])
        return any(operations((where[0], n)) & {"RETURN_VALUE", "RETURN_CONST"} for n in branches)

    def raised_a_flag(self) -> bool:
        """Whether the last step told the loop to end."""
        return not self._flags.keys().isdisjoint(self.during(-1))

    def broke_off(self) -> bool:
        """Whether the loop was ended in the last step by a test that may be for the goal."""
        test = None if self._ran_dry() else self._last_choice()
        return test is not None and (self.on_the_goal(test) or not self.is_top(test))

    @cached_property
    def last_in_loop(self) -> int:
        """The tick at which it left the loop."""
        ticks = range(len(self.ran) - 1, -1, -1)
        return next((tick for tick in ticks if self.in_loop(self.ran[tick])), len(self.ran) - 1)

    def exit(self) -> Where:
        """The last line that the loop's own function ran: not a helper's, nor a wrapper's."""
        return next(where for where in reversed(self.ran) if where[0] is self.home)

    def way_out(self) -> Where:
        """The line that ended the loop, or the test for the goal that led straight to it."""
        if self.loop is None:  # It can never come round.
            return self.exit()
        for flag in self._flags.keys() & self.during(-1):
            return self._flags[flag]
        before, last = self.ran[self.last_in_loop - 1], self.ran[self.last_in_loop]
        return before if self.is_goal_test(before) and not self.is_top(last) else last

    # The goal

    @cached_property
    def _goal_names(self) -> set[str]:
        """The usual names, the last of three parameters, and what is unpacked from those."""
        code = self.ran[0][0]
        names = _GOALS - {name for where in self.body for name in line_at(where).stores}
        names |= {*code.co_varnames[2 : code.co_argcount][-1:]}
        first = self.search.turns[0].began if self.search.turns else 0
        for line in map(line_at, self.ran[:first]):
            if line.loads and line.loads <= names:
                names |= {*line.stores}
        return names

    def on_the_goal(self, where: Where) -> bool:
        return bool(line_at(where).loads & self._goal_names)

    def is_goal_test(self, where: Where) -> bool:
        """One whose branch has been lost decides nothing, and is known by its names."""
        if not self.in_loop(where) or "len" in line_at(where).loads:
            return False
        asks = {"==", "!=", "CONTAINS_OP", "IS_OP"} & operations(where)
        if self.decides(where) and not self.is_top(where):
            return not self.uses_queue(where) or bool(asks and len(line_at(where).loads) > 1)
        return bool(asks) and self.on_the_goal(where)

    def tests_for_the_goal(self) -> bool:
        return any(map(self.is_goal_test, set(self.ran)))

    def goal_test(self, step: int) -> Where | None:
        lines = self.during(step)
        return next(filter(self.on_the_goal, lines), next(filter(self.is_goal_test, lines), None))

    # The queue

    def has_a_queue(self) -> bool:
        """Whether the code is that of a search with a queue, even if it never got to use it."""
        named = any(_QUEUES & {*code.co_names} for code, _ in self.ran)
        return bool(self.queue or named or self.loop)

    def was_given(self, name: str) -> bool:
        """Whether this is the function's first argument, as it came."""
        code = self.ran[0][0]
        return (
            name in code.co_varnames[: code.co_argcount][:1] and name not in understood(code).stores
        )

    def uses_queue(self, where: Where) -> bool:
        return self.queue in line_at(where).loads

    def takes(self, where: Where) -> bool:
        cuts = line_at(where).slices and self.queue in line_at(where).stores
        return cuts or (self.uses_queue(where) and removes(where))

    def only_keeps_a_record(self, where: Where) -> bool:
        """Whether this line fills a table, while another is what marks a cell as seen."""
        appends = "append" in line_at(where).loads and self._feeds(where)
        if self.uses_queue(where) or not (appends or "STORE_SUBSCR" in operations(where)):
            return False
        guards = {(self.home, number) for number in flow(self.home).guards.values()}
        tests = (line_at(other) for other in self.body if other in guards)
        tested = {name for line in tests if not line.loops for name in line.loads}
        others = (other for other in self.body if other != where)
        return not _filled_by(where) & tested and any(_filled_by(o) & tested for o in others)

    def feeds_the_answer(self, where: Where) -> bool:
        """Whether it fills a table, of other things than numbers, that is read after the search."""
        lines = understood(self.home).lines
        after = [
            n for n in lines if self.loop and n > self.loop.lines[0] and n not in self.loop.circuit
        ]
        read = set().union(*(lines[number].loads for number in after))
        return bool(
            _filled_by(where)
            & read - self._tables - {*self.home.co_varnames[: self.home.co_argcount]}
        )

    def fetches(self, where: Where) -> bool:
        """Whether it may get an entry out of something, be that the queue or not."""
        line = line_at(where)
        if not line.loops:
            return bool(line.loads & _TAKES or (line.reads and line.stores))
        changed = (o.loads if o.loads & _PUSHES else {*o.stores} for o in map(line_at, self.body))
        names = line.loads - {"enumerate", "list", "sorted"}
        return len(names) == 1 and names <= {self.queue}.union(*changed)

    def gate(self, step: int) -> Where | None:
        """The line where a neighbour joins, if there is just one; or else this step's first.

        If the step never came to the neighbours, it is the furthest line that it ran.
        """
        turn = self.search.turns[step]
        if turn.tried is False:
            return max(self.during(step), key=lambda where: where[1], default=None)
        pushed = {self.ran[entry.joined] for entry in self.search.entries if entry.step >= 0}
        pushes = [where for where in self.body if line_at(where).loads & _PUSHES]
        if pushed <= {*pushes}:
            pushed |= set(filter(self.uses_queue, pushes))
        pushed = pushed or {where for where in pushes if "append" in line_at(where).loads}
        return pushed.pop() if len(pushed) == 1 else self.ran[turn.began]

    # The numbers

    @cached_property
    def _tables(self) -> set[str]:
        return {write.name for write in self.search.writes if is_number(write.value)}

    def numbers(self, where: Where) -> bool:
        """Whether this line works out a number or a count, and does not queue it."""
        line, does = line_at(where), operations(where)
        if not _SUMS & does or "BUILD_LIST" in does:
            return False
        if line.loads & _PUSHES:  # To a second list, kept beside the queue.
            return not self.uses_queue(where) and "BUILD_TUPLE" not in does and self._feeds(where)
        name = self.search.number_name.rpartition(".")[2]
        answers = [other.loads for other in understood(where[0]).lines.values() if other.returns]
        tables = _filled_by(where)
        if name in {*line.stores, *tables} or (tables and line.copies):
            return True
        if len(line.stores) != 1 or line.loops or self.uses_queue(where):
            return False
        numbers = {name} | (self._tables & set().union(*answers))
        read = line.reads.keys() if self.search.turns and self.in_inner_loop(where) else line.loads
        from_a_number = read & numbers and does & {"LOAD_CONST", "LOAD_SMALL_INT"}
        return {*line.stores} in [line.loads, *answers] or bool(from_a_number)

    def _feeds(self, where: Where) -> bool:
        pushes = [other for other in self.body if line_at(other).loads & _PUSHES]
        return any(self.uses_queue(other) and abs(other[1] - where[1]) == 1 for other in pushes)

    def _afterwards(self) -> list[Where]:
        """The lines that ran once the loop had been left, or else the very last."""
        last = takewhile(lambda where: self.body and where not in self.body, reversed(self.ran))
        return [self.exit(), *last]

    def looks_up_number(self) -> bool:
        """Whether a line reads the table of numbers once the search is over."""
        name = self.search.number_name.rpartition(".")[2]
        read = any(name in line_at(where).loads for where in self._afterwards())
        return self.search.numbers_in == "table" and read

    def blank_table(self) -> str:
        """The table of rows that the answer was read from, if the search numbered no cell."""
        code, lines = self.home, understood(self.home).lines.values()
        answers = ["return", *(f"{n} =" for line in lines if line.returns for n in line.loads)]
        pattern = rf"\s*(?:{'|'.join(answers)}) (\w+)\[.+\]\["
        last = [*self._afterwards(), *(self.during(-1) if self.search.turns else ())]
        match = next(filter(None, (re.match(pattern, line_text(*where)) for where in last)), None)
        if not match or self.search.numbers_in or not self.search.turns:
            return ""
        began = self.search.turns[0].began
        used = {write.name for write in self.search.writes if write.tick > began}
        used |= {self.queue, *code.co_varnames[: code.co_argcount]}
        used |= {name for where in self.ran[began:] for name in line_at(where).stores}
        return "" if match[1] in used else match[1]


def line_at(where: Where) -> Line:
    return understood(where[0]).lines.get(where[1], Line())


def operations(where: Where) -> set[str]:
    return flow(where[0]).operations.get(where[1], set())


def _filled_by(where: Where) -> set[str]:
    """The tables that this line writes in, or the set or list that it changes."""
    line = line_at(where)
    changed = re.match(r"\s*(?:\w+\.)*(\w+)\.(?:add|append|remove|discard)\(", line_text(*where))
    tables = {ast.unparse(target).partition("[")[0] for target in line.targets}
    return tables | ({changed[1]} if changed else set())


def removes(where: Where) -> bool:
    return bool(line_at(where).loads & _TAKES) or "DELETE_SUBSCR" in operations(where)
