import json
from io import StringIO

import numpy as np
import pytest

import mazelab as ml
from tests.formats.helpers import notes, read, refusal
from tests.support import ROOT

GRID = [[0, 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, 0]]
MAZE = "S#../...#/##.G"


def joined(between, cell="{}", end="\n"):
    return "".join(between.join(map(cell.format, row)) + end for row in GRID)


def test_the_articles_file():
    maze = ml.load(ROOT / "mazes/article.in")
    assert (maze.shape, ml.bfs(maze).moves, maze.notes) == ((6, 5), 13, ())


@pytest.mark.parametrize("between", [" ", "   ", "\t", ",", ", ", ";", " ; ", "", "\xa0"])
@pytest.mark.parametrize("top", ["", "3 4\n", "3,4,,\n", "\ufeff3\t4 \n\n", "Maze 1,,\n,,,\n3x4\n"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n\n", ",\r\r\n"])
def test_separators_headers_and_line_ends(between, top, end):
    assert read(top + joined(between, end=end)) == MAZE


@pytest.mark.parametrize(
    "text",
    [
        joined(",", '"{}"'),
        joined(" ", "{}.0"),
        joined(" ", "{}."),
        joined(";", "{},00"),
        joined("\t", "{},0"),
        joined(",", '"{},0"'),
        joined(",", "{}E+00"),
        joined(" ").rstrip(),
        joined(",") + ",,,\n,,,\n",
        "sep=;\n" + joined(";"),
        'My maze\n""\n' + joined(" ", "{}.0"),
        f"My maze,,\n,,\n{GRID}",
        f"```text\n{joined(' ')}```\n",
        ",,,,\n,0,1,0,0\n,0,0,0,1\n,1,1,0,0\n",
        "\n    0 1 0 0\n    0 0 0 1\n    1 1 0 0\n    ",
    ],
)
def test_as_spreadsheets_and_people_write_it(text):
    assert read(text) == MAZE


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"fmt": "%d"},
        {"fmt": "%.2f", "delimiter": ","},
        {"header": "my maze"},
        {"header": "3 4"},
    ],
)
def test_savetxt(options):
    np.savetxt(file := StringIO(), GRID, **options)
    assert read(file.getvalue()) == MAZE


@pytest.mark.parametrize(
    "text",
    [
        str(GRID),
        json.dumps(GRID, indent=2),
        json.dumps(GRID, separators=",:"),
        str(np.array(GRID)),
        repr(np.array(GRID, np.uint8)),
        repr(np.array(GRID, float)),
        "\n".join(map(str, GRID)),
        "maze = [  # 1 is a wall\n  [0, 1, 0, 0],  # top\n  [0, 0, 0, 1],\n  [1, 1, 0, 0],\n]\n",
        f"import numpy as np\nmaze = np.array({GRID})",
        "int[][] maze = {{0,1,0,0}, // top\n{0,0,0,1},{1,1,0,0}};",
        '[["S", 1, 0, 0], [0, 0, 0, 1], [1, 1, 0, "G"]]',
        str([list(row) for row in MAZE.split("/")]),
        str(MAZE.split("/")),
        "rows = " + json.dumps(MAZE.replace(".", " ").split("/"), indent=4),
        'String[] rows = {"S#..", // top\n"...#", "##.G"};',
        '[  # rows\n"0100",\n"0001",  # middle\n"1100",\n]',
        str(["0 1 0 0", "0 0 0 1", "1 1 0 0"]),
        str(np.array(GRID, bool).tolist()),
        json.dumps(np.array(GRID, bool).tolist()),
        repr(np.array(GRID, bool)),
        str([list(row) for row in MAZE.replace(".", " ").split("/")]),
    ],
)
def test_lists(text):
    assert read(text) == MAZE
    assert not notes(text) or text.startswith("import")


@pytest.mark.parametrize(
    "rows",
    [
        GRID,
        MAZE.split("/"),
        joined(" ").splitlines(True),
        list(map(list, MAZE.split("/"))),
        list(map(tuple, GRID)),
        tuple(map(tuple, MAZE.split("/"))),
        list(np.array(GRID)),
        list(map(list, np.array(GRID))),
        list(map(list, np.array(GRID, bool))),
    ],
)
def test_a_list_need_not_be_text(rows):
    assert read(rows) == MAZE


