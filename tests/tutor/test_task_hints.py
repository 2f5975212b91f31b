"""What the tasks say of a swelling queue, and the sentences that bear out their answers."""

import ast
import re

import networkx as nx
import pytest

import mazelab as ml
from benchmarks.mutation.oracle import case
from mazelab.tutor.check.tasks import TASKS, task
from tests.tutor.test_tasks import in_a_cell

FIRE = """def fire(rows):
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    queue, burnt = [(cell, 0) for cell in cells if cells[cell] == "F"], {}
    while queue:
        (r, c), minute = queue.pop(0)
        burnt.setdefault((r, c), minute)
        for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if cells.get(near) == "T" and near not in burnt:
                queue.append((near, minute + 1))
    if all(cell in burnt for cell in cells if cells[cell] == "T"):
        return max(burnt.values(), default=0)
"""
STACK = """def dfs(grid, start, goal):
    stack, seen = [[start]], {start}
    while stack:
        path = stack.pop()
        if path[-1] == goal:
            return path
        for near in neighbours(grid, path[-1]):
            if near not in seen:
                seen.add(near)
                stack.append(path + [near])
"""
THREAD = """def dfs(grid, start, goal):
    thread, chalked = [start], {start}
    while thread and thread[-1] != goal:
        ways = [near for near in neighbours(grid, thread[-1]) if near not in chalked]
        if ways:
            chalked.add(ways[0])
            thread.append(ways[0])
        else:
            thread.pop()
    return thread or None
"""


def arguments_of(name):
    return [each.arguments for each in TASKS[name]._prepared(None) if each.kind != "effort"]


def test_one_search_that_marks_late_is_not_told_to_use_one_search():
    hint = ml.check(in_a_cell(FIRE), "fire").hint
    assert "joins `queue` more than once" in hint and "a search for each" not in hint


def test_a_slow_call_whose_queue_does_not_swell_is_given_its_whole_time(monkeypatch):
    monkeypatch.setattr(type(TASKS["fire"]), "_time_to_swell", 1e-5)
    right = FIRE.replace(
        "        burnt.set", "        if (r, c) in burnt: continue\n        burnt.set"
    )
    allowed, run = [], task.run

    def noted(*arguments, **options):
        allowed.append(options.get("seconds"))
        return run(*arguments, **options)

    monkeypatch.setattr(task, "run", noted)
    assert ml.check(in_a_cell(right), "fire") and 10 in allowed


def test_a_stack_that_marks_on_joining_gets_a_note_and_a_thread_does_not():
    stack, thread = (ml.check(in_a_cell(source), "dfs") for source in (STACK, THREAD))
    assert stack and "A walker would not" in stack.notes[0]
    assert thread and thread.notes == []


def test_a_route_that_comes_back_through_its_start_fails():
    report = ml.check(in_a_cell(THREAD.replace("{start}", "set()")), "dfs")
    assert not report and "twice" in report.hint


def test_one_edge_is_not_taken_for_a_grid_where_a_list_is_multiplied():
    source = """def hops(n, edges, start, goal):
    far, queue = [-1] * n, [start]
    far[start] = 0
    while queue:
        node = queue.pop(0)
        for near in [a + b - node for a, b in edges if node in (a, b)]:
            if far[near] < 0:
                far[near] = far[node]
                queue.append(near)
    return far[goal]
"""
    report = ml.check(in_a_cell(source), "hops")
    assert (report.rule, report.line) == ("number", 8)


def test_a_ladder_that_ignores_the_places_of_letters_fails():
    def ladder(words, start, goal):
        graph = nx.Graph([(a, b) for a in [*words, start] for b in words if len({*b} - {*a}) == 1])
        graph.add_node(start)
        return nx.shortest_path_length(graph, start).get(goal)

    assert not ml.check(ladder, "ladder")


@pytest.mark.parametrize(("n", "quarrels"), arguments_of("teams"))
def test_the_team_or_the_loop_that_a_hint_names_is_real(n, quarrels):
    hint, graph = TASKS["teams"].why(n, quarrels), nx.Graph(quarrels)
    if nx.is_bipartite(graph):
        team = ast.literal_eval(re.search(r"\[.*]", hint)[0])
        assert all((a in team) != (b in team) for a, b in quarrels)
    else:
        player, size = map(int, re.findall(r"\d+", hint))
        loops = nx.simple_cycles(graph, size)
        assert size % 2 and any(len(loop) == size and player in loop for loop in loops)


def test_the_routes_that_a_hint_counts_are_real():
    counted = 0
    for grid, start, goal in arguments_of("routes"):
        hint, (*_, graph, moves) = TASKS["routes"].why(grid, start, goal), case(grid, start, goal)
        last = [path[-2] for path in nx.all_shortest_paths(graph, start, goal)] if moves else []
        said = re.findall(r"(\d+) through (\(.*?\))", hint)
        assert {cell: int(n) for n, cell in said} == {str(cell): last.count(cell) for cell in last}
        counted += len(said)
    assert counted > 10
