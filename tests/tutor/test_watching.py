import copy
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

import mazelab as ml
from mazelab.core.graph import GraphTrace
from mazelab.core.maze import DIRECTIONS
from mazelab.tutor.check.cases import drawn, open_maze
from mazelab.tutor.watch.record import record
from tests.support import mazes, random_maze, shortest
from tests.tutor import watched
from tests.tutor.corpus import PRELUDE, PROGRAMS, RIGHT, changed

OPEN = drawn("S.../..../..../...G")
MAZES = [
    ml.example("article"),
    OPEN,
    open_maze(6, 5, (5, 3), (1, 4)),
    drawn("S..#./.#.#G"),
]
PLAIN = [program for program in RIGHT if not program.flags]


def watch(name, maze, **options):
    return ml.watch(PROGRAMS[name].load(), maze, **options)


def steps(trace):
    return [(step.cell, step.distance, step.enqueued, step.queue) for step in trace]


def watch_briefly(function, maze, steps=50):
    return record(function, (maze.grid, maze.start, maze.goal), maze, budget=12_000, steps=steps)


def watch_call(name):
    return ml.watch(*watched.PROGRAMS[name].call())


@pytest.mark.parametrize("program", watched.PROGRAMS.values(), ids=lambda program: program.name)
def test_a_trace_says_what_the_program_itself_says(program):
    trace = ml.watch(*program.call())
    assert watched.seen_by(trace) == program.told()
    assert ("tree" if isinstance(trace, GraphTrace) else "grid") == program.picture
    assert program.kind in (trace.kind, "any")
    assert ml.replay(trace, step=len(trace)).step == len(trace)


@pytest.mark.parametrize("program", PLAIN, ids=lambda program: program.name)
def test_the_queue_is_found_in_every_style(program):
    function = program.load()  # Once, as in a notebook: each call meets what the last one left.
    for maze in MAZES:
        trace = ml.watch(function, maze)
        assert trace.moves == shortest(maze)
        assert len(trace.program.ran) == len(trace) + 1 > 1
        truth = ml.bfs(ml.Maze(maze.walls, trace[0].cell, maze.goal)).distances
        known = (trace.distances >= 0) & (truth > 0)
        first = trace[0].distance  # A program may count from 1.
        assert np.array_equal(trace.distances[known] - first, truth[known])


@pytest.mark.parametrize(
    "name", ["lesson", "paths", "levels", "nodes", "linked", "growing", "sliced", "sentinel"]
)
@settings(max_examples=15)
@given(maze=mazes(side=6))
def test_a_plain_bfs_is_recorded_exactly_as_our_own(name, maze):
    trace = watch(name, maze)
    assert steps(trace) == steps(ml.bfs(maze))
    assert (trace.kind, trace.path) == ("queue", ml.bfs(maze).path)


@pytest.mark.parametrize(
    ("name", "kind", "order"),
    [
        ("triples", "queue", "RDLU"),
        ("four-ifs", "queue", "UDLR"),
        ("lesson-stack", "stack", "ULDR"),
        ("heap", "priority", "ULDR"),
        ("popped-levels", "bag", "ULDR"),
    ],
)
def test_kind_and_order(name, kind, order):
    trace = watch(name, open_maze(5, 7, (2, 3), (4, 0)))
    assert (trace.kind, trace.ways) == (kind, [DIRECTIONS[letter] for letter in order])


@pytest.mark.parametrize("name", ["paths", "copied-levels"])
def test_a_maze_big_enough_for_some_variables_to_be_dropped(name):
    maze = ml.Maze(random_maze(5, 30, 40, 0.1).walls, (0, 0), (29, 39))
    trace, ours = watch(name, maze), ml.bfs(maze)
    assert len(ours) > 1000 and trace.moves == ours.moves
    assert np.array_equal(trace.distances, ours.distances)


def test_the_lines_of_each_step_lie_in_the_function_and_its_helper():
    program = watch("lesson", drawn("S.G")).program
    before, first, _, last = ([program.source[at].strip() for at in ran] for ran in program.ran)
    assert before == ["queue = deque([start])", "distance = {start: 0}", "while queue:"]
    assert first[0] == "cell = queue.popleft()" and "found.append((r, c))" in first
    assert last[-1] == "return distance[cell]"
    assert program.numbers[:2] == [1, 2] and program.numbers.count(0) == 1
    assert program.outcome == "It returned 2."


def test_each_step_has_what_it_printed():
    function = changed("lesson", "if cell ==", "print(cell)\n        if cell ==").load()
    printed = ml.watch(function, drawn("S.G")).program.printed
    assert printed == ["", "(0, 0)\n", "(0, 1)\n", "(0, 2)\n"]


