"""The colours of a maze, shared by matplotlib and the browser, and the same in every theme."""

from typing import Any

PALETTE: dict[str, Any] = {
    "floor": "#faf8f3",
    "wall": "#39414f",
    "grid": "#b9bec7",
    "ink": "#14181f",
    "mud": "#b98b55",
    "path": "#c2185b",
    # Finished cells shade from near to far.
    "near": "#dcf2ea",
    "far": "#6fb7c0",
    # Waiting cells, by distance. Warm and cool alternate, so d and d + 1 differ to
    # colour-blind eyes too.
    "rings": ["#7cc4f8", "#f7ac3b", "#c3a9f5", "#f3e55a"],
}
