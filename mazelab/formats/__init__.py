"""Reading mazes from text and files."""

from os import PathLike
from pathlib import Path

from mazelab.maze import Cell, Maze


def parse(text: str, start: Cell | None = None, goal: Cell | None = None) -> Maze:
    """Read the article's format: a size line, then rows of 0 and 1."""
    rows = [[int(word) for word in line.split()] for line in text.splitlines() if line.strip()]
    return Maze(rows[1:], start, goal)


def load(path: str | PathLike[str], start: Cell | None = None, goal: Cell | None = None) -> Maze:
    """Read a maze from a file."""
    return parse(Path(path).read_text(encoding="utf-8-sig"), start, goal)