@pytest.mark.parametrize(
    ("name", "old", "new", "numbers"),
    [
        ("lesson", "[cell] + 1", "[cell]", [0, 0, 0, 0]),
        ("lesson", "[cell] + 1", "[cell] - 1", [0, -1, -2, -3]),
        ("table", "[x] + 1", "[x] + 2", [0, 2, 4, 6]),
        ("triples", "d + 1", "1", [0, 1, 1, 1]),
        ("heap", "(d + 1, n)", "(d, n)", [0, 0, 0, 0]),
        ("levels", "steps += 1", "steps += 2", [0, 2, 4, 6]),
    ],
)
def test_the_numbers_are_the_programs_own(name, old, new, numbers):
    trace = ml.watch(changed(name, old, new).load(), drawn("S..G"))
    assert [step.distance for step in trace] == numbers and all(trace.program.held)
    assert trace.program.measure == "number"


def test_a_program_that_keeps_no_numbers_is_shown_none():
    assert not any(watch("parents", OPEN).program.held)


def test_looking_at_the_front_takes_nothing():
    trace = watch_briefly(changed("lesson", ".popleft()", "[0]").load(), OPEN, steps=9)
    assert trace.result() == "stopped" and "Only its first 9 steps" in repr(trace)
    assert {(step.cell, *step.queue) for step in trace} == {((0, 0), (0, 0), (1, 0), (0, 1))}


def test_cells_that_are_thrown_away_are_not_taken():
    slip = "queue.append(beside); beside == goal and queue.clear()"
    trace = ml.watch(changed("lesson", "queue.append(beside)", slip).load(), drawn("S.G/..."))
    assert [step.cell for step in trace] == [(0, 0), (1, 0), (0, 1)]
    assert trace[1].queue == [(0, 1), (1, 1)] and trace[2].queue == []


@pytest.mark.parametrize(
    ("name", "old", "new", "first"),
    [
        ("lesson", "append(beside)", "append(cell)", ((0, 0), [(0, 0)])),
        ("lesson", "append(beside)", "append(goal)", ((0, 0), [(0, 2)])),
        ("lesson", "queue.append(beside)", "pass", ((0, 0), [])),
        ("triples", "(start[0], start[1], 0)", "(*goal, 0)", ((0, 2), [])),
    ],
)
def test_the_queue_is_found_whatever_joins_it(name, old, new, first):
    step = ml.watch(changed(name, old, new).load(), drawn("S.G"))[0]
    assert (step.cell, step.enqueued) == first


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("    queue =", "    if not grid[0][0]: return -1\n    queue =", "returned on line 2"),
        ("deque([start])", "deque()", "We had seen nothing taken from `queue`"),
        ("deque([start])", "deque(start)", "`queue` was given 0, which is not a cell"),
        (
            "append(beside)",
            "append([beside])",
            "given (0, 0), and then [(1, 0)], which is unlike it",
        ),
    ],
)
def test_a_search_that_never_gets_going_says_why(old, new, words):
    trace = ml.watch(changed("lesson", old, new).load(), OPEN)
    assert len(trace) == 0 and words in repr(trace)


def test_a_cell_that_is_changed_as_it_waits_is_not_shown_leaving_as_it_joined():
    def sharing(grid, start, goal):
        queue = [list(start)]
        for _ in range(2):
            cell = queue.pop(0)
            cell[1] += 1
            queue.append(cell)
            cell[1] -= 1

    assert "1 of 2 dequeues shown" in repr(ml.watch(sharing, OPEN))


def test_returning_before_the_helper_that_searches():
    def bfs(grid, start, goal):
        if not grid[0][0]:
            return -1
        return PROGRAMS["lesson"].load()(grid, start, goal)

    assert f"line {bfs.__code__.co_firstlineno + 2}, before any queue" in repr(ml.watch(bfs, OPEN))


@pytest.mark.parametrize(
    ("name", "old", "new", "queue", "first"),
    [
        ("levels", "while level", "while not level", "level", (0, 0)),
        ("head-index", "{start: 0}, 0", "{start: 0}, 1", "q", (0, 0)),
        ("lesson", "deque([start])", "deque([goal])", "queue", (0, 1)),
    ],
)
def test_the_queue_is_found_in_the_smallest_maze(name, old, new, queue, first):
    search = ml.watch(changed(name, old, new).load(), drawn("SG")).search
    assert (search.name, search.entries[0].node) == (queue, first)


@pytest.mark.parametrize("name", ["spilt-level", "wave-spilt"])
def test_a_level_made_of_the_parts_of_the_start_is_found(name):
    assert {entry.item for entry in watch(name, MAZES[2]).search.entries} == {5, 3}


