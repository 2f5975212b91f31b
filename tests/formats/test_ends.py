import re

import pytest

from tests.formats.helpers import notes, read, refusal


@pytest.mark.parametrize(
    ("text", "maze", "note"),
    [
        ("..\n#.", "S./#G", None),
        ("#.#\n#.#\n#.#", "#S#/#.#/#G#", "two gaps"),
        ("###\n...\n###", "###/S.G/###", "two gaps"),
        ("#...#\n#...#\n##.##", "#.S.#/#...#/##G##", "two gaps"),
        ("#.#.#", "#S#G#", "two gaps"),
        ("#\n.\n#\n.\n#", "#/S/#/G/#", "two gaps"),
        ("####\n##.#\n#..#\n####", "####/##S#/#.G#/####", "first and last open"),
        (".S\n..", ".S/.G", "No goal is marked"),
        (".G\n.#", "SG/.#", "No start is marked"),
    ],
)
def test_unmarked_ends(text, maze, note):
    assert read(text) == maze
    assert note in notes(text) if note else not notes(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#.\n..", "start=(row, column)"),
        ("..\n.#", "goal=(row, column)"),
        ("#.#\n#.#\n###", "1 gap, not 2"),
        ("#.#\n..#\n#.#", "3 gaps, not 2"),
        ("#.#\n#S#\n#.#", "no goal is marked"),
        ("..\n.S", "is taken"),
        ("##\n##", "Every cell is a wall"),
        ("S.G\n.a.", "Line 2, column 2: a second start"),
        ("S G\n\n  E", "Line 3, column 3: a second goal"),
        ("S,0,G\nG,0,0", "Line 2, column 1: a second goal"),
    ],
)
def test_doubt_is_refused(text, words):
    assert words in refusal(text)


def test_options_win():
    assert read("S..\n..G", start=(1, 0), goal=(0, 2)) == "..G/S.."
    assert read("S.S\n..G", start=(0, 2)) == "..S/..G"
    assert read("#.\n..", start=(0, 1)) == "#S/.G"
    assert notes("#.#\n..#\n#.#", start=(0, 1), goal=(1, 0)) == ""


def test_one_option_leaves_the_other_gap():
    text = "#.#\n#.#\n#.#"
    assert read(text, start=(1, 1)) == "#.#/#S#/#G#"
    assert read(text, start=(2, 1)) == read(text, goal=(0, 1)) == "#G#/#.#/#S#"


@pytest.mark.parametrize("text", ["0 1\n0 0", "#.#\n#.#\n#.#"])
@pytest.mark.parametrize("name", ["start", "goal"])
def test_bad_options(text, name):
    for cell in (5, 5), (-1, 1):
        assert "outside" in refusal(text, **{name: cell})
    for cell in "middle", 3, (0.5, 1):
        assert "not a cell" in refusal(text, **{name: cell})
    assert "on a wall" in refusal(text, **{name: (0, 1) if "1" in text else (1, 0)})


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
    assert re.search(rf"{place}: .* on a wall.*=\(row, column\)", refusal(text, **options))
