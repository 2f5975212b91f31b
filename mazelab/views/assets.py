"""The JavaScript and CSS files, joined so that a widget or a page can carry them whole."""

from __future__ import annotations

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from mazelab.views.palette import PALETTE

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import .* from "\./(\w+)\.js";\n', re.MULTILINE)


@cache
def script(*names: str) -> str:
    """One module holding these files and all that they import, so top-level names must differ."""
    texts = {"palette": f"const PALETTE = {json.dumps(PALETTE)};\n"}

    def include(name: str) -> None:
        if name not in texts:
            text = (_HERE / f"{name}.js").read_text(encoding="utf-8")
            for needed in _IMPORT.findall(text):
                include(needed)
            texts[name] = _IMPORT.sub("", text)

    for name in names:
        include(name)
    return "\n".join(texts.values())


@cache
def style() -> str:
    return (_HERE / "widgets.css").read_text(encoding="utf-8")


def embedded(view: str, state: dict[str, Any]) -> str:
    """HTML that page.js brings to life with no kernel. With `<` escaped, text stays text."""
    text = json.dumps(state, separators=(",", ":")).replace("<", "\\u003c")
    return f'<div data-mazelab="{view}"><script type="application/json">{text}</script></div>'