def test_an_open_neighbour_that_never_joined_was_skipped():
    function = changed("triples", "(0, 1), (1, 0), ", "(0, 1), ").load()
    assert ml.watch(function, OPEN)[1].neighbours == {
        (0, 2): "queued",
        (1, 1): "skipped",
        (0, 0): "seen",
        (-1, 1): "outside",
    }


def test_a_crash_keeps_the_steps_and_marks_the_line():
    trace = watch("helper-wraps", drawn("S.#G"))
    assert (0, -1) in trace[0].enqueued or (-1, 0) in trace[0].enqueued
    assert "grid[a][b]" in trace.program.source[trace.program.error_line]
    assert trace.path is None and "IndexError" in repr(trace)


@pytest.mark.parametrize("name", ["forgetful", "plane-forgets", "late", "forgetful-levels"])
def test_an_endless_search_is_cut_short_and_shows_only_real_cells(name):
    maze = drawn("/".join(["S" + "." * 11, *["." * 12] * 10, "#" * 12, "G" + "." * 11]))
    trace = watch_briefly(PROGRAMS[name].load(), maze, steps=200)
    assert (len(trace), trace.result(), trace.path) == (200, "stopped", None)
    assert not maze.walls[tuple(trace.table.cell.T)].any()


def test_a_queue_that_doubles_is_stopped_while_it_is_small():
    trace = ml.watch(
        changed("lesson", "cell = queue.popleft()", "queue.extend(queue); continue").load(), OPEN
    )
    assert trace.result() == "stopped" and len(trace.search.entries) < 1000


def test_a_counter_is_not_mistaken_for_the_cell():
    cells = {step.cell for step in watch_briefly(PROGRAMS["plane-forgets"].load(), drawn("S..#G"))}
    assert cells == {(0, 0), (0, 1), (0, 2)}


@pytest.mark.parametrize("name", ["masks", "sweeps"])
def test_no_trace_is_invented(name):
    for maze in (MAZES[0], MAZES[1], MAZES[3]):
        trace = watch(name, maze)
        assert (len(trace), trace.path) == (0, None)
        assert 'queue="frontier"' in repr(trace)


def test_a_loop_over_an_argument_is_no_search():
    def degrees(links):
        found = [0] * len(links)
        for node, others in enumerate(links):
            found[node] = len(others)

    assert ml.watch(degrees, [[1], [0, 2], [1]]).result() == "no queue found"


def test_a_result_is_not_invented():
    trace = watch("gives-up-early", drawn("S...G"))
    assert trace.path is None and trace.result() == "returned -1"
    assert watch("lesson", drawn("S#G")).result() == "no route"
    trace = watch("from-one", drawn("S.G"))
    assert (trace.moves, trace.result()) == (2, "returned 3")


def test_the_cost_of_a_maze_is_that_of_the_route_found():
    maze = ml.example("mud")
    cheapest = watched.PROGRAMS["a-star"].source.replace("< 4", "< len(costs)")
    cheapest = watched.Program("any size", "", "", cheapest.replace("< 5", "< len(costs[0])"))
    costs = np.where(maze.walls, 10**6, maze.costs).tolist()
    a_star, *_ = cheapest.call()
    trace = ml.watch(lambda grid, start, goal: a_star(costs, start, goal), maze)
    assert trace.cost == trace.outcome.value == ml.dijkstra(maze).cost < ml.bfs(maze).cost
    assert watch("lesson", maze).cost == ml.bfs(maze).cost


def test_a_heap_has_its_keys_and_its_stale_entries():
    trace = watch_call("dijkstra")
    assert trace.table.key[:4] == [0, 7, 2, 5] and trace[0].queue == ["mill", "inn"]
    assert [step.cell for step in trace if step.fate == "repeat"] == ["inn", "park"]
    assert (trace.path, trace.cost) == (["home", "mill", "inn", "park", "zoo"], 12)
    assert trace.distances == {"home": 0, "mill": 2, "inn": 5, "well": 6, "park": 6, "zoo": 12}


def test_a_recursion_shows_its_call_stack():
    assert [step.queue for step in watch_call("recursive")[:3]] == [[1, 0], [3, 1, 0], [5, 3, 1, 0]]


def test_arguments_are_passed_as_they_are_and_drawn_as_they_were():
    function, grid, *rest = watched.PROGRAMS["paint"].call()
    before = copy.deepcopy(grid)
    trace = ml.watch(function, grid, *rest)
    assert grid == function(copy.deepcopy(before), *rest) != before
    assert trace.program.values == [list(map(str, row)) for row in before]


def test_the_walls_and_moves_of_a_grid_are_those_that_the_search_shows():
    trace = watch_call("islands-inline")
    assert trace.walls.tolist() == [[v == "0" for v in row] for row in trace.program.values]
    assert watch_call("flood").program.values is None  # It is drawn as a maze.
    assert {abs(down * across) for down, across in watch_call("knight").ways} == {2}


