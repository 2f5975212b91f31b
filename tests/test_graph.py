from collections import defaultdict
from itertools import count

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazelab as ml
from mazelab.core.search import neighbours_in
from tests.support import mazes

LINKS = {"home": ["news", "shop"], "news": ["home", "shop", "old"], "shop": ["cart"], "lost": []}

graphs = st.builds(
    nx.gnp_random_graph,
    st.integers(1, 20),
    st.sampled_from([0.05, 0.15, 0.5]),
    seed=st.integers(0, 999),
    directed=st.booleans(),
)


def endless(number):
    return [number + 1, 2 * number]


@given(graphs)
def test_a_graph_a_dict_and_a_function_all_agree_with_networkx(graph):
    for form in (graph, nx.to_dict_of_lists(graph), graph.neighbors):
        trace = ml.bfs_graph(form, 0)
        edges = [(step.cell, node) for step in trace for node in step.enqueued]
        assert edges == list(nx.bfs_edges(graph, 0))
        assert trace.distances == nx.single_source_shortest_path_length(graph, 0)
        assert (trace.ending, trace.complete, trace.path) == ("all", True, None)


@given(graphs)
def test_paths_are_the_shortest(graph):
    goal = len(graph) - 1
    trace = ml.bfs_graph(graph, 0, goal)
    if nx.has_path(graph, 0, goal):
        assert trace.path in nx.all_shortest_paths(graph, 0, goal)
        assert trace.moves == trace.cost == len(trace.path) - 1
    else:
        assert (trace.path, trace.ending, trace.complete) == (None, "no route", True)


@given(graphs, st.integers(0, 4))
def test_max_depth_agrees_with_networkx(graph, depth):
    trace = ml.bfs_graph(graph, 0, max_depth=depth)
    assert trace.distances == nx.single_source_shortest_path_length(graph, 0, cutoff=depth)
    assert trace.complete == (depth not in trace.distances.values())


@given(mazes())
def test_a_maze_as_a_graph_gives_the_same_steps(maze):
    ours, theirs = ml.bfs_graph(neighbours_in(maze, "ULDR"), maze.start, maze.goal), ml.bfs(maze)
    assert [(s.cell, s.queue) for s in ours] == [(s.cell, s.queue) for s in theirs]


def test_verdicts():
    trace = ml.bfs_graph(LINKS, "home", "cart")
    assert trace[1].neighbours == {"home": "seen", "shop": "seen", "old": "queued"}
    assert trace[-1].neighbours == {}


def test_self_loops_and_repeated_links_are_queued_once():
    trace = ml.bfs_graph(nx.MultiDiGraph([(1, 1), (1, 2), (1, 2)]), 1)
    assert trace[0].neighbours == {1: "seen", 2: "queued"}
    assert ml.bfs_graph({1: [2, 2, 1]}, 1)[0].enqueued == [2]


def test_a_node_need_not_be_a_key_and_the_dict_is_left_alone():
    links = defaultdict(list, LINKS)
    assert ml.bfs_graph(links, "home", "cart").path == ["home", "shop", "cart"]
    assert ml.bfs_graph(links, "cart").distances == {"cart": 0}
    assert links == LINKS


def test_a_string_lists_nodes_of_one_letter():
    assert ml.bfs_graph({"A": "BC", "C": "D"}, "A", "D").path == ["A", "C", "D"]
    assert ml.bfs_graph({"start": "AB", "A": "CD"}, "start", "D").path == ["start", "A", "D"]


def test_the_goal_may_be_a_test_the_start_or_a_false_value():
    assert ml.bfs_graph(endless, 1, lambda number: number > 6).path == [1, 2, 4, 8]
    assert ml.bfs_graph(endless, 1, 1).path == [1]
    assert ml.bfs_graph(lambda number: [number - 1], 2, 0).path == [2, 1, 0]


def test_each_node_is_expanded_once_and_none_at_the_depth_limit():
    asked = []
    trace = ml.bfs_graph(lambda n: asked.append(n) or endless(n), 1, goal=8, max_depth=3)
    assert asked == [1, 2, 3, 4]
    assert trace.path == [1, 2, 4, 8]


