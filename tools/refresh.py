"""Run lessons and save their outputs: `python -m tools.refresh [NOTEBOOK...]`.

With nothing changed, the files stay the same byte for byte.
"""

from __future__ import annotations

import base64
import copy
import hashlib
import io
import sys
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from PIL import Image

from mazelab.lab import keep_stills
from tools.lessons import LESSONS, execute, read, tagged

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refreshed(saved: NotebookNode) -> NotebookNode:
    fresh = execute(copy.deepcopy(saved))
    fresh.metadata = nbformat.from_dict(METADATA)
    keep_stills({"type": "notebook", "content": fresh})
    code = hashlib.sha256()
    for old, new in zip(saved.cells, fresh.cells, strict=True):
        if new.cell_type != "code":
            continue
        code.update(new.source.encode())
        if tagged(new, "timing"):  # Timings never repeat, so they stand until the code changes.
            new.metadata["timed_code"] = code.hexdigest()[:12]
            if old.outputs and old.metadata.get("timed_code") == new.metadata["timed_code"]:
                new.outputs = old.outputs
        for before, after in zip(old.outputs, new.outputs, strict=False):
            if (picture := _pixels(after)) and picture == _pixels(before):
                after.data["image/png"] = before.data["image/png"]  # Builds compress differently.
    return fresh


def _pixels(output: NotebookNode) -> tuple[tuple[int, int], bytes] | None:
    if "image/png" not in output.get("data", {}):
        return None
    image = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
    return image.size, image.convert("RGBA").tobytes()


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or LESSONS:
        print(path.name, flush=True)
        path.write_text(nbformat.writes(refreshed(read(path))) + "\n", "utf-8", newline="\n")
