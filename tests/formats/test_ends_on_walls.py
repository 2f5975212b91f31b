import pytest

import mazelab as ml


@pytest.mark.parametrize(
    ("text", "options", "place"),
    [
        ("2 2\n1 0\n0 0", {}, "Line 2, column 1"),
        ("2 2\r\n\r\n0 0\r\n0 1", {}, "Line 4, column 3"),
        ("2 2\n0 1\n0 0", {"start": (0, 1)}, "Line 2, column 3"),
        ("S..\n.#G", {"goal": [1, 1]}, "Line 2, column 2"),
    ],
)
def test_an_end_on_a_wall_is_pointed_at(text, options, place):
    with pytest.raises(ml.MazeError, match=f"{place}: .* on a wall.*=\\(row, column\\)"):
        ml.parse(text, **options)


@pytest.mark.parametrize("start", [(-1, 1), (0, 9), "ab", 3, (0.5, 1), (0, 1, 2), (True, False, 1)])
def test_an_end_that_is_no_cell_of_the_maze_is_refused(start):
    with pytest.raises(ml.MazeError, match=r"outside|not a cell"):
        ml.parse("0 0\n0 1\n", start=start, goal=(0, 1))
