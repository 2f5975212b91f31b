"""The browser derives each step for itself, so it is held against Python at every one."""

import pytest
from playwright.sync_api import expect

import mazelab as ml
from tools.browser import click_cell, point_of

ARTICLE = ml.example("article")
READ_EVERY_STEP = """() => {
  const slider = document.querySelector("input[type=range]");
  const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
  const names = (scope) => all(`${scope} .ml-name`, (el) => el.textContent);
  return Array.from({ length: slider.max }, (_, k) => {
    slider.value = k + 1;
    slider.dispatchEvent(new Event("input"));
    const verdicts = all("[data-verdict]", (el) => el.dataset.verdict);
    return [names(".ml-gone")[0], names(".ml-line"), verdicts];
  });
}"""


def marks_late_and_wraps(grid, start, goal):
    line, seen = [start], set()
    while line and len(seen) < 6:
        row, col = line.pop(0)
        seen.add((row, col))
        for cell in [(row - 1, col), (row + 1, col), (row, col + 1)]:
            if cell[0] < 3 and cell[1] < 3 and cell not in seen:
                line.append(cell)


@pytest.mark.parametrize(
    "make",
    [
        lambda: ml.bfs(ARTICLE, enqueue_walls=True),
        lambda: ml.bfs(ml.example("plaza"), order="RULD"),
        lambda: ml.bfs(ml.example("no-route")),
        lambda: ml.bfs(ml.Maze([[0]])),
        lambda: ml.dfs(ml.example("cup")),
        lambda: ml.dijkstra(ml.example("mud")),
        lambda: ml.astar(ml.example("cup")),
        lambda: ml.astar(ml.example("cup"), heuristic=lambda cell, goal: hash(cell) % 11),
        lambda: ml.bfs_graph(lambda n: [n + 1, 2 * n, n - 1], 1, max_depth=4),
        lambda: ml.watch(marks_late_and_wraps, ml.example("stack-trap")),
    ],
)
def test_every_step_agrees_with_python(show, make):
    trace = make()
    steps = show(ml.replay(trace, code=True)).evaluate(READ_EVERY_STEP)
    assert steps
    for step, (cell, chips, verdicts) in zip(trace, steps, strict=True):
        queue = [str(each) for each in step.queue]
        if len(queue) > (6 if trace.kind == "stack" else 12):
            queue = queue[:4] + queue[-1:] if trace.kind == "stack" else queue[:7] + queue[-4:]
        assert (cell, chips, verdicts) == (str(step.cell), queue, list(step.neighbours.values()))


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


def test_the_code_marks_what_the_step_ran(show):
    page = show(ml.replay(ml.bfs(ARTICLE), step=3, code=True))  # A dead end.
    expect(page.locator(".ml-ran").last).to_have_text("if beside not in distance:")
    page.get_by_label("Forward one dequeue").click()
    expect(page.locator(".ml-ran").last).to_have_text("queue.append(beside)")


def test_compare_scores_each_search_and_holds_those_that_finish(show):
    traces = [search(ml.example("mud")) for search in (ml.bfs, ml.astar)]
    page = show(ml.compare(*traces))
    figures = [(t.moves, t.cost, len(t), t.largest_queue) for t in traces]
    expect(page.locator("dd")).to_have_text([str(n) for row in figures for n in row])
    page.get_by_label("Dequeues", exact=True).fill(str(len(traces[1]) + 1))
    expect(page.locator(".ml-sentence").last).to_contain_text("it is the goal")
    expect(page.locator(".ml-sentence").first).not_to_contain_text("it is the goal")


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
