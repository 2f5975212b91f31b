import errno
import os

import numpy as np
import pytest
from PIL import Image

import mazelab as ml
from mazelab.views.plotting import animation

TRACE = ml.bfs(ml.example("stack-trap"))


@pytest.mark.parametrize(
    ("name", "sign"), [("a.PNG", b"PNG"), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")]
)
def test_a_picture_has_the_format_that_its_name_says(tmp_path, name, sign):
    ml.export(TRACE, tmp_path / name, step=2)
    assert sign in (tmp_path / name).read_bytes()[:400]


def test_a_picture_is_of_the_step_asked_for(tmp_path):
    ml.export(TRACE, tmp_path / "a.svg", step=2)
    assert "after 2 dequeues" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_step_may_be_a_numpy_number(tmp_path):
    ml.export(TRACE, tmp_path / "a.html", step=np.int64(2))
    assert '"step":2' in (tmp_path / "a.html").read_text("utf-8")


def test_a_short_gif_has_a_frame_for_every_step(tmp_path, capsys):
    ml.export(TRACE, tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == len(TRACE) + 1
    assert capsys.readouterr().err == ""


def test_a_long_gif_is_sampled_and_shows_progress(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(animation, "MOST_FRAMES", 4)
    monkeypatch.setattr(animation, "LONG_GIF", 3)
    ml.export(ml.bfs(ml.example("plaza")), tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 4
    assert capsys.readouterr().err.endswith("#] 4/4\n")


def test_a_page_is_small(tmp_path):
    ml.export(ml.bfs(ml.generate(101, 101, kind="scatter")), tmp_path / "a.html")
    assert (tmp_path / "a.html").stat().st_size < 200_000


def test_a_refused_export_leaves_the_old_file(tmp_path):
    (page := tmp_path / "a.html").write_text("old")
    with pytest.raises(ValueError, match="Too big"):
        ml.export(ml.bfs(ml.Maze(np.zeros((1100, 1001)), goal=(0, 1))), page)
    assert page.read_text() == "old"


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (page := tmp_path / "a.html").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        ml.export(TRACE, page)
    assert list(tmp_path.iterdir()) == [page] and page.read_text() == "old"


def test_a_missing_folder_is_refused_before_anything_is_drawn(tmp_path, monkeypatch):
    monkeypatch.delattr("mazelab.views.plotting.figure.draw")
    with pytest.raises(FileNotFoundError, match="There is no folder"):
        ml.export(TRACE, tmp_path / "slides" / "a.gif")


def test_a_comparison_is_pictured_at_its_own_step(tmp_path):
    both = ml.compare(TRACE, ml.dfs(TRACE.maze))
    both.step = 2
    ml.export(both, tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert "BFS: after 2 dequeues" in svg and "DFS: after 2 dequeues" in svg


def test_a_replay_is_pictured_with_its_code_only_if_it_shows_it(tmp_path):
    for code in True, False:
        ml.export(ml.replay(TRACE, step=2, code=code), tmp_path / "a.svg")
        assert ("popleft" in (tmp_path / "a.svg").read_text("utf-8")) == code


def test_an_exercise_is_only_a_page(tmp_path):
    with pytest.raises(ValueError, match=r"ends in \.html"):
        ml.export(ml.predict(TRACE), tmp_path / "a.png")


@pytest.mark.parametrize("suffix", [".png", ".gif", ".svg", ".pdf"])
def test_with_no_matplotlib_only_a_page_is_written(tmp_path, no_matplotlib, suffix):
    trace = ml.bfs(ml.parse("S#.\n..G"))
    with pytest.raises(ImportError, match=f"A {suffix} file needs matplotlib"):
        ml.export(trace, tmp_path / f"a{suffix}")
    ml.export(trace, tmp_path / "a.html")
    assert [file.name for file in tmp_path.iterdir()] == ["a.html"]
    assert (tmp_path / "a.html").read_text("utf-8").count("h1v1h-1z") == 1
