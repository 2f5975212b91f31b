"""Hold a watched run against the rules of BFS, and find the first break that led to its failure.

A right program may break a rule harmlessly: it may queue walls and drop them as they leave, or
take a level in any order. So each rule here also asks whether this break could cause this failure.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import Any

from mazelab.tutor.check.conduct import Conduct, Problem, listed
from mazelab.tutor.check.crash_sites import crash
from mazelab.tutor.check.endings import ending
from mazelab.tutor.check.legible import is_legible
from mazelab.tutor.check.lines import CONSTANTS, filled_by, line_at, operations, removes
from mazelab.tutor.check.misreading import misread
from mazelab.tutor.check.missing_numbers import never_numbered, unnumbered
from mazelab.tutor.check.neighbour_loop import lost_at
from mazelab.tutor.check.numbering import misnumbered
from mazelab.tutor.check.passed_goal import passed_the_goal
from mazelab.tutor.check.report import Break
from mazelab.tutor.check.tables import lacks_the_start
from mazelab.tutor.check.trails import bad_path, broken_trail, shared_path
from mazelab.tutor.check.twins import out_of_step
from mazelab.tutor.run.call import shown
from mazelab.tutor.watch.read_code import understood
from mazelab.tutor.watch.read_values import is_just, is_number
from mazelab.tutor.watch.record import Watched
from mazelab.tutor.watch.search import Entry

_PILE = 20  # So many copies of one node do harm, even if none has had a turn.


def first_break(trace: Watched, problem: Problem) -> Break | None:
    """The call is known to have failed. None if no rule can be blamed for that."""
    if not trace.search.ticks or trace.search.kind == "calls":
        return None
    run = Conduct(trace, problem)
    broken = _first_break(run, problem)
    if broken and broken.rule not in (None, "number", "answer"):
        return broken
    return shared_path(run) or out_of_step(run) or broken


def _first_break(run: Conduct, problem: Problem) -> Break | None:
    if not is_legible(run, problem):  # Even so, a crash above its loop is plain.
        is_above = (
            run.lines.loop and not run.turns and not any(map(run.lines.in_loop, run.lines.ran))
        )
        return crash(run) if is_above and run.outcome.error else None
    breaks = [
        rule(run)
        for rule in (misread, _no_next_level, _same_level, _take, _keep_out, _join, never_numbered)
    ]
    if not (any(breaks) and run.search.numbers_in == "counter"):  # That would spoil a count.
        breaks.append(misnumbered(run))
    first = min(filter(None, breaks), key=lambda broken: broken.step, default=None)
    broken = (begin := _begin(run)) or first or ending(run)
    if broken and broken.rule == "answer" and broken.where not in run.lines.body:
        broken = broken_trail(run) or broken
    elif run.outcome.error and run.turns and not (first or begin):
        broken = bad_path(run, run.turns[-1].entry) or broken
    if broken is None or run.problem is problem:
        return broken
    # What looks like a search from the goal may be a search from the wrong cell.
    is_either = broken.rule == "answer" and run.said is not None and run.said.moves == 0
    return replace(broken, rule=None if is_either else broken.rule, doubtful=True)


def first_repeat(trace: Watched, problem: Problem) -> Break | None:
    """Why the queue of a search with the right answer swelled."""
    return _repeat(Conduct(trace, problem))


def _begin(run: Conduct) -> Break | None:
    starts, lines = list(run.problem.starts), run.lines
    seeds = [e.node for e in run.entries if e.step < 0 and not lines.in_loop(lines.ran[e.joined])]
    seeds = seeds or run.seeds
    if not seeds:
        return _badly_made(run)  # Or else see how it ended.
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
    return run.broke_as(run.entries[0], "begin", sentence, doubtful)


def _badly_made(run: Conduct) -> Break | None:
    """We saw no queue, but what the loop's test asks about is plainly none that holds the start."""
    lines = run.lines
    top = next((tick for tick, where in enumerate(lines.ran) if lines.is_top(where)), 0)
    names = line_at(lines.ran[top]).loads - {"len"}
    uses = [w for w in lines.ran[:top] if names & {*line_at(w).stores, *filled_by(w)}]
    if len(names) != 1 or len(uses) != 1 or not lines.refills(*names):
        return None
    (name,), (where,), start = names, uses, run.problem.starts[0]
    if is_just(run.search.stored.get(lines.ran.index(where), {}).get(name), start):
        sentence = f"`{name}` began as {start} itself, so its entries were that cell's numbers."
        return Break("begin", sentence, 0, where)
    if run.search.name or not lines.draws_on(name):
        return None  # The loop's test may ask about the wrong thing.
    is_empty = (
        line_at(where).loads <= {"set", "list", "deque"} and not operations(where) & CONSTANTS
    )
    return Break("begin", f"`{name}` began empty, without {start}.", 0, where) if is_empty else None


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
        if step and run.search.exact and not run.found and _took_two(run, step):
            before = run.entries[run.turns[step - 1].entry].node
            sentence = f"One pass of the loop took both {before} and {node}."
            return Break("take", sentence, step + 1, where)
        for other in run.waiting(turn.began) if late else []:
            older = run.entries[other].node
            nearer = other < turn.entry and run.depth[other] < run.depth[turn.entry]
            matters = older in run.on_the_way or run.search.numbers_in == "counter"
            if nearer and run.on_time(other) and matters:
                truly = run.truth[older] < run.truth.get(node, 0)
                too = f", and is nearer {run.ends[0]}" * truly
                sentence = f"Dequeue {step + 1} took {node}, but {older} had waited longer{too}."
                return Break("take", sentence, step + 1, where)
    for index, entry in enumerate(run.entries):
        needed = entry.node in run.on_the_way and run.on_time(index)
        if entry.thrown and needed and (lost or not run.found) and entry.left is not None:
            step, where = run.dequeues_by(entry.left), run.lines.ran[entry.left]
            later = [i for i, other in enumerate(run.entries) if other.joined == entry.left]
            is_next_level = {*line_at(where).stores} - {run.lines.queue} and not removes(where)
            if later and run.turns and (run.lines.in_inner_loop(where) or is_next_level):
                sentence = f"{run.name(later[0])} was put in place of {entry.node}, not behind it."
                return Break("join", sentence, step, where)
            sentence = f"{entry.node} was thrown out of the queue before it had had its turn."
            if run.lines.queue in line_at(where).indices and not run.lines.takes(where):
                sentence = f"{entry.node} was passed over, and never had its turn."
            return Break("take", sentence, step, where)
    return None


