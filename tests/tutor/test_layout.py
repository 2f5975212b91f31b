"""How a program is laid out, commented or strewn with prints changes only its line numbers."""

import ast
import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import mazelab as ml
from tests.tutor.corpus import Program
from tests.tutor.test_harmless_oddities import BACKWARDS, FINISHING, FLAGGING, RENAMED
from tests.tutor.test_slips import check_source, source_of

BY_INDEX = source_of("read-index").replace("+ way", "+ way[:150]")  # So an endless walk is quick.
BY_PARENTS = """\
def way_back(came_from, cell):
    return [] if cell is None else [*way_back(came_from, came_from[cell]), cell]
def bfs(grid, start, goal):
    waiting = deque()
    waiting.append(start)
    came_from = {start: None}
    while waiting:
        current = waiting.popleft()
        if current == goal:
            return way_back(came_from, current)
        for near in neighbours(grid, current):
            if near in came_from:
                continue
            came_from[near] = current
            waiting.append(near)
"""


def commented(source):
    note = "# it's not over: return, or break"
    return "".join(f"\n{note}\n{line}  {note}\n" for line in source.splitlines())


def wrapped(source):
    command = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length=24", "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout


def like_c(source):
    source = re.sub(r"(?m)^( *)(if|while) (.*):$", r"\1\2(\3):", source)
    source = re.sub(r"(?m)^( *)return (.+)$", r"\1return(\2)", source)
    return re.sub(r"(?m)(?<=[^:\n])$", ";", source).replace("    ", "\t").replace(", ", ",")


def debugged(source):
    return re.sub(r"(?m)^( +)(?! |el)", r'\1print("Here", len(MOVES))\n\1', source)


def gist(source):
    """The report, with a count of statements in place of each line's number."""
    report = check_source(source)
    nodes = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt))
    firsts = [node.lineno for node in nodes if not ast.unparse(node).startswith("print('Here'")]

    def place(line):
        return str(sum(first <= int(line) for first in firsts))

    sentence = re.sub(r"(?<=line )\d+", lambda line: place(line[0]), report.broken.sentence)
    return report.rule, place(report.line), sentence, report.hint


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (BACKWARDS, "return 0", "0"),
        (RENAMED, "return far", "far"),
        (FLAGGING, "far[goal] if", "far[start] if"),
        (FLAGGING, "== goal", "!= goal"),
        (FINISHING, "if looking else", "if not looking else"),
        (source_of("table"), "continue", "break"),
        (BY_INDEX, "k = back[k]", "pass"),
        (BY_INDEX, "k != -1", "k != -2"),
        (BY_INDEX, "k != -1", "k == -1"),
        (BY_PARENTS, "append(start)", "append([start])"),
        (BY_PARENTS, "== goal", "!= goal"),
        (BY_PARENTS, "near in came_from", "current in came_from"),
        (BY_PARENTS, "neighbours(grid, current)", "neighbours(grid, near)"),
    ],
)
def test_a_slip_is_explained_alike(source, old, new):
    assert old in source
    spoilt = source.replace(old, new)
    plain = gist(spoilt)
    for change in commented, wrapped, like_c, debugged:
        assert change(spoilt) != spoilt
        assert gist(change(spoilt)) == plain, change.__name__


LONG_TEST = BY_PARENTS.replace(
    "if near in came_from:",
    "if (\n                near in came_from\n                or WRONG\n            ):",
)


def test_a_wrapped_statement_is_quoted_whole():
    report = check_source(LONG_TEST.replace("WRONG", "near != start"))
    assert (report.rule, report.line) == ("join", 12)
    assert report.broken.text == "if (\n    near in came_from\n    or near != start\n):"


def test_a_crash_in_a_wrapped_statement_marks_its_very_line():
    report = check_source(LONG_TEST.replace("WRONG", "near[2]"))
    assert (report.line, report.broken.text) == (14, "or near[2]")
    assert "near = (0, 1)" in report.at_the_crash


@pytest.mark.parametrize(
    ("source", "text"),
    [(LONG_TEST.replace("WRONG", "False"), "near in came_from"), (debugged(BY_PARENTS), "print")],
)
def test_the_replay_marks_such_lines_as_run(source, text):
    program = ml.watch(Program("shown", (), (), source).load(), ml.Maze([[0, 0]])).program
    assert any(program.source[at].strip().startswith(text) for at in program.ran[1])


def test_a_crash_in_a_print_shows_its_variables_and_breaks_no_rule():
    report = check_source(
        BY_PARENTS.replace("if near in", "print(near[2])\n            if near in")
    )
    assert report.rule is None
    assert ("line 12" in report.got, report.at_the_crash) == (True, "near = (0, 1)")


@pytest.fixture
def module(tmp_path, monkeypatch):
    text = "from tests.tutor.corpus import PRELUDE\nexec(PRELUDE)\n" + BY_PARENTS
    (tmp_path / "my_search.py").write_text(text.replace("popleft", "pop"))
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("my_search")
    del sys.modules["my_search"]


def add_two_lines(module):
    file = Path(module.__file__)
    file.write_text("# My search.\n\n" + file.read_text())


def test_a_module_that_was_edited_and_reloaded_is_quoted_afresh(module):
    before = ml.check(module.bfs)
    add_two_lines(module)
    after = ml.check(importlib.reload(module).bfs)
    assert (before.line, after.line) == (10, 12)
    assert before.broken.text == after.broken.text == "current = waiting.pop()"


def test_a_file_that_has_moved_on_from_its_module_is_not_quoted(module):
    add_two_lines(module)
    report = ml.check(module.bfs)
    assert (report.rule, report.line, report.broken.text) == ("take", 10, "")
