"""Each thing that a learner does, done in JupyterLite. The tests share one kernel."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import mazelab as ml
from tests.site.lite import open_lesson, run
from tools.browser import PATIENCE, click_cell
from tools.lessons import LESSONS, ROOT
from tools.site.visit import TAB, wait_for

pytestmark = pytest.mark.xdist_group("features")

SEARCH = """
from collections import deque

def search(grid, start, goal):
    queue, far = deque([start]), {start: 0}
    while queue:
        row, col = cell = queue.popleft()
        if cell == goal:
            return far[cell]
        for r, c in [(row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)]:
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0:
                if (r, c) not in far:
                    far[r, c] = far[cell] + 1
                    queue.append((r, c))
"""


@pytest.fixture(scope="module")
def lite(browser, server):
    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        open_lesson(page, server, LESSONS[0].name)
        run(page, f"import mazelab as ml\narticle = ml.example('article')\n{SEARCH}")
        yield page


def forward(view, presses):
    for _ in range(presses):
        view.get_by_label("Forward one dequeue").click()


def waiting(view):
    return view.locator(".ml-line .ml-name")


def comes_to_say(page, source, text):
    """A widget's messages may reach the kernel after a cell has run, so ask more than once."""
    for _ in range(40):
        output = run(page, source)
        page.wait_for_timeout(250)
        if text in output.text_content():
            return True
    return False


def download(page, name):
    row = page.locator(".jp-DirListing-item", has_text=name)
    page.get_by_title("Refresh the file browser.").first.click()
    row.click(button="right")
    with page.expect_download() as started:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    return started.value.path().read_bytes()


@pytest.mark.parametrize("shown", ["article", "ml.bfs(article)", "ml.picture(article)"])
def test_a_still_is_drawn_on_a_canvas(lite, shown):
    canvas = run(lite, shown).locator("canvas").first
    expect(canvas).to_be_visible()
    inked = "c => new Set(c.getContext('2d').getImageData(0, 0, c.width, c.height).data).size > 9"
    lite.wait_for_function(inked, arg=canvas.element_handle())


def test_a_replay_steps_and_tells_python(lite):
    view = run(lite, "replay = ml.replay(ml.bfs(article))\nreplay")
    forward(view, 2)
    expect(waiting(view)).to_have_text(["(2, 0)", "(1, 1)"])
    assert comes_to_say(lite, "print('at', replay.step)", "at 2")


def test_a_comparison_steps_both_searches(lite):
    view = run(lite, "room = ml.parse('S..\\n...\\n..G')\nml.compare(ml.bfs(room), ml.dfs(room))")
    forward(view, 2)
    room = ml.parse("S..\n...\n..G")
    lines = [search(room)[1].queue for search in (ml.bfs, ml.dfs)]
    expect(waiting(view)).to_have_count(sum(map(len, lines)))
    assert sorted(waiting(view).all_text_contents()) == sorted(map(str, [*lines[0], *lines[1]]))


def test_a_click_exercise_is_finished(lite):
    view = run(lite, "task = ml.be_the_queue(ml.bfs(article), dequeues=1)\ntask")
    for cell in [(0, 0), (1, 0)]:
        click_cell(view.locator(".ml-board"), cell)
    view.get_by_role("button", name="No more join").click()
    expect(view.locator(".ml-task")).to_contain_text("with 0 slips")
    assert comes_to_say(lite, "print('done:', task.done)", "done: True")


def test_the_editor_keeps_its_drawing_in_its_file(lite):
    editor = "ml.editor(ml.parse('S..\\n..G'), file='drawn.txt')"
    view = run(lite, editor)
    for cell in [(0, 1), (0, 2)]:
        click_cell(view.locator(".ml-board"), cell)
    assert comes_to_say(lite, f"print({editor}.maze.grid)", "[[0, 1, 1], [0, 0, 0]]")
    assert ml.parse(download(lite, "drawn.txt").decode()) == ml.parse("S##\n..G")


def test_watch_replays_the_learners_own_code(lite):
    view = run(lite, "ml.replay(ml.watch(search, article))")
    forward(view, 2)
    expect(waiting(view)).to_have_text(["(2, 0)", "(1, 1)"])
    expect(view).to_contain_text("row, col = cell = queue.popleft()")


