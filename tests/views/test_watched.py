"""Stills and exercises of learners' programs: they show the program's own numbers, or none."""

import heapq
from collections import deque

import pytest

import mazelab as ml
from tests.browser.programs import numbers_again


def beside(grid, row, col):
    cells = (row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1)
    return [(r, c) for r, c in cells if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def from_ten(grid, starts):
    numbers, queue = dict.fromkeys(starts, 10), deque(starts)
    while queue:
        cell = queue.popleft()
        for row, col in beside(grid, *cell):
            if grid[row][col] == 0 and (row, col) not in numbers:
                numbers[row, col] = numbers[cell] + 1
                queue.append((row, col))
    return numbers


def flood(grid, start):
    seen, queue = {start}, deque([start])
    while queue:
        for row, col in beside(grid, *queue.popleft()):
            if grid[row][col] == "L" and (row, col) not in seen:
                seen.add((row, col))
                queue.append((row, col))
    return len(seen)


def heaps(graph):
    for root in "ax":
        heap = [((0, 0), root)]
        while heap:
            (cost, hops), node = heapq.heappop(heap)
            for other, price in graph[node]:
                heapq.heappush(heap, ((cost + price, hops + 1), other))


def test_several_starts_and_a_programs_own_numbers(written):
    arguments = [[0, 0, 0, 0], [0, 1, 1, 0]], [(0, 0), (1, 3)]
    cells, rest = written(ml.picture(ml.watch(from_ten, *arguments)))
    assert cells == {cell: str(number) for cell, number in from_ten(*arguments).items()}
    assert (rest.count("S"), rest.count("G")) == (2, 0)


def test_a_program_with_no_numbers_is_shown_with_none_and_asked_for_none(written):
    trace = ml.watch(flood, ["LL.", ".L."], (0, 0))
    cells, rest = written(ml.picture(trace))
    assert "".join(cells.values()) == "LL..L."
    assert "flood: 3 dequeues, returned 3" in rest
    with pytest.raises(ValueError, match="no distances"):
        ml.predict(trace)


def test_a_forest_from_a_heap_with_tuple_keys(written):
    trace = ml.watch(heaps, {"a": [("b", 5), ("c", 2)], "b": [], "c": [], "x": []})
    _, rest = written(ml.picture(trace, step=1))
    first, second = [text.partition("\nkey")[2] for text in rest if "\nkey" in text]
    assert "(2, 1)" in first and "(5, 1)" in second
    picture = ml.picture(trace)
    assert "heaps: 4 dequeues, returned None" in written(picture)[1]
    assert len(picture.figure.axes[0].lines[0].get_xydata()) == 2 * 3  # Two edges: x has none.


def test_a_crash_is_told_under_the_last_step(written):
    def falls(grid, start, goal):
        queue = deque([start])
        while queue:
            row, col = queue.popleft()
            queue.append((row + 1, col))
            grid[row][col]

    trace = ml.watch(falls, ml.parse("S.\n.G"))
    assert "IndexError" in written(ml.picture(trace, step=len(trace)))[1][-1]
    assert "IndexError" not in "".join(written(ml.picture(trace, step=1))[1])


def test_a_number_that_is_written_over_changes_on_its_cell(written):
    maze = ml.parse("S.G")
    trace = ml.watch(numbers_again, maze.grid, maze.start, maze.goal)
    stills = [written(ml.picture(trace, step=step))[0] for step in (1, 2, 3)]
    assert ["".join(cells.values()) for cells in stills] == ["01", "212", "232"]
    own = numbers_again(maze.grid, maze.start, maze.goal)
    assert trace.distances.tolist() == [[*own.values()]]