@pytest.mark.parametrize(
    ("text", "walls", "maze"),
    [
        ('["S#G"]', None, "S#G"),
        ('rows = [\n    "S#",\n    "#G",\n]', None, "S#/#G"),
        ('["S .", "  G"]', ".", "S.#/..G"),
        ('["0000", "S  G"]', "0", "####/S..G"),
        ('["1 0", "1 1"]', "0", "S#/.G"),
    ],
)
def test_only_the_spaces_inside_a_string_are_floor(text, walls, maze):
    assert read(text, walls=walls) == maze


def test_full_width_text():
    assert read("0，1\n0，0") == read("２　２\n０　１\n０　０") == read("Ｓ＃\n．Ｇ") == "S#/.G"
    assert read("Ｓ＠\n＃Ｇ", walls="＠") == "S#/.G"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[0, 1], [0, 0]", "cut short"),
        ("[[0, 1], [0, 0", "cut short"),
        ("[[0, 1], [0]]", "has 1 cell"),
        ("[[0, 1], [], [0, 0]]", "not a row"),
        ("[[0, 1], 0, [0, 0]]", "column 10: this is not inside a row"),
        ("[[[0, 1], [0, 0]]]", "a list inside a row"),
        ("[" * 100_000, "a list inside a row"),
        ("[0, 1, 0, 0]", "no rows"),
        ('["S", ".", "G"]', "no rows"),
        ('["S.#", "..G"', "cut short"),
        ('["S.#", "..', "not inside a row"),
        ('["S.#", ".G"]', "has 2 cells"),
        ("[[0, 1], [0, 0]]\nstart = (1, 0)", "Line 2, column 1: there is more"),
        ("[[0, 1],\n [0, 2]]", "Line 2, column 6: '2'"),
        ("[[0, None], [0, 0]]", "'None' is not 0 or 1"),
        ('{"maze": [[0, 1], [0, 0]]}', "Give a list of rows"),
    ],
    ids=lambda text: text[:30],
)
def test_faulty_lists(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    "value", ["2", "-1", "10", "01", "0.5", "0.01", "1.5", "1e+01", "NaN", "null", "O", "#"]
)
@pytest.mark.parametrize(("row", "col"), [(0, 0), (0, 3), (1, 1), (2, 0), (2, 3)])
@pytest.mark.parametrize("between", [" ", ","])
def test_any_other_value_is_pointed_at(value, row, col, between):
    cells = [list(map(str, line)) for line in GRID]
    cells[row][col] = value
    message = refusal("\n".join(map(between.join, cells)))
    assert message.startswith(f"Line {row + 1}, column {2 * col + 1}: {value!r} is not 0 or 1")


def test_an_error_quotes_the_line_with_a_caret():
    assert refusal("3 3\r\n\r\n0 0 0\r\n0 7 0\r\n0 0 0").splitlines()[1:] == [
        "    0 7 0",
        "      ^",
    ]


def test_a_long_line_is_quoted_round_the_fault():
    _, line, caret = refusal("0" * 500 + "7" + "0" * 500).splitlines()
    assert len(line) < 80
    assert line.index("7") == caret.index("^")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0 0 0\n0 0\n0 0 0", "Line 2, column 4: this row has 2 cells, but the other rows have 3"),
        ("0 0\n0 0 0\n0 0 0", "Line 1, column 4: this row has 2 cells"),
        ("000\n000\n0000", "Line 3, column 4: this row has 4 cells"),
        ("3 3\n0 0\n0 0\n0 0 0", "Line 2, column 4: this row has 2 cells, but the size line says"),
        ("0,0,0\n0,,0\n0,0,0", "Line 2, column 3: an empty cell"),
        ("0,,0\n0,,0", "an empty cell"),
        ("0,0,\n,0,0", "Line 2, column 1: an empty cell"),
        ("0,0,0\n0 0,0", "',' is missing"),
        ("0,1;1,0", "';' is missing"),
        ("000\n0 00", "Line 2, column 2: a space"),
        ("0 0\n0 0\nthe end", "Line 3, column 1: 'the'"),
    ],
)
def test_faulty_rows(text, words):
    assert words in refusal(text)


def test_marks():
    assert read("0,1,f\ns,0,0") == ".#G/S.."


def test_where_one_is_floor():
    text = "1011\n1010\n1111"
    assert 'walls="0"' in notes(text)
    assert read(text, walls="0") == "S#../.#.#/...G"


def test_other_digits_are_walls_only_when_named():
    assert read("0 2\n1 0", walls="12") == "S#/#G"
    assert "both be floor" in refusal("0 2\n1 0", walls="2")
