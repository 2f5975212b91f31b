"""Short ways to state what a text should become."""

import numpy as np
import pytest

import mazelab as ml


def drawn(maze):
    """The maze as rows of # . S G, joined by slashes; written apart from the code under test."""
    rows = [["#" if wall else "." for wall in row] for row in maze.grid]
    for (row, col), mark in (maze.goal, "G"), (maze.start, "S"):
        rows[row][col] = mark
    return "/".join(map("".join, rows))


def read(text, **options):
    return drawn(ml.parse(text, **options))


def notes(text, **options):
    return " ".join(ml.parse(text, **options).notes)


def refusal(text, **options):
    with pytest.raises(ml.MazeError) as caught:
        ml.parse(text, **options)
    return str(caught.value)


def spelt(maze, wall="#", floor=".", start="S", goal="G", between=""):
    cells = np.where(maze.walls, wall, floor).astype(object)
    cells[maze.start], cells[maze.goal] = start, goal
    return "".join(between.join(row) + "\n" for row in cells)
