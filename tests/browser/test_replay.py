"""The replay, on a page with no kernel. What it shows is held against Python at every step."""

import random
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import mazelab as ml
from mazelab.core.grid_trace import GridTrace
from mazelab.views.listings import listing_of
from mazelab.views.program import program_of
from tests.browser import programs
from tools.browser import click_cell, point_of

ARTICLE = ml.example("article")
PHONE = {"width": 390, "height": 720}
# For each replay on the page and each of its steps, all that can be read there.
READ_EVERY_STEP = """() => [...document.querySelectorAll("[data-mazelab]")].map((root) => {
  const all = (selector, read = (el) => el.textContent) =>
    [...root.querySelectorAll(selector)].map(read);
  const [slider, board] = ["[type=range]", ".ml-board"].map((it) => root.querySelector(it));
  root.hidden = true; // Reading needs no layout, which is most of the cost.
  let numbers;
  const pen = board?.getContext("2d");
  if (pen) pen.fillText = (text, x, y) => {
    const { cell, top, left } = board.dataset;
    const [row, col] = [(y - 1) / cell - 0.5, x / cell - 0.5];
    if (row % 1 || col % 1 || pen.font.startsWith("bold")) return;
    numbers[`(${row + Number(top)}, ${col + Number(left)})`] = text;
  };
  const go = (step) => {
    numbers = {};
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
  };
  go(slider.max);
  return Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
    go(step);
    return {
      numbers,
      sentence: all(".ml-sentence")[0],
      taken: all(".ml-gone .ml-name"),
      waiting: all(".ml-line .ml-name, .ml-gap"),
      verdicts: all("[data-verdict]", (el) => el.dataset.verdict),
      ran: all(".ml-code-line", (el, i) => el.matches(".ml-ran") ? [i] : []).flat(),
      printed: all(".ml-printed").join(""),
      nodes: all(".ml-node", (el) => el.style.display ? [] : [el.firstChild.textContent]).flat(),
    };
  });
})"""


def random_traces(seed):
    dice = random.Random(seed)
    shape = dice.randint(2, 5), dice.randint(3, 5)
    walls = ml.generate(*shape, "scatter", seed, solvable=seed % 3 > 0).walls
    maze = ml.Maze(walls, costs=[[dice.choice([1, 1, 4]) for _ in row] for row in walls])
    order = "".join(dice.sample("ULDR", 4))
    yield from (search(maze, order) for search in (ml.bfs, ml.dfs, ml.dijkstra, ml.astar))
    yield ml.bfs(maze, order, enqueue_walls=True)
    yield ml.astar(maze, order, heuristic=lambda cell, goal: hash(cell) % 23 / 2)
    graph = {node: dice.choices(range(12), k=3) for node in range(12)}
    yield ml.bfs_graph(graph, 0, 11)
    yield ml.bfs_graph(graph, 0, max_depth=2, limit=dice.choice([4, 99]))
    faulty = ["marks_late_and_strays", "never_adds_one", "never_pops", "clears", "recursive"]
    faulty.append("numbers_again")
    yield from (ml.watch(getattr(programs, name), maze) for name in faulty)
    yield ml.watch(programs.islands, ["".join(dice.choices("x~", k=5)) + "x" for _ in range(4)])
    yield ml.watch(programs.knights, [[0] * 4 for _ in range(4)], [(0, 0), (3, dice.randrange(4))])
    roads = {a: [(b, dice.randint(1, 9)) for b in dice.sample("abcde", 2)] for a in "abcde"}
    yield ml.watch(programs.cheapest, roads, ["a", "b"])


def numbers_after(trace, step):
    """What each cell should say: the numbers that the search held, or else the grid's values."""
    program = program_of(trace)
    if program and not any(program.held):
        rows = enumerate(program.values or [])
        return {str((r, c)): value for r, row in rows for c, value in enumerate(row)}
    distances = trace.distances_after(step - 1)
    cells = map(tuple, np.argwhere(distances >= 0).tolist())
    return {str(cell): str(distances[cell]) for cell in cells}


