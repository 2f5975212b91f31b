"""Lines that have nothing to do with the search: input, a hard exit, a missing import."""

import pytest

import mazelab as ml
from tests.tutor.corpus import changed


def report_on(old, new):
    return ml.check(changed("triples", old, new).load())


def test_a_pause_for_input_breaks_no_rule():
    report = report_on("if (r, c) ==", "input()\n        if (r, c) ==")
    assert report.rule is None and "keyboard" in report.hint


def test_an_input_whose_error_is_swallowed_is_named():
    retry = "while True:\n        try:\n            input()\n        except Exception:\n"
    report = report_on("seen = {", f"{retry}            pass\n    seen = {{")
    assert "input() has nobody to ask" in report.notes[-1]


def test_a_hard_exit_is_a_crash_like_any_other():
    report = report_on("return -1", "import os\n    os._exit(1)")
    assert report.got.startswith("SystemExit") and "use return" in report.hint


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return d", "return sys.maxsize", "imports it"),
        ("len(grid), len(grid[0])", "grid.shape[0], 0", "no numpy array"),
        ("start[0]", "start.down", "parts have no names"),
    ],
)
def test_a_habit_from_other_code_gets_its_own_hint(old, new, words):
    assert words in report_on(old, new).hint