def test_check_passes_a_right_search(lite):
    expect(run(lite, "print(ml.check(search))")).to_contain_text("✓")


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "line = [start]\n    while line: line += line",
        "import queue; queue.Queue().get()",
        "return endless(grid, start, goal)",
    ],
)
def test_check_stops_a_search_that_would_never_end(lite, body):
    output = run(lite, f"def endless(grid, start, goal):\n    {body}\nprint(ml.check(endless))")
    expect(output).to_contain_text("✗")
    expect(output).not_to_contain_text("Traceback")
    expect(run(lite, "print(ml.bfs(article).moves)")).to_have_text("13")


def test_every_example_is_there_by_name_and_as_a_file(lite):
    files = sorted((ROOT / "mazes").iterdir())
    source = f"""
for name in {[path.name for path in files]}:
    maze = ml.example(name.rpartition(".")[0])
    assert maze == ml.load(f"../mazes/{{name}}")
    print(maze.shape, end=";")
"""
    expect(run(lite, source)).to_have_text("".join(f"{ml.load(path).shape};" for path in files))


def test_an_uploaded_maze_is_loaded(lite):
    maze = {"name": "mine.txt", "mimeType": "text/plain", "buffer": b"S#.\r\n..G\r\n"}
    with lite.expect_file_chooser() as chooser:
        lite.get_by_title("Upload Files").first.click()
    chooser.value.set_files(maze)
    expect(lite.locator(".jp-DirListing-item", has_text="mine.txt")).to_be_visible()
    expect(run(lite, "ml.load('mine.txt').grid")).to_contain_text("[[0, 1, 0], [0, 0, 0]]")


def test_the_crawlers_site_can_be_read(lite):
    source = """
from pathlib import Path
print(sorted((str(p), len(p.read_text("utf-8"))) for p in Path("site").rglob("*.html")))
"""
    pages = (ROOT / "notebooks" / "site").rglob("*.html")
    sizes = [
        (p.relative_to(ROOT / "notebooks").as_posix(), len(p.read_text("utf-8"))) for p in pages
    ]
    expect(run(lite, source)).to_have_text(str(sorted(sizes)))


def test_an_exported_replay_is_downloaded_and_works(lite, browser, tmp_path):
    run(lite, "ml.export(ml.bfs(article), 'replay.html')")
    (tmp_path / "replay.html").write_bytes(download(lite, "replay.html"))
    with browser.new_page() as page:
        page.goto((tmp_path / "replay.html").as_uri())
        forward(page, 2)
        expect(waiting(page)).to_have_text(["(2, 0)", "(1, 1)"])


@pytest.mark.parametrize(
    "source",
    [
        "ml.export(ml.bfs(article), 'a.png')",
        "ml.export(ml.bfs(article), 'a.gif')",
        "ml.load('maze.png')",
    ],
)
def test_what_needs_matplotlib_or_pillow_says_so_in_one_line(lite, source):
    png = io.BytesIO()
    Image.new("1", (3, 3), "white").save(png, "PNG")
    run(lite, f"with open('maze.png', 'wb') as file: file.write({png.getvalue()!r})")
    output = run(lite, source)
    expect(output).to_contain_text("installed course")
    *above, message = output.inner_text().strip().splitlines()
    assert "installed course" in message
    assert above == [f"----> 1 {source}"]  # The learner's own line, and no traceback.


def test_tab_completes_and_a_mistake_shows_its_line(lite):
    ask = f"""{TAB}.sessionContext.session.kernel
        .requestComplete({{ code: "article.sha", cursor_pos: 11 }})
        .then((reply) => {{ window.matches = reply.content.matches; }})"""
    lite.evaluate(f"() => {{ {ask}; }}")
    wait_for(lite, "window.matches")
    assert lite.evaluate("window.matches") == ["shape"]
    output = run(lite, "import random\nrandom.choice([])")
    expect(output).to_contain_text("----> 2 random.choice([])")
    expect(output).to_contain_text("IndexError: Cannot choose from an empty sequence")