def unshortened(chips, queue):
    """The chips, with what "3 more" stands for taken from the true queue."""
    for at, chip in enumerate(chips):
        if hidden := re.fullmatch(r"(\d+) more", chip):
            return chips[:at] + queue[at : at + int(hidden[1])] + chips[at + 1 :]
    return chips


@pytest.mark.parametrize("seed", range(3))
def test_every_step_agrees_with_python(show, seed):
    traces = [trace for trace in random_traces(seed) if len(trace)]
    assert {trace.kind for trace in traces} >= {"queue", "stack", "priority", "calls"}
    page = show(*(ml.replay(trace, code=True) for trace in traces))
    for trace, steps in zip(traces, page.evaluate(READ_EVERY_STEP), strict=True):
        program = program_of(trace) or listing_of(trace)
        assert len(steps) == len(trace) + 1
        for step, shown in enumerate(steps):
            last = trace[step - 1 : step] if step else []
            queue = [str(cell) for cell in trace.cells(trace.waiting(step - 1))]
            pushed = trace.cells(np.arange(trace.pushed_by(step - 1)))
            on_grid, sentence = isinstance(trace, GridTrace), shown.pop("sentence")
            assert shown | {"waiting": unshortened(shown["waiting"], queue)} == {
                "numbers": numbers_after(trace, step) if on_grid else {},
                "taken": [str(each.cell) for each in last],
                "waiting": queue,
                "verdicts": [verdict for each in last for verdict in each.neighbours.values()],
                "ran": sorted(program.ran[step]),
                "printed": program.printed[step] if program.printed else "",
                "nodes": [] if on_grid else [str(node) for node in pushed],
            }, (trace, step)
            assert not re.search("undefined|null|NaN", sentence)
            for each in last:
                assert all(str(cell) in sentence for cell in [each.cell, *each.enqueued[:3]])


def test_where_walls_join_a_wall_met_again_was_seen_already(show):
    page = show(ml.replay(ml.bfs(ARTICLE, enqueue_walls=True), step=5))
    expect(page.locator(".ml-verdicts")).to_contain_text("(0, 1): seen already")
    expect(page.locator(".ml-verdicts")).to_contain_text("(2, 1): seen already")


def test_each_sentence_says_what_happened(show):
    plaza, field = ml.Maze([[0] * 3] * 3), ml.Maze([[0, 0]])
    full = ml.bfs_graph(lambda n: [n + 1, 2 * n], 1, goal=0, limit=1000)
    said = [
        (full, len(full), "Took 492 from the front; 493 is new, but there is no room for it."),
        (ml.dfs(plaza), 1, "go on top, after 1 move."),
        (ml.watch(programs.never_pops, plaza), 1, "Looked at (0, 0), and left it waiting; "),
        (ml.watch(programs.numbers_again, plaza), 2, "(0, 0) gets another number."),
        (ml.watch(programs.clears, plaza), 2, "(0, 1) is thrown away."),
        (ml.watch(programs.never_adds_one, plaza), 1, "join the back, with the number 0."),
        (ml.watch(programs.clears, plaza), 1, "(1, 0) and (0, 1) join the back."),
        (ml.watch(programs.islands, ["x~x", "x~~"]), 2, "(0, 2) joins as a new start."),
        (ml.watch(programs.knights, plaza.grid, [(0, 0), (1, 1)]), 0, "holds (0, 0) and (1, 1)."),
        (ml.watch(programs.recursive, field), 1, "The call for (0, 0) makes a call for (0, 1)."),
        (ml.watch(programs.recursive, field), 2, "ends."),
        (ml.watch(programs.cheapest, {"a": [("b", 2.5)], "b": []}, ["a"]), 2, "whose key is 2.5"),
    ]
    page = show(*(ml.replay(trace, step=step) for trace, step, _ in said))
    expect(page.locator(".ml-sentence")).to_contain_text([sentence for _, _, sentence in said])


