"""Put back the notebook's variables in which a search has left its marks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from mazelab.tutor.run.borrowing import CONTAINERS


def as_they_are(shared: list[Any]) -> Callable[[], None]:
    """A function that makes them again as they are now. They stay the same objects."""
    boxes = [inner for box in shared for inner in _with_its_rows(box)]
    copies = [(box, box.copy()) for box in boxes]

    def put_back() -> None:
        for box, copy in copies:
            box.clear()
            (box.update if isinstance(box, dict | set) else box.extend)(copy)

    return put_back


def _with_its_rows(box: Any) -> Iterator[Any]:
    yield box
    if type(box) is list:
        yield from (row for row in box if type(row) in CONTAINERS)
