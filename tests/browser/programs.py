"""Learners' programs, right and wrong, that between them give every kind of trace."""

from collections import deque
from heapq import heappop, heappush

SIDES = [(-1, 0), (0, -1), (1, 0), (0, 1)]
JUMPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def around(grid, cell, floor=0, moves=SIDES):
    cells = [(cell[0] + down, cell[1] + across) for down, across in moves]
    inside = [(r, c) for r, c in cells if 0 <= r < len(grid) and 0 <= c < len(grid[0])]
    return [(r, c) for r, c in inside if grid[r][c] == floor]


def marks_late_and_strays(grid, start, goal):
    line, seen = [start], set()
    while line and len(seen) < 6:
        row, col = line.pop(0)
        seen.add((row, col))
        for cell in [(row - 1, col), (row + 1, col), (row, col + 1)]:
            if cell[0] < 3 and cell[1] < 3 and cell not in seen:
                line.append(cell)


def never_adds_one(grid, start, goal):
    queue, distance = deque([start]), {start: 0}
    while queue:
        cell = queue.popleft()
        print("at", cell)
        for beside in around(grid, cell):
            if beside not in distance:
                distance[beside] = distance[cell]
                queue.append(beside)
    return distance.get(goal)


def never_pops(grid, start, goal):
    queue, seen = deque([start]), {start}
    for _ in range(3):
        cell = queue[0]
        for beside in around(grid, cell):
            if beside not in seen:
                seen.add(beside)
                queue.append(beside)


def clears(grid, start, goal):
    queue, seen = deque([start]), {start}
    while queue:
        cell = queue.popleft()
        queue.clear()
        for beside in around(grid, cell):
            if beside not in seen:
                seen.add(beside)
                queue.append(beside)


def recursive(grid, start, goal):
    seen = set()

    def visit(cell):
        seen.add(cell)
        for beside in around(grid, cell):
            if beside not in seen:
                visit(beside)

    visit(start)


def falls_off(grid, start, goal):
    line = [start]
    while line:
        row, col = line.pop(0)
        if grid[row + 1][col] == 0:
            line.append((row + 1, col))


def not_started(grid, start, goal):
    pass


def islands(grid):
    seen, count = set(), 0
    for first in [(r, c) for r, row in enumerate(grid) for c, at in enumerate(row) if at == "x"]:
        if first in seen:
            continue
        count += 1
        seen.add(first)
        stack = [first]
        while stack:
            cell = stack.pop()
            for beside in around(grid, cell, "x"):
                if beside not in seen:
                    seen.add(beside)
                    stack.append(beside)
    return count


def knights(grid, starts):
    queue, distance = deque(starts), dict.fromkeys(starts, 0)
    while queue:
        cell = queue.popleft()
        for beside in around(grid, cell, 0, JUMPS):
            if beside not in distance:
                distance[beside] = distance[cell] + 1
                queue.append(beside)
    return distance


def cheapest(roads, starts):
    heap, done = [(0, start) for start in starts], {}
    while heap:
        cost, town = heappop(heap)
        if town in done:
            continue
        done[town] = cost
        for other, length in roads[town]:
            heappush(heap, (cost + length, other))
    return done


def numbers_again(grid, start, goal):
    queue, distance = deque([start]), {start: 0}
    while queue:
        cell = queue.popleft()
        for beside in around(grid, cell):
            if beside not in distance:
                queue.append(beside)
            distance[beside] = distance[cell] + 1
    return distance