def test_watching_runs_no_code_of_the_learners():
    asked = []

    class Page:
        def __hash__(self):
            asked.append(self)
            return 1

    def search(first):
        waiting, far = [first], {first: 0}
        while waiting:
            page = waiting.pop(0)
            if len(far) < 3:
                far[new := Page()] = far[page] + 1
                waiting.append(new)

    search(Page())
    alone = len(asked)
    assert len(ml.watch(search, Page())) == 3 and len(asked) == 2 * alone


def test_pointing_to_the_queue():
    maze = drawn("S.../..../...G")
    assert {(0, 0), (2, 3)} <= {step.cell for step in watch("meeting", maze)}
    assert watch("meeting", maze, queue="qg")[0].cell == maze.goal
    assert len(watch("solver", maze, queue="waiting")) == 12
    assert "called 'nope'" in repr(watch("lesson", maze, queue="nope"))
    with pytest.raises(TypeError, match="in quotes"):
        watch("lesson", maze, queue=[])
    with pytest.raises(TypeError, match="not both"):
        ml.watch(len, 1, maze=maze)


def test_a_function_with_no_source():
    names = {}
    exec(PRELUDE + PROGRAMS["lesson"].source, names)
    trace = ml.watch(names["bfs"], MAZES[0])
    assert (len(trace), trace.program.source, set(trace.program.ran)) == (18, [], {()})


def test_a_stub_says_so():
    assert "not started" in repr(ml.watch(lambda grid, start, goal: ..., MAZES[0]))


@pytest.mark.parametrize("name", ["helper-wraps", "forgetful", "spilt", "masks"])
def test_whatever_is_watched_can_be_replayed(name):
    trace = watch_briefly(PROGRAMS[name].load(), drawn("S.#G"))
    assert ml.replay(trace, step=len(trace)).step == len(trace)


@pytest.mark.parametrize("seed", range(10))
def test_a_list_whose_middle_is_overwritten_is_still_followed(seed):
    chance, taken = np.random.default_rng(seed), []
    moves = chance.integers(0, 4, 40).tolist()

    def search():
        waiting = [(0, number) for number in range(8)]
        for turn, move in enumerate(moves):
            if move == 0 and len(waiting) > 2:
                waiting[len(waiting) // 2] = (1, turn)
            elif move == 1:
                waiting.append((2, turn))
            elif waiting:
                cell = waiting[0]
                waiting.pop(0)
                taken.append(cell)

    trace = ml.watch(search, queue="waiting")
    assert [trace.search.entries[turn.entry].item for turn in trace.search.turns] == taken


def test_a_list_of_distances_is_not_taken_for_a_route():
    def along(linked):
        far, queue = [0, None, None], [0]
        while queue:
            for node in linked[here := queue.pop(0)]:
                far[node] = far[here] + 1
                queue.append(node)
        return far

    trace = ml.watch(along, {0: [1], 1: [2], 2: []})
    assert (len(trace), trace.path) == (3, None)


def test_a_number_that_is_lowered_while_it_waits_is_not_shown_as_it_joins():
    def cheapest(roads):
        todo, done = {"a": 0}, {}
        while todo:
            here = min(todo, key=todo.get)
            done[here] = todo.pop(here)
            for there, toll in roads[here]:
                if there not in done and done[here] + toll < todo.get(there, 99):
                    todo[there] = done[here] + toll

    trace = ml.watch(cheapest, {"a": [("b", 4), ("c", 1)], "b": [], "c": [("b", 2)]})
    nodes = [entry.node for entry in trace.search.entries]
    assert dict(zip(nodes, trace.program.held, strict=True)) == {"a": True, "b": False, "c": True}


def test_a_queue_of_levels_is_never_replayed_as_a_queue_of_paths():
    program = watched.PROGRAMS["level-popped-and-indexed"]
    in_parts = "row = level[i][0]\n            col = level[i][1]"
    source = program.source.replace("row, col = level[i]", in_parts)
    trace = ml.watch(*replace(program, name="in parts", source=source).call())
    assert [step.cell for step in trace] in ([], program.told()[0])
    assert "nothing taken" not in trace.summary()


def test_a_count_of_dequeues_is_not_shown_as_a_number_that_a_cell_joined_with():
    def bfs(grid, start, goal):
        line, seen, steps = [start], {start}, 0
        while line:
            row, col = line.pop(0)
            if (row, col) == goal:
                return steps
            for near in (row + 1, col), (row, col + 1):
                if max(near) < 3 and near not in seen:
                    seen.add(near)
                    line.append(near)
            steps += 1

    assert ml.watch(bfs, drawn("S../.../..G")).program.held == [False] * 9
