"""Hold a watched run against the rules of BFS, and find the first break that led to its failure.

A right program may break a rule harmlessly: it may queue walls and drop them as they leave, or
take a level in any order. So each rule here also asks whether this break could cause this failure.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from mazelab.tutor.check.conduct import Conduct, Problem, listed
from mazelab.tutor.check.endings import ending
from mazelab.tutor.check.landmarks import Where, line_at
from mazelab.tutor.check.report import Break
from mazelab.tutor.watch.read_values import atoms, is_number
from mazelab.tutor.watch.record import Watched

__all__ = ["Break", "Problem", "first_break", "first_repeat"]

_PILE = 20  # So many copies of one node do harm, even if none has had a turn.


def first_break(trace: Watched, problem: Problem) -> Break | None:
    """The call is known to have failed. None if no rule can be blamed for that."""
    if not trace.search.ticks or trace.search.kind == "calls":
        return None
    run = Conduct(trace, problem)
    if run.lines.was_given(run.lines.queue):
        return None  # What it takes from is the grid.
    if run.problem.goal in run.seeds[1:] and run.seeds[0] in problem.starts:
        return None  # A search from both ends has rules of its own.
    if None in run.seeds and len(run.entries) > len(run.seeds):
        return None  # The program can read its entries, and we cannot.
    if run.seeds and run.seeds[0] not in problem.starts:
        if _may_be_half_a_start(run):
            return None  # Rows and columns may wait in a queue each.
        if _may_be_a_start(run):
            return None  # We may be reading the wrong two numbers as the cell.
        if run.lines.in_loop(run.lines.ran[run.entries[0].joined]):
            return None  # This is a later level, and we missed the first.
    breaks = (rule(run) for rule in (_take, _keep_out, _join, _number))
    first = min(filter(None, breaks), key=lambda broken: broken.step, default=None)
    broken = _begin(run) or first or ending(run)
    # What looks like a search from the goal may be a search from the wrong cell.
    return broken and replace(broken, doubtful=broken.doubtful or run.problem is not problem)


def first_repeat(trace: Watched, problem: Problem) -> Break | None:
    """Why the queue of a search with the right answer swelled."""
    return _repeat(Conduct(trace, problem))


def _may_be_a_start(run: Conduct) -> bool:
    numbers = atoms(run.entries[0].item)
    return len(numbers) > 2 and any(pair in run.problem.starts for pair in pairwise(numbers))


def _may_be_half_a_start(run: Conduct) -> bool:
    first = run.entries[0]
    alone = sum(entry.joined == first.joined for entry in run.entries) == 1
    return alone and first.node is None and is_number(first.item)


def _begin(run: Conduct) -> Break | None:
    starts, seeds = list(run.problem.starts), run.seeds
    if not seeds:
        return None  # See how it ended.
    moves = [node for node, moves in run.truth.items() if moves == 1]
    if set(seeds) == set(starts) or (set(seeds) == set(moves) and len(moves) > 1):
        return None
    names = [run.name(index) for index in range(len(seeds))]
    if None in seeds:  # Copies of a number cannot be told apart, so trust only the first line.
        names = names[: sum(entry.joined == run.entries[0].joined for entry in run.entries)]
    wanted = "the start is" if len(starts) == 1 else "the starts are"
    sentence = f"The queue began with {listed(names)}, but {wanted} {listed(starts)}."
    # Either may be a style.
    doubtful = set(seeds) == set(moves) or (seeds == [run.problem.goal] and run.went_on(0))
    return Break("begin", sentence, 0, run.lines.ran[run.entries[0].joined], doubtful)


def _take(run: Conduct) -> Break | None:
    came = run.beside_the_goal if run.arrival is None else run.arrival
    late = came is not None and run.lawful[came] and not run.found
    lost = run.gave_up and run.arrival is not None and run.entries[run.arrival].thrown
    if run.found and run.outcome.returned and not lost:
        if run.search.numbers_in != "counter":
            return None
        late = True  # A count of levels goes wrong if they leave out of order.
    for step, turn in enumerate(run.turns):
        node, where = run.entries[turn.entry].node, run.lines.ran[turn.began]
        if run.step_of[turn.entry] < step:
            sentence = f"It looked at {node} but left it in the queue, and so came to it again."
            return Break("take", sentence, step + 1, where)
        if misread := _read_at_the_wrong_end(run, step):
            sentence = f"Dequeue {step + 1} took a route that ends at {node}, but it read the"
            return Break("take", f"{sentence} route's first cell.", step + 1, misread)
        if step and run.search.exact and not run.found and _took_two(run, step):
            before = run.entries[run.turns[step - 1].entry].node
            sentence = f"One pass of the loop took both {before} and {node}."
            return Break("take", sentence, step + 1, where)
        for other in run.waiting(turn.began) if late else []:
            older = run.entries[other].node
            nearer = other < turn.entry and run.depth[other] < run.depth[turn.entry]
            if nearer and run.on_time(other) and older in run.on_the_way:
                sentence = (
                    f"Dequeue {step + 1} took {node}, but {older} had waited longer, "
                    f"and is nearer {run.ends[0]}."
                )
                return Break("take", sentence, step + 1, where)
    for index, entry in enumerate(run.entries):
        needed = entry.node in run.on_the_way and run.on_time(index)
        if entry.thrown and needed and (lost or not run.found) and entry.left is not None:
            step = sum(turn.began <= entry.left for turn in run.turns)
            sentence = f"{entry.node} was thrown out of the queue before it had had its turn."
            return Break("take", sentence, step, run.lines.ran[entry.left])
    return None


def _read_at_the_wrong_end(run: Conduct, step: int) -> Where | None:
    """The line that got the first cell of a route, if no line of the step got the last."""
    turn = run.turns[step]
    taken = line_at(run.lines.ran[turn.began]).stores
    is_route = run.search.reading[:1] == ((-1, 0, "pair"),) and len(taken) == 1
    if not (is_route and step) or run.entries[-1].step >= step:
        return None
    ends = {line_at(where).reads.get(taken[0]): where for where in run.lines.during(step)}
    whole = all(type(part) is tuple for part in run.entries[turn.entry].item)
    return ends.get(0) if whole and -1 not in ends else None


def _took_two(run: Conduct, step: int) -> bool:
    """Whether another line took this entry, before the one before had been dealt with."""
    before, turn = run.turns[step - 1 : step + 1]
    lines = run.lines.ran[before.began], run.lines.ran[turn.began]
    return (
        lines[0] != lines[1]
        and not run.went_on(before.entry)
        and not run.lines.came_round(step - 1)
    )


def _join(run: Conduct) -> Break | None:
    if run.found:
        return None
    joined = {entry.node: entry.step for entry in reversed(run.entries)}  # The first time.
    in_time = {entry.node for index, entry in enumerate(run.entries) if run.on_time(index)}
    for step, turn in enumerate(run.turns):
        node = run.entries[turn.entry].node
        cut_short = step + 1 == len(run.turns) and (
            run.lines.raised_a_flag() or not run.lines.came_round(step)
        )
        if cut_short or not run.on_time(turn.entry):
            continue
        for beside in run.beside(turn.entry):
            needed = beside in run.on_the_way and run.truth[beside] > run.truth[node]
            if needed and joined.get(beside, step + 1) > step and beside not in in_time:
                sentence = (
                    f"Dequeue {step + 1} took {node}. "
                    f"{beside} is open and unseen, but it did not join."
                )
                return Break("join", sentence, step + 1, run.lines.gate(step))
    return None


def _keep_out(run: Conduct) -> Break | None:
    repeat = _repeat(run) if run.outcome.stopped else _overwritten(run)
    breaks = filter(None, (_intruder(run), repeat))
    return min(breaks, key=lambda broken: broken.step, default=None)


def _intruder(run: Conduct) -> Break | None:
    """An entry that no legal move leads to, and that was not dropped as it left."""
    if run.found and run.outcome.returned:
        return None
    crashed_on = run.turns[-1].entry if run.turns and run.outcome.error else None
    guilty = [
        index
        for index, entry in enumerate(run.entries)
        if not run.lawful[index]
        and entry.parent >= 0
        and run.lawful[entry.parent]
        and (run.went_on(index) or index in (crashed_on, run.arrival) or _in_the_table(run, index))
    ]
    behind = run.route_to(run.arrival) if run.arrival is not None else []
    index = min(guilty, key=lambda index: index not in behind, default=None)
    if index is None:
        return None
    node, source = run.entries[index].node, run.entries[run.entries[index].parent].node
    if node is None:
        return _joined(run, index, f"{run.name(index)} joined, which is not a cell.")
    if node == source:
        return _joined(run, index, f"{node} itself joined again.")
    why = run.problem.barred(node) or "is not one move from it"
    kept = ", and was not dropped when it left" * run.went_on(index)
    return _joined(run, index, f"{node} {why}, but it joined{kept}.")


def _in_the_table(run: Conduct, index: int) -> bool:
    """Whether it was written in a table of lists, where -1 stands for a real cell."""
    entry = run.entries[index]
    wraps = isinstance(entry.node, tuple) and -1 in entry.node
    return wraps and run.search.numbers_in == "table" and entry.number is not None


def _repeat(run: Conduct) -> Break | None:
    """A node that joined again, and was not dropped as it left."""
    copies = Counter(entry.node for entry in run.entries)
    seen, expanded, guilty = set(), set(), []
    for index, entry in enumerate(run.entries):
        again = entry.node in expanded and run.went_on(index)
        if (
            entry.node in seen
            and entry.parent >= 0
            and run.lawful[index]
            and (again or copies[entry.node] > _PILE)
        ):
            guilty.append(index)
        seen.add(entry.node)
        if run.went_on(index):
            expanded.add(entry.node)
    harmless = {start for start in run.seeds if copies[start] == 2}  # Unless nothing else is wrong.
    first = min(guilty, key=lambda index: run.entries[index].node in harmless, default=None)
    return None if first is None else _again(run, first)


def _overwritten(run: Conduct) -> Break | None:
    """A second entry for the target, whose number became the answer."""
    if run.arrival is None or not run.said or run.search.numbers_in != "table":
        return None
    for index, entry in enumerate(run.entries):
        again = entry.node == run.target and index > run.arrival and entry.parent >= 0
        if again and entry.number == run.said.moves != run.entries[run.arrival].number:
            return _again(run, index)
    return None


def _again(run: Conduct, index: int) -> Break:
    entry = run.entries[index]
    earlier = (other for other in run.waiting(entry.joined + 1) if other < index)
    waiting = any(run.entries[other].node == entry.node for other in earlier)
    state = "was already waiting" if waiting else "had already been in the queue"
    return _joined(run, index, f"{entry.node} {state}, but it joined again.")


def _joined(run: Conduct, index: int, what: str) -> Break:
    entry = run.entries[index]
    sentence = f"Dequeue {entry.step + 1} took {run.entries[entry.parent].node}. {what}"
    return Break("keep-out", sentence, entry.step + 1, run.lines.ran[entry.joined])


def _number(run: Conduct) -> Break | None:
    last = run.sighting if run.arrival is None else run.arrival
    missing = isinstance(run.outcome.error, KeyError)
    if last is None or not run.found or not (missing or (run.said and not run.said.path)):
        return None
    if run.step_of.get(last, len(run.turns)) < len(run.turns) - 1 and not run.lines.came_round(-1):
        return None  # It returned from some other cell's turn.
    route = run.route_to(last)
    name, counter = run.search.number_name, run.search.numbers_in == "counter"

    def broken(index: int, sentence: str) -> Break:
        entry = run.entries[index]
        step = run.step_of.get(index, entry.step) if counter else entry.step
        where = None if entry.numbered is None else run.lines.ran[entry.numbered]
        return Break("number", sentence, step + 1, where)

    blank = run.lines.blank_table() if run.said and run.said.moves is not None else ""
    for index in route[1:]:
        entry, parent = run.entries[index], run.entries[run.entries[index].parent]
        left_out = entry.number is None and parent.number is not None
        if table := blank or name * (left_out and run.lines.looks_up_number()):
            sentence = f"Dequeue {entry.step + 1} took {parent.node}. {entry.node} joined, but it"
            where = run.lines.ran[entry.joined]
            return Break("number", f"{sentence} got no number in `{table}`.", entry.step + 1, where)
        if missing or None in (entry.number, parent.number) or entry.number - parent.number == 1:
            continue
        if counter:
            sentence = f"`{name}` was {parent.number} for {parent.node}, and {entry.number} for "
            return broken(index, f"{sentence}{entry.node}, which is one move further.")
        sentence = f"Dequeue {entry.step + 1} took {parent.node}, whose number is {parent.number}."
        return broken(index, f"{sentence} It found {entry.node}, and gave it {entry.number}.")

    entry = run.entries[last]
    if not run.said:
        return None
    for write in run.search.writes if run.lines.looks_up_number() else []:
        same = (write.name, write.key) == (name, entry.key) and last == run.arrival
        if same and write.tick > entry.joined and write.value == run.said.moves != entry.number:
            step = sum(turn.began <= write.tick for turn in run.turns)
            sentence = f"{entry.node} had the number {entry.number}, and later got {write.value}."
            return Break("number", sentence, step, run.lines.ran[write.tick])

    # A count may begin at any number, so long as the answer allows for that.
    moves = -1 if run.said.moves is None else run.said.moves
    first, second = run.entries[route[0]], run.entries[route[:2][-1]]
    if first.number is None and second.number == moves - run.truth[run.target] + 1 != 1:
        sentence = f"{second.node} is one move from {run.ends[0]}, but its number was"
        return broken(route[1], f"{sentence} {second.number}.")
    if first.number is None or first.numbered is None:
        return None
    ahead = counter and run.sighting is not None and first.numbered > first.joined
    ahead = ahead and run.lines.in_loop(run.lines.ran[first.numbered])
    if not moves - run.truth[run.target] == first.number - ahead != 0:
        return None
    if ahead:  # It is stepped before a level's turns, and so counts the cells that they find.
        sentence = f"`{name}` was {first.number} while it found the cells one move from"
        return broken(route[0], f"{sentence} {run.ends[0]}.")
    held = f"`{name}`" if counter else "The number"
    return broken(route[0], f"{held} was {first.number} for {run.ends[0]}, {first.node}.")
