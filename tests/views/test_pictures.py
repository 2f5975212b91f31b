import io
import subprocess
import sys
import warnings

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.font_manager import fontManager
from PIL import Image

import mazelab as ml
from mazelab.views.cropping import PART, crop_to
from mazelab.views.look import LOOK
from mazelab.views.plotting.lettering import fonts_for
from tests.support import as_graph

ARTICLE = ml.example("article")
TRACE = ml.bfs(ARTICLE)
BIG = ml.generate(40, 60, kind="scatter", seed=1)


def colour_at(picture, row, col):
    """The pixel near a corner of the cell, clear of its label."""
    image = Image.open(io.BytesIO(picture.png())).convert("RGB")
    x, y = 1.5 * picture.figure.axes[0].transData.transform((col + 0.35, row - 0.35))
    return np.array(image.getpixel((x, image.height - y))) / 255


def test_walls_and_floor_are_where_the_maze_has_them():
    picture = ml.picture(ARTICLE)
    for cell, name in [((0, 1), "wall"), ((3, 0), "wall"), ((0, 3), "floor"), ((1, 0), "floor")]:
        assert colour_at(picture, *cell) == pytest.approx(to_rgb(LOOK[name]), abs=0.01)


def test_a_step_shows_the_distances_so_far_and_the_queue(written):
    picture = ml.picture(TRACE, step=2)
    cells, rest = written(picture)
    assert cells == {(0, 0): "0", (1, 0): "1", (2, 0): "2", (1, 1): "2", (5, 4): "G"}
    assert [text for text in rest if text[0] == "("] == ["(2, 0)", "(1, 1)"]
    assert not picture.figure.axes[0].lines


def test_the_end_shows_the_path():
    (line,) = ml.picture(TRACE).figure.axes[0].lines
    assert [(row, col) for col, row in line.get_xydata()] == TRACE.path


def test_a_bare_grid_has_no_ends_and_takes_arrays(written):
    picture = ml.picture(ARTICLE.grid, labels=TRACE.distances, path=np.array(TRACE.path))
    cells, rest = written(picture)
    true = nx.shortest_path_length(as_graph(ARTICLE), ARTICLE.start)
    assert cells == {cell: str(moves) for cell, moves in true.items()}
    assert not {"S", "G"} & set(rest)
    assert len(picture.figure.axes[0].lines[0].get_xydata()) == 14


@pytest.mark.parametrize(
    "options", [{"labels": [[1, 2]]}, {"labels": {3: "a"}}, {"path": [(0.5, 1)]}, {"path": [0, 1]}]
)
def test_labels_and_paths_that_are_not_cells_are_refused(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}="):
        ml.picture(ARTICLE, **options)


def test_a_big_maze_shows_its_labels_in_a_part_and_says_so(written):
    arrows = dict.fromkeys(as_graph(BIG), "←")
    cells, rest = written(ml.picture(BIG, labels=arrows))
    assert {at for at in cells if cells[at] == "←"} == {
        (row, col) for row, col in arrows if row < 15 and col < 19
    }
    assert "A part of the 40×60 grid: rows 0–14, columns 0–18." in rest


def test_a_big_search_is_numbered_round_the_cell_just_taken(written):
    trace, true = ml.bfs(BIG), nx.shortest_path_length(as_graph(BIG), BIG.start)
    cells, _ = written(ml.picture(trace, step=900))
    numbers = {at: int(text) for at, text in cells.items() if text.isdigit()}
    assert {trace[899].cell, *trace[899].enqueued} <= numbers.keys()
    assert numbers.items() <= true.items()
    assert "No room for numbers." in written(ml.picture(trace))[1]


@given(st.lists(st.tuples(st.integers(0, 39), st.integers(0, 11)), min_size=1, max_size=5))
def test_a_part_lies_on_the_grid_and_holds_what_fits(cells):
    part = crop_to((40, 12), cells)
    assert np.zeros((40, 12))[part.slices].shape == (PART[0], 12)
    fits = np.ptp(cells, axis=0)[0] < PART[0]
    assert all(part.holds(*cell) for cell in (cells if fits else cells[:1]))


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 1), (700, 700)])
def test_any_shape_is_a_light_picture_that_fits_a_page(shape):
    data, _ = ml.bfs(ml.Maze(np.zeros(shape)))._repr_mimebundle_()
    assert max(Image.open(io.BytesIO(data["image/png"])).size) < 1200
    assert len(data["image/png"]) < 120_000


def test_four_searches_make_a_square_with_a_queue_each(written):
    mud = ml.example("mud")
    still = ml.compare(ml.bfs(mud), ml.dfs(mud), ml.dijkstra(mud), ml.astar(mud)).still()
    _, rest = written(still)
    assert sum("waiting" in text for text in rest) == 4
    assert not any("moves" in text for text in rest)  # The reader may be asked who wins.
    assert len({round(axes.get_position().x0, 3) for axes in still.figure.axes}) == 2


def test_names_are_never_read_as_mathematics(written):
    picture = ml.picture(ml.bfs_graph({r"$\bad{$": ["b"]}, r"$\bad{$"), step=0, title="$^$")
    assert {r"$\bad{$", "$^$"} <= set(written(picture)[1])
    assert picture.png().startswith(b"\x89PNG")


def test_letters_that_the_usual_font_lacks_come_from_another():
    # Matplotlib ships a font that has this one. Chinese is tried where a font for it is installed.
    chinese = any("CJK" in font.name for font in fontManager.ttflist)
    name = "⌓" + "迷宫" * chinese
    assert len(fonts_for(name)) > 1
    with warnings.catch_warnings(action="error"):
        ml.picture(ml.bfs_graph({name: ["b"]}, name), step=0, title=name).png()


def test_with_no_matplotlib_a_still_is_html_with_the_same_text():
    program = """
import sys
sys.modules["matplotlib"] = sys.modules["PIL"] = None
import mazelab as ml
trace = ml.bfs(ml.example("article"))
for shown in trace.maze, trace, ml.replay(trace), ml.editor(trace.maze), ml.predict(trace):
    data, _ = shown._repr_mimebundle_()
    assert "text/html" in data and "image/png" not in data
    print(data["text/plain"])
"""
    run = [sys.executable, "-X", "utf8", "-c", program]
    lines = subprocess.check_output(run, encoding="utf-8").splitlines()
    installed = ARTICLE, TRACE, ml.replay(TRACE), ml.editor(ARTICLE), ml.predict(TRACE)
    assert lines == list(map(repr, installed))


def test_with_no_matplotlib_the_figure_is_refused_in_one_line(no_matplotlib):
    with pytest.raises(ImportError, match="needs matplotlib") as raised:
        _ = ml.picture(ARTICLE).figure
    assert "mazelab/views" not in "".join(raised.value._render_traceback_())


def test_with_no_matplotlib_a_step_may_be_a_numpy_number(no_matplotlib):
    data, _ = ml.picture(TRACE, step=np.int64(2))._repr_mimebundle_()
    assert "BFS: after 2 dequeues" in data["text/html"]
