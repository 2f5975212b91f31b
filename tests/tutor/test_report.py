import io
import sys

import pytest
from IPython import display

import mazelab as ml
from mazelab.tutor.check.report import Break, Report

MAZE = ml.Maze([[0, 1], [0, 0]])


@pytest.fixture
def shown(monkeypatch):
    things = []
    monkeypatch.setattr(display, "display", lambda thing, **options: things.append(thing))
    return things


def test_the_learners_text_is_escaped():
    text = "<script>"
    report = Report(False, got=text, expected=1, headline=text, hint=text, call=text, notes=[text])
    assert report._repr_html_().count("&lt;script&gt;") == 5
    assert text not in report._repr_html_()


def test_each_kind_differs_in_words():
    reports = Report(True), Report(False), Report(False, started=False)
    assert [repr(report) for report in reports] == ["✓ Passed.", "✗ Not yet.", "○ Not started yet."]
    assert [bool(report) for report in reports] == [True, False, False]


def test_a_notebook_gets_the_text_and_then_the_replay(shown):
    report = Report(False, maze=MAZE, expected=2, got=None, trace=ml.bfs(MAZE), step=2)
    report._ipython_display_()
    bundle, replay = shown
    assert bundle == {"text/html": report._repr_html_(), "text/plain": repr(report)}
    assert "Got:      None" in bundle["text/plain"]
    assert replay.step == 2


def test_with_no_trace_a_notebook_gets_the_maze(shown):
    Report(False, maze=MAZE)._ipython_display_()
    assert shown[1:] == [MAZE]


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "ascii"])
def test_printing_survives_a_narrow_encoding(encoding, monkeypatch, shown):
    out = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", out)
    failed = Report(False, MAZE, 2, "🙂 路", broken=Break("join", "Here it is."))
    for report in Report(True), failed, Report(False, started=False):
        print(report, [report], file=out, flush=True)
        report._ipython_display_()
    text = out.buffer.getvalue().decode(encoding)
    assert "[ok] Passed." in text and "[x] Not yet." in text and "Here it is." in text
    assert [each["text/plain"][0] for each in shown if isinstance(each, dict)] == ["✓", "✗", "○"]


def test_an_assertion_carries_the_whole_report():
    report = Report(False, MAZE, 2, 3, hint="word " * 200)
    assert str(AssertionError(report)) == repr(report) and str(report).count("word") == 200


def test_a_name_in_backticks_is_set_as_code_and_stays_text():
    html = Report(False, hint="Look at `far[<b>]`.", printed="`as printed`")._repr_html_()
    assert "Look at <code>far[&lt;b&gt;]</code>." in html and "`as printed`" in html