def test_a_crash_is_shown_on_its_line_and_no_steps_give_a_sentence_alone(show):
    crashed = ml.watch(programs.falls_off, ml.generate(3, 2, kind="open"))
    page = show(ml.replay(crashed, step=len(crashed)))
    expect(page.locator(".ml-failed")).to_contain_text("if grid[row + 1][col] == 0:")
    expect(page.locator(".ml-sentence")).to_contain_text("IndexError")
    page = show(ml.replay(ml.watch(programs.not_started, ARTICLE)))
    expect(page.locator(".ml-sentence")).to_contain_text("not started yet")
    expect(page.locator("button, input, canvas")).to_have_count(0)


def test_pointing_lights_both_ways_and_clicking_jumps(show):
    page = show(ml.replay(ml.bfs(ARTICLE), step=2))
    board = page.locator(".ml-board")
    page.locator(".ml-line .ml-chip").first.hover()
    expect(board).to_have_attribute("data-lit", "2,0")
    board.hover(position=point_of(board, (1, 1)))
    expect(page.locator(".ml-chip.ml-lit .ml-name")).to_have_text("(1, 1)")
    click_cell(board, (4, 3))
    expect(page.locator(".ml-replay")).to_have_attribute("data-step", "14")
    expect(page.get_by_role("status")).to_have_text(
        "Took (4, 3) from the front; (4, 2) and (5, 3) join the back, at distance 12."
    )


def test_a_cell_that_never_has_its_turn_leads_to_where_it_joined(show):
    page = show(ml.replay(ml.bfs(ml.parse("G.S..."), order="LRUD"), step=4))
    click_cell(page.locator(".ml-board"), (0, 4))
    expect(page.get_by_role("status")).to_have_text(re.compile(r"Took \(0, 3\).*\(0, 4\) joins"))


def test_the_canvas_gains_the_path_at_the_last_step(show):
    page = show(ml.replay(ml.bfs(ARTICLE), step=17))
    board = page.locator(".ml-board")
    at = point_of(board, (0, 3))
    read = "(el, {x, y}) => [...el.getContext('2d').getImageData(x + 16, y, 1, 1).data]"
    red, green, *_ = board.evaluate(read, at)
    assert red < green
    page.get_by_label("Forward one dequeue").click()
    red, green, *_ = board.evaluate(read, at)
    assert red > green


def test_a_big_board_follows_the_current_cell_and_says_that_it_is_a_part(show):
    trace = ml.bfs(ml.generate(40, 60, "scatter"))
    page = show(ml.replay(trace))
    board, note = page.locator(".ml-board"), page.locator(".ml-part")
    for step in 700, 20, len(trace):
        page.get_by_label("Dequeues", exact=True).fill(str(step))
        found = re.search(
            r"Part of 40×60: rows (\d+)–(\d+), columns (\d+)–(\d+)", note.inner_text()
        )
        top, bottom, left, right = map(int, found.groups())
        row, col = trace[step - 1].cell
        assert top <= row <= bottom and left <= col <= right
        assert float(board.get_attribute("data-cell")) >= 18
    click_cell(board, trace[-3].cell)
    expect(page.locator(".ml-replay")).to_have_attribute("data-step", str(len(trace) - 2))
    page.get_by_role("button", name="Zoom out").click()
    expect(board).to_have_attribute("data-cols", "60")
    expect(note.locator(".ml-caption")).to_have_text("No room for numbers.")


def test_a_link_back_to_a_parent_keeps_clear_of_the_branch(show):
    page = show(ml.replay(ml.bfs_graph({"a": ["b"], "b": ["a"]}, "a"), step=2))
    middle = "el => el.getPointAtLength(el.getTotalLength() / 2).y"
    link, branch = (
        page.locator(each).evaluate(middle) for each in (".ml-back", "svg > .ml-edge[d]")
    )
    assert abs(link - branch) > 8


