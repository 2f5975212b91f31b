"""Berkeley's Pacman layouts: P is the start, the one dot is the goal, and G is a ghost."""

import re

from mazelab.formats import rows, spaces
from mazelab.formats.reading import Ends, Reading
from mazelab.formats.source import Block

_OTHER = re.compile(r"[^%. \t\nPpGgOo1-4]")  # o is a capsule, and 1 to 4 are more ghosts.


def recognises(block: Block) -> bool:
    text = block.text
    if not (block.first_row().startswith("%") and "." in text and ("P" in text or "p" in text)):
        return False
    rows.refuse_too_many(text, rows.is_separated(block.first_row()))
    if _OTHER.search(text) or rows.is_separated(block.first_row()):
        return False
    # With one G and nothing but dots for floor, this is ordinary art.
    return text.count("G") + text.count("g") != 1 or bool(re.search(r"[Oo]|\S +\S", text))


def read(block: Block, size: tuple[int, int] | None) -> Reading:
    grid, notes = spaces.lay_out(spaces.without_outer_tabs(block), "%", size)
    cure = "Keep only one, or choose with {}=(row, column)."
    found = {
        "start": grid.only("Pp", "a second Pacman. " + cure.format("start")),
        "goal": grid.only(
            ".",
            "a second dot. In a Pacman layout the one dot is the goal, and G is a ghost. "
            + cure.format("goal"),
        ),
    }
    ends: Ends = {name: end for name, end in found.items() if end is not None}
    if grid.where("Gg1234").any():
        notes.append("Took Pacman's ghosts as floor.")
    return Reading(grid.where("%"), ends, notes, point_at=grid.error)
