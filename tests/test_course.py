from pathlib import Path

import pytest

from mazelab import course


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    for name in ["notebooks/a.ipynb", "notebooks/site/b.html", "mazes/c.in", "notebooks/.hidden/d"]:
        (tmp_path / "shipped" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "shipped" / name).write_text("first")
    monkeypatch.setattr(course, "SHIPPED", tmp_path / "shipped")
    return tmp_path / "shipped"


def test_an_upgrade_replaces_only_what_the_learner_left_unchanged(shipped, tmp_path):
    mine = tmp_path / "mine"
    assert course.copy_course(mine) == []
    assert not (mine / "notebooks/.hidden").exists()
    (mine / "notebooks/a.ipynb").write_text("my work")
    (mine / "notebooks/site/b.html").unlink()
    for name in ["notebooks/a.ipynb", "mazes/c.in"]:
        (shipped / name).write_text("second")
    for _ in range(2):
        assert course.copy_course(mine) == [Path("notebooks/a.ipynb")]
        assert (mine / "notebooks/a.ipynb").read_text() == "my work"
    assert (mine / "mazes/c.in").read_text() == "second"
    assert (mine / "notebooks/site/b.html").read_text() == "first"


@pytest.mark.parametrize("record", ["", "[1]", "{}"])
def test_with_a_damaged_record_every_differing_file_is_kept(shipped, tmp_path, record):
    mine = tmp_path / "mine"
    course.copy_course(mine)
    (mine / course.RECORD).write_text(record)
    (shipped / "mazes/c.in").write_text("second")
    assert course.copy_course(mine) == [Path("mazes/c.in")]
    assert (mine / "mazes/c.in").read_text() == "first"
