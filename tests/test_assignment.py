"""examples/nbgrader, taken through real nbgrader; and the manual's test, through real pytest."""

import html
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections import deque
from itertools import permutations

import nbformat
import pytest

import mazelab as ml
from tests.support import ROOT

pytestmark = pytest.mark.xdist_group("nbgrader")

EXAMPLE = ROOT / "examples/nbgrader"
MANUAL = (ROOT / "docs/teaching.md").read_text("utf-8")
HOMEWORK = "mazes/homework.ipynb"
RIGHT = """
def far_from(grid, start):
    far, todo = {start: 0}, deque([start])
    while todo:
        here = todo.popleft()
        for down, across in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
            y, x = here[0] + down, here[1] + across
            if y in range(len(grid)) and x in range(len(grid[0])) and not grid[y][x]:
                if (y, x) not in far:
                    far[y, x] = far[here] + 1
                    todo.append((y, x))
    return far

def my_bfs(grid, start, goal):
    return far_from(grid, start).get(goal)

def within(grid, start, moves):
    return len([steps for steps in far_from(grid, start).values() if steps <= moves])
"""
STUDENTS = {
    "right": RIGHT,
    "edge": RIGHT.replace(".get(goal)", ".get(goal, 0)"),
    "endless": RIGHT.replace("todo.popleft()", "todo[0]"),
}
# nbgrader takes seconds to load, so one process runs each command that it is sent.
NBGRADER = """
import sys
from contextlib import suppress
from jupyter_core.application import NoStart
from nbgrader.apps import NbGraderApp
for line in sys.stdin:
    app = NbGraderApp.instance()
    app.initialize(line.split())
    with suppress(NoStart):  # Raised once a subcommand has run.
        app.start()
    app.reset()
    print("done")
"""
MARKS = {"route": 5, "no-route": 2, "start-is-goal": 1, "effort": 2, "open-floor": 2, "walls": 3}


def search(code):
    exec(code, names := {"deque": deque})
    return names["my_bfs"]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The example's folder, after the manual's commands."""
    scratch = tmp_path_factory.mktemp("teacher")
    folder = shutil.copytree(EXAMPLE, scratch / "course")
    env = os.environ | {name: str(scratch) for name in ("JUPYTER_CONFIG_DIR", "IPYTHONDIR")}
    env["PATH"] = sysconfig.get_path("scripts") + os.pathsep + env["PATH"]  # It runs `alembic`.
    commands = re.findall(r"^nbgrader (\w+ \w+)", MANUAL, re.MULTILINE)
    assert len(commands) == 3
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    run = [sys.executable, "-uc", NBGRADER]
    with subprocess.Popen(run, cwd=folder, env=env, text=True, **pipes) as nbgrader:
        for command in commands:
            print(command, file=nbgrader.stdin, flush=True)
            assert nbgrader.stdout.readline() == "done\n"
            if command == commands[0]:
                submit(folder)
    return folder


def submit(folder):
    for student, code in STUDENTS.items():
        notebook = nbformat.read(folder / "release" / HOMEWORK, 4)
        first, second = (cell for cell in notebook.cells if "NotImplementedError" in cell.source)
        first.source, second.source = re.split("(?=def within)", code)
        (folder / "submitted" / student / "mazes").mkdir(parents=True)
        nbformat.write(notebook, folder / "submitted" / student / HOMEWORK)


def feedback(folder, student):
    page = (folder / "feedback" / student / "mazes/homework.html").read_text("utf-8")
    return html.unescape(re.sub("<[^>]*>", "", page))


@pytest.mark.parametrize(
    ("student", "lost"), [("right", []), ("edge", ["no-route"]), ("endless", MARKS)]
)
def test_the_marks(marked, student, lost):
    scores = re.findall(r"Grade cell: (\S+)\s+Score: (\S+)", feedback(marked, student))
    given = {name: float(score) for name, score in scores}
    assert given == MARKS | dict.fromkeys(lost, 0)


def holds_the_whole_report(text, seed):
    """All but the number of the student's line, which depends on where the code was put."""
    lines = str(ml.check(search(STUDENTS["edge"]), seed=int(seed))).splitlines()
    return len(lines) > 5 and all(line in text for line in lines if "Line:" not in line)


def test_the_whole_report_is_in_the_feedback(marked):
    seed = re.search(r"SEED = (\d+)", (EXAMPLE / "marking.py").read_text())[1]
    assert holds_the_whole_report(feedback(marked, "edge"), seed)
    assert "AssertionError" not in feedback(marked, "right")
    assert len(re.findall("AssertionError: ✗.*had to be stopped", feedback(marked, "endless"))) == 6


def test_neither_a_solution_nor_the_seed_reaches_a_student(marked):
    private = (EXAMPLE / "marking.py").read_text() + (EXAMPLE / "source" / HOMEWORK).read_text()
    secrets = [re.search(r"SEED = (\d+)", private)[1], "is_floor", "on_grid"]
    assert all(secret in private for secret in secrets)
    released = [path for path in (marked / "release").rglob("*") if path.is_file()]
    assert released == [marked / "release" / HOMEWORK]
    for text in released[0].read_text("utf-8"), *(feedback(marked, name) for name in STUDENTS):
        assert not any(secret in text for secret in secrets)


def test_the_teachers_own_answers_pass(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    names = {}
    for cell in nbformat.read(EXAMPLE / "source" / HOMEWORK, 4).cells:
        if cell.cell_type == "code" and "ml.check(my_bfs)" not in cell.source:
            exec(cell.source, names)
    assert names["report"].passed


def test_the_manuals_test_carries_the_whole_report_under_pytest(tmp_path):
    (test,) = re.findall(r"```python\n(.*?)```", MANUAL.partition("## Marking")[2], re.S)[:1]
    (tmp_path / "homework.py").write_text(f"from collections import deque\n{STUDENTS['edge']}")
    (tmp_path / "test_homework.py").write_text(test)
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run = [sys.executable, "-X", "utf8", "-m", "pytest"]
    done = subprocess.run(run, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert holds_the_whole_report(done.stdout, re.search(r"seed=(\d+)", test)[1])


def test_the_manual_names_the_mazes_that_catch_a_stack():
    stack = search(RIGHT.replace("popleft", "pop"))

    def caught(kind):
        mazes = (ml.generate(15, 21, kind, seed) for seed in range(40))
        return sum(stack(m.grid, m.start, m.goal) != ml.bfs(m).moves for m in mazes)

    assert caught("corridors") == 0
    assert min(caught("rooms"), caught("scatter")) > 20
    maze = eval(re.search(r"`(ml.generate\(15.*?)`", MANUAL)[1])
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    for order in permutations(steps):
        stack = search(RIGHT.replace("popleft", "pop").replace(str(steps), str(order)))
        assert stack(maze.grid, maze.start, maze.goal) > ml.bfs(maze).moves
