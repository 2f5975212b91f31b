"""Grids of 0 and 1: the article's format, CSV, and the output of `numpy.savetxt`."""

import re
import sys

from mazelab.formats import rows
from mazelab.formats.art import WALLS
from mazelab.formats.reading import ALL_MARKS, Reading
from mazelab.formats.source import Block
from mazelab.maze import MazeError

_SAMPLE = 10_000


def recognises(block: Block, walls: str | None) -> bool:
    """Whether 0 and 1 outnumber the characters of art, so that one slip changes nothing."""
    if walls and not walls.isdigit():
        return False
    if "1" not in block.text and any(wall in block.text for wall in WALLS):
        return False  # Art whose floor is 0.
    sample = block.text.lstrip()[:_SAMPLE]
    art = len(re.findall(rf"[{WALLS}Oo]|(?<![01])\.", sample))
    digits = sample.count("0") + sample.count("1")
    return digits > art or not (art or re.search(r"[^\d\s,;]", sample))


def read(block: Block, walls: str | None, size: tuple[int, int] | None) -> Reading:
    row = block.first_row()
    # A comma is a decimal mark, as in 0,0;1,0, where something else separates the cells.
    point = "[.,]" if re.search(r'\d"?(;"?|\s+)\d', row) else r"\."
    zeros = re.compile(
        rf"{point}(?<=[01].)(?<![\w.][01].)(?<!{point}[01].)"
        rf"0*+(?:[eE][+-]?0++)?(?![\w.+-]|{point}\w)"
    )
    if "." in block.text or ("," in block.text and point != r"\."):
        rows.refuse_too_many(block.text, separated=True)
        block = block.showing(zeros.sub(lambda tail: sys.intern(" " * len(tail[0])), block.text))

    cure = "is not 0 or 1. Use 0 for floor, 1 for a wall, S for the start and G for the goal."
    grid = rows.split(block, "01" + (walls or "") + ALL_MARKS, cure, size)
    if walls and not set(walls) & set("01") and grid.where("0").any() and grid.where("1").any():
        raise MazeError(f'With walls="{walls}", 0 and 1 would both be floor. Add one to walls=.')
    hint = "" if walls else ' If 1 is floor in this file, give walls="0".'
    return Reading(grid.where(walls or "1"), grid.marks(), hint=hint)