def _no_next_level(run: Conduct) -> Break | None:
    """A `for` goes through one level inside the loop, but nothing gives it the next."""
    where = run.lines.ran[run.turns[0].began] if run.turns else None
    if where is None or run.found or run.outcome.error or not run.lines.came_round(0):
        return None
    if not line_at(where).loops or len(line_at(where).loads) != 1:
        return None
    (name,) = line_at(where).loads
    if run.lines.refills(name) or (run.lines.is_top(where) and not run.lines.gathers_in_vain()):
        return None
    return Break("take", f"No line in the loop puts the next level in `{name}`.", 1, where)


def _same_level(run: Conduct) -> Break | None:
    """Cells join the level that is being gone through, while the list for the next stays empty."""
    lines, own = run.lines, understood(run.lines.home).lines.values()
    entry = next((entry for entry in run.entries if entry.parent >= 0), None)
    if entry is None or lines.queue not in filled_by(lines.ran[entry.joined]):
        return None
    for line in map(line_at, lines.body):
        if line.stores == [lines.queue] and len(line.loads - {lines.queue}) == len(line.loads) == 1:
            (name,) = line.loads
            is_new = [o.loads <= {"set", "deque"} for o in own if name in o.stores] == [True]
            if is_new and sum(name in other.loads for other in own) == 1:
                sentence = f"{run.took_parent_of(entry)}. {entry.node} joined that cell's own level"
                return run.broke_as(entry, "number", f"{sentence}, and not `{name}`.")
    return None


