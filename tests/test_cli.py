import io
import os
import subprocess
import sys

import pytest

from mazelab import cli
from tests.support import ROOT

ARTICLE = ROOT / "mazes" / "article.in"
ROWS = [(0, 0, 4, 5, 6), (1, 2, 3, 0, 7), (2, 0, 4, 0, 8), (0, 0, 0, 10, 9), (0, 0, 12, 11, 0)]
TABLE = "".join("".join(f"{n:3} " for n in row) + "\n" for row in [*ROWS, (0, 0, 13, 12, 13)])


@pytest.fixture
def mazelab(monkeypatch, capsys, tmp_path):
    """Run a command in this process. tests/released runs each as a program."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(
            sys, "stdin", stdin if stdin is None else io.TextIOWrapper(io.BytesIO(stdin))
        )
        try:
            status = cli.main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_solve_prints_the_articles_table(mazelab):
    assert mazelab("solve", ARTICLE) == (0, TABLE, "13 moves\n")


def test_solve_reads_standard_input_as_windows_saves_it(mazelab):
    text = b"\xef\xbb\xbf" + ARTICLE.read_bytes().replace(b"\n", b"\r\n")
    assert mazelab("solve", "-", stdin=text) == (0, TABLE, "13 moves\n")


def test_no_route_is_status_1(mazelab):
    assert mazelab("solve", "-", stdin=b"S.#G") == (1, "  0   1   0   0 \n", "no route\n")


def test_flags_settle_what_a_file_cannot(mazelab):
    status, _, message = mazelab("solve", "-", stdin=b"2 3\n110\n010\n")
    assert status == 2 and "--walls 0" in message
    flags = "--walls", "0", "--start", "(0, 0)", "--goal", "1,1"
    assert mazelab("solve", "-", *flags, stdin=b"2 3\n110\n010\n")[::2] == (0, "2 moves\n")


def test_an_assumption_is_said_aloud(mazelab):
    status, _, message = mazelab("solve", "-", stdin=b"#.#\n#.#\n#.#\n")
    assert status == 0 and message.count("(0, 1)") == message.count("(2, 1)") == 1


def test_a_closed_input_is_not_no_route(mazelab):
    status, _, message = mazelab("solve", "-", stdin=None)
    assert status == 2 and "closed" in message


@pytest.mark.parametrize("fault", [MemoryError, RuntimeError])
def test_a_failure_is_not_no_route(mazelab, monkeypatch, fault):
    def fail(maze):
        raise fault

    monkeypatch.setattr("mazelab.core.search.bfs", fail)
    assert mazelab("solve", ARTICLE)[0] == 2


def test_a_reader_that_stops_early_does_not_change_the_status():
    out, into = os.pipe()
    os.close(out)
    command = [sys.executable, "-m", "mazelab", "solve", "-"]
    done = subprocess.run(command, input=b"S#G", stdout=into, stderr=subprocess.PIPE)
    os.close(into)
    assert (done.returncode, done.stderr) == (1, b"no route\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "missing.in"],
        ["solve", ROOT],
        ["solve", "-"],
        ["solve", ARTICLE, "--start", "0,1"],
        ["solve", ARTICLE, "--goal", "far"],
        ["export", ARTICLE, "out.docx"],
        ["export", ARTICLE, "missing/out.html"],
        ["export", ARTICLE, "out.png", "--step", "19"],
        ["lab", ARTICLE],
        ["handout", ARTICLE],
        [],
    ],
)
def test_bad_input_is_status_2_with_no_traceback(mazelab, arguments):
    status, table, message = mazelab(*arguments)
    assert (status, table) == (2, "")
    assert message and "Traceback" not in message


def test_export_writes_a_file_but_never_over_the_maze(mazelab, tmp_path):
    assert mazelab("export", ARTICLE, tmp_path / "a.html")[0] == 0
    assert 'data-mazelab="replay"' in (tmp_path / "a.html").read_text("utf-8")
    (maze := tmp_path / "maze.png").write_text("S.G")
    assert mazelab("export", maze, maze)[0] == 2
    assert maze.read_text() == "S.G"


def test_export_knows_the_maze_by_a_name_that_begins_with_a_tilde(mazelab, tmp_path, monkeypatch):
    """Windows' shells leave the ~ to the program."""
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    (maze := tmp_path / "maze.png").write_text("S.G")
    assert mazelab("export", "~/maze.png", "~/maze.png")[0] == 2
    assert maze.read_text() == "S.G"
    (tmp_path / "a.html").write_text("old")
    assert mazelab("export", "~/maze.png", "a.html")[0] == 0


def test_solving_loads_neither_matplotlib_nor_the_widgets():
    script = f"import sys, mazelab.cli; mazelab.cli.main(['solve', {str(ARTICLE)!r}])"
    script += "; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded
    assert not {"matplotlib", "ipywidgets", "anywidget", "PIL", "jupyterlab"} & set(loaded)