@pytest.mark.parametrize("graph", [endless, count])
@pytest.mark.parametrize("limit", [1, 2, 50])
def test_an_endless_graph_stops_at_the_limit(graph, limit):
    trace = ml.bfs_graph(graph, 1, goal=-1, limit=limit)
    assert (len(trace.distances), trace.ending, trace.complete) == (limit, "limit", False)
    assert trace.path is None
    assert set(trace[-1].neighbours) <= set(trace.distances)


def test_an_endless_graph_stops_by_default():
    assert repr(ml.bfs_graph(count, 0)).endswith("stopped at the limit of 100,000 nodes>")


def test_a_graph_of_exactly_the_limit_is_complete():
    assert ml.bfs_graph(LINKS, "home", limit=5).complete
    assert not ml.bfs_graph(LINKS, "home", limit=4).complete


def test_results_in_words():
    assert ml.bfs_graph(LINKS, "home").result() == "5 nodes reached"
    assert ml.bfs_graph(LINKS, "home", "cart").result() == "2 moves"
    assert ml.bfs_graph(LINKS, "home", "lost").result() == "no route"
    assert ml.bfs_graph(LINKS, "home", max_depth=1).result().endswith("within the depth limit")


def test_an_error_in_the_function_is_not_hidden():
    with pytest.raises(TypeError, match="unsupported operand"):
        ml.bfs_graph(lambda node: (node - "one" for _ in "a"), 1)


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        (([("a", "b")], "a"), {}, TypeError, "list of edges"),
        (("ab", "a"), {}, TypeError, "not as a str"),
        ((LINKS, "Home"), {}, ValueError, "'Home' is not in the graph"),
        ((nx.path_graph(3), 7), {}, ValueError, "7 is not in the graph"),
        ((LINKS, "home"), {"limit": 0}, ValueError, "limit must be"),
        ((LINKS, "home"), {"limit": None}, ValueError, "limit must be"),
        ((LINKS, "home"), {"max_depth": -1}, ValueError, "max_depth"),
        ((LINKS, "home"), {"max_depth": 1.5}, ValueError, "max_depth"),
        ((lambda node: None, 1), {}, TypeError, "neighbours of 1 .* None"),
        ((endless, [0, 0]), {}, TypeError, r"\[0, 0\] cannot be a node.*tuple"),
        ((lambda node: [[0, 1]], (0, 0)), {}, TypeError, r"\[0, 1\] cannot be a node.*tuple"),
        ((lambda node: [], (0, 0), [0, 1]), {}, TypeError, r"\[0, 1\] cannot be a node.*tuple"),
    ],
)
def test_bad_arguments(arguments, options, error, message):
    with pytest.raises(error, match=message):
        ml.bfs_graph(*arguments, **options)


def test_at_the_limit_a_new_neighbour_finds_no_room():
    trace = ml.bfs_graph(lambda n: [n + 1, 2 * n], 1, goal=0, limit=1000)
    assert (trace[-1].cell, trace[-1].fate, trace.no_room_for) == (492, "full", 493)


@pytest.mark.parametrize("seed", range(5))
def test_a_list_of_adjacency_lists(seed):
    graph = nx.gnm_random_graph(12, 14, seed=seed)
    lists = [list(graph[node]) for node in range(12)]
    assert ml.bfs_graph(lists, 0).distances == nx.single_source_shortest_path_length(graph, 0)


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ([(0, 1), (1, 2), (2, 0)], "list of edges"),
        ([[0, 1], [1, 2]], "run from 0 to 1"),
        ([[1], [-1]], "run from 0 to 1"),
        ([[0, 1, 0], [1, 0, 1], [0, 1, 0]], "table of 0 and 1"),
        ([1, 0], "Item 0"),
    ],
)
def test_a_list_that_holds_no_adjacency_lists(graph, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        ml.bfs_graph(graph, 0)


@pytest.mark.parametrize(
    ("graph", "start", "goal"),
    [
        ({"home": "shop", "shop": "park"}, "home", "park"),
        ({"home": "shop"}, "home", None),
        ({"a": "park"}, "a", "park"),
        ({(0, 0): (0, 1), (0, 1): (1, 1)}, (0, 0), (1, 1)),
        (lambda place: "shop", "home", "park"),
    ],
)
def test_one_neighbour_without_its_brackets_is_refused(graph, start, goal):
    with pytest.raises(TypeError, match=r"For one neighbour, write \["):
        ml.bfs_graph(graph, start, goal)
