import pytest
from playwright.sync_api import expect

import mazelab as ml
from tests.support import random_maze, shortest
from tools.browser import point_of


def drawn(page):
    page.get_by_role("button", name="Copy as text").click()
    return ml.parse(page.get_by_label("The maze as text").input_value())


def drag(page, first, last):
    board = page.locator(".ml-board")
    board.hover(position=point_of(board, first))
    page.mouse.down()
    board.hover(position=point_of(board, last))
    page.mouse.up()


def test_painting_dragging_resizing_and_undoing(show):
    page = show(ml.editor(ml.parse("S...\n....\n...G")))
    drag(page, (0, 1), (2, 1))
    expect(page.get_by_role("status")).to_contain_text("No route")
    board = page.locator(".ml-board")
    board.tap(position=point_of(board, (2, 1)))
    drag(page, (2, 3), (0, 2))
    expect(page.get_by_role("status")).to_contain_text("Fewest moves: 6")
    page.get_by_role("button", name="Mud").click()
    drag(page, (1, 2), (1, 3))
    page.get_by_role("spinbutton", name="Rows").fill("2")
    page.keyboard.press("Enter")
    assert drawn(page) == ml.parse("S#G.\n.#55")
    for _ in range(3):
        page.get_by_role("button", name="Undo").click()
    assert drawn(page) == ml.parse("S#..\n.#..\n...G")


def test_the_keyboard_paints_and_moves_the_ends_but_never_walls_one_in(show):
    page = show(ml.editor(ml.parse("S..G")))
    page.locator(".ml-board").focus()
    for key in ["Enter", "ArrowRight", "Enter", "s", "ArrowRight", "g"]:
        page.keyboard.press(key)
    assert drawn(page) == ml.parse("S#G.")


@pytest.mark.parametrize(
    "maze", [ml.Maze([[0]]), random_maze(3, 30, 40, 0.2), random_maze(4, 5, 6, costs=True)]
)
def test_any_maze_is_solved_and_copied_truly(show, maze):
    page = show(ml.editor(maze))
    route = "No route" if shortest(maze) is None else f"Fewest moves: {shortest(maze)} ("
    expect(page.get_by_role("status")).to_contain_text(route)
    assert drawn(page) == maze