def _took_two(run: Conduct, step: int) -> bool:
    """Whether another line took this entry, before the one before had been dealt with."""
    before, turn = run.turns[step - 1 : step + 1]
    lines = run.lines.ran[before.began], run.lines.ran[turn.began]
    return (
        lines[0] != lines[1]
        and run.lines.in_loop(lines[0])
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
        cut_short = step + 1 == len(run.turns) and not run.lines.finished_last_step()
        if cut_short or not run.on_time(turn.entry):
            continue
        for beside in run.beside(turn.entry):
            needed = beside in run.on_the_way and run.truth[beside] > run.truth[node]
            if needed and joined.get(beside, step + 1) > step and beside not in in_time:
                if beside == run.problem.goal and (test := run.lines.idle_goal_test(step)):
                    met = f"Dequeue {step + 1} found {run.ends[1]}, {beside}"
                    return passed_the_goal(run, step, met, test, doubt=True)
                sentence = (
                    f"Dequeue {step + 1} took {node}. "
                    f"{beside} is open and unseen, but it did not join."
                )
                where, why = lost_at(run, step, beside)
                broken = Break("join", sentence, step + 1, where)
                cause = _marked_too_soon(run, beside, broken) or unnumbered(run, turn.entry, where)
                return cause or replace(broken, sentence=sentence + why)
    return None


def _marked_too_soon(run: Conduct, node: Any, broken: Break) -> Break | None:
    """A line above the loop, which ran once, put this node in a table in place of the start."""
    lines, began = run.lines, run.turns[0].began
    early = [write for write in run.search.writes if write.tick < began]
    for write in (write for write in early if write.key == node):
        where, alone = lines.ran[write.tick], sum(o.name == write.name for o in early) == 1
        if not alone or run.entries[0].key != run.seeds[0] or lines.uses_queue(where):
            continue
        if not any(write.name in filled_by(each) for each in lines.body):
            continue  # It is no record of what has been seen.
        sentence = f"{broken.sentence} It was marked in `{write.name}` before any dequeue."
        return replace(broken, sentence=sentence, where=where)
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
    if run.gave_up and _join(run):  # A way through a wall does not hide a route.
        guilty = [index for index in guilty if not _is_a_wall(run, index)]
    behind = run.route_to(run.arrival) if run.arrival is not None else []
    index = min(guilty, key=lambda index: index not in behind, default=None)
    if index is None:
        return None
    node, source = run.entries[index].node, run.entries[run.entries[index].parent].node
    item, first = run.entries[index].item, run.entries[0].item
    is_spilt = type(item) is type(first) in (list, tuple) and len(item) > len(first)
    if node == source and is_spilt and is_number(item[-1]) and not is_number(first[-1]):
        sentence = f"{run.took_parent_of(run.entries[index])}. The path {shown(item)} joined, "
        return run.broke_as(run.entries[index], "number", f"{sentence}which ends in no cell.")
    if node is None or (node == source and is_spilt and is_number(item[-1])):
        model, name = run.show(first), run.show(item)
        if model == name:  # As two objects with no `__repr__` are.
            return _instead(run, index, "An entry joined whose parts are unlike the first one's.")
        flaw = "not a cell" if _is_bare(run.entries[0]) else f"unlike the first entry, {model}"
        return _instead(run, index, f"{name[0].upper()}{name[1:]} joined, which is {flaw}.")
    if node == source:
        form = (
            "" if _is_bare(run.entries[index]) or shown(item)[0] == "<" else f", as {shown(item)}"
        )
        return _instead(run, index, f"{node} itself joined again{form}.")
    why = run.problem.barred(node) or "is not one move from it"
    kept = ", and was not dropped when it left" * run.went_on(index)
    blame = _joined if run.problem.barred(node) else _instead
    return blame(run, index, f"{node} {why}, but it joined{kept}.")


def _instead(run: Conduct, index: int, what: str) -> Break:
    """This entry should not have joined. It may have taken the place of a neighbour."""
    entry = run.entries[index]
    seen = {other.node for other in run.entries if other.step <= entry.step}
    missed = [node for node in run.beside(entry.parent) if node not in seen]
    if not missed or not run.lines.came_round(entry.step):
        return _joined(run, index, what)
    sentence = f"{run.took_parent_of(entry)}, so {missed[0]} should have joined. {what}"
    return run.broke_as(entry, "join", sentence)


def _is_a_wall(run: Conduct, index: int) -> bool:
    node = run.entries[index].node
    return node is not None and "wall" in run.problem.barred(node)


def _is_bare(entry: Entry) -> bool:
    """Whether the item is its node and no more."""
    return shown(entry.item) == shown(entry.node)


def _in_the_table(run: Conduct, index: int) -> bool:
    """Whether it was written in a table of lists, where -1 stands for a real cell."""
    entry = run.entries[index]
    wraps = isinstance(entry.node, tuple) and -1 in entry.node
    return wraps and any(w.key == entry.key and type(w.table) is list for w in run.search.writes)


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
    table = lacks_the_start(run.lines) if entry.node in run.seeds else ""
    why = f" It had not been marked in `{table}` before the loop." * bool(table)
    return _joined(run, index, f"{entry.node} {state}, but it joined again.{why}")


def _joined(run: Conduct, index: int, what: str) -> Break:
    entry = run.entries[index]
    return run.broke_as(entry, "keep-out", f"{run.took_parent_of(entry)}. {what}")