def test_the_score_counts_up_and_gives_nothing_away(show):
    traces = [search(ml.example("mud")) for search in (ml.bfs, ml.astar)]
    page = show(ml.compare(*traces))
    expect(page.locator("dd")).to_have_text(["0", "1", "–", "–"] * 2)
    slow, quick = traces
    step = len(quick) + 1
    page.get_by_label("Dequeues", exact=True).fill(str(step))
    so_far = [step, max(len(each.queue) for each in slow[:step]), "–", "–"]
    final = [len(quick), quick.largest_queue, quick.moves, quick.cost]
    expect(page.locator("dd")).to_have_text([str(figure) for figure in so_far + final])
    expect(page.locator(".ml-sentence").last).to_contain_text("it is the goal")
    expect(page.locator(".ml-sentence").first).not_to_contain_text("it is the goal")


def test_compared_searches_have_their_own_names(show):
    page = show(ml.compare(ml.bfs(ARTICLE), ml.watch(programs.clears, ARTICLE), ml.bfs(ARTICLE)))
    expect(page.locator(".ml-score strong")).to_have_text(["BFS (1)", "clears", "BFS (3)"])


CUP, PLAZA = ml.example("cup"), ml.example("plaza")
# For 20 steps from first to last: where each part lies, and each marked line.
BOXES = """() => {
  const slider = document.querySelector("[type=range]");
  const edges = (selector) => [...document.querySelectorAll(selector)].map((el) => {
    const { top, bottom, right } = el.getBoundingClientRect();
    return { top, bottom, right };
  });
  return Array.from({ length: 20 }, (_, i) => {
    slider.value = Math.round((i * slider.max) / 19);
    slider.dispatchEvent(new Event("input"));
    return [edges(".ml-board, .ml-tree, .ml-line, .ml-sentence, .ml-listing"), edges(".ml-ran")];
  });
}"""


@pytest.mark.parametrize(
    "make",
    [
        lambda: ml.compare(ml.bfs(PLAZA), ml.dfs(PLAZA)),
        lambda: ml.compare(*(search(CUP) for search in (ml.bfs, ml.dfs, ml.dijkstra, ml.astar))),
        lambda: ml.replay(ml.bfs(PLAZA), code=True),
        lambda: ml.replay(ml.astar(CUP), code=True),
        lambda: ml.replay(ml.bfs_graph(lambda n: [n + 1, 2 * n], 1, goal=23), code=True),
    ],
    ids=["two", "four", "code", "long code", "tree"],
)
def test_on_a_phone_all_that_a_step_changes_is_in_view_and_nothing_jumps(show, offline, make):
    offline.set_viewport_size(PHONE)
    steps = show(make()).evaluate(BOXES)
    parts = steps[0][0]
    assert all(p["bottom"] <= PHONE["height"] and p["right"] <= PHONE["width"] for p in parts)
    for now, marked in steps:
        assert now == parts
        listing = parts[-1]
        assert all(listing["top"] - 1 <= m["top"] < listing["bottom"] - 12 for m in marked)


def test_play_reaches_the_last_step_in_long_strides_and_stop_stops_it(show):
    page = show(ml.replay(ml.bfs(ml.generate(41, 43, kind="open")), step=1650))
    page.get_by_label("Speed").select_option("1")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Stop").click()
    stopped = page.locator(".ml-replay").get_attribute("data-step")
    page.wait_for_timeout(1200)
    expect(page.locator(".ml-replay")).to_have_attribute("data-step", stopped)
    page.get_by_label("Speed").select_option("500")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".ml-replay")).to_have_attribute("data-step", str(41 * 43))
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_an_exported_page_plays_offline_on_a_phone_and_names_stay_text(offline, tmp_path):
    name = "</script><img src=x onerror=alert(1)><!--"
    ml.export(ml.bfs_graph({name: ["b"], "b": ["c"]}, name, "c"), tmp_path / "a.html")
    offline.set_viewport_size({"width": 360, "height": 700})
    offline.goto((tmp_path / "a.html").as_uri())
    expect(offline.locator(".ml-line .ml-name")).to_have_text([name])
    offline.get_by_role("button", name="Play").tap()
    expect(offline.get_by_role("status")).to_contain_text("The path takes 2 moves")
    assert offline.locator("img").count() == 0
    assert offline.evaluate("document.documentElement.scrollWidth") <= 360
