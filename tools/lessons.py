"""Finding and running the lessons, the same way for the saved copies, the site and the tests."""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

ROOT = Path(__file__).parent.parent
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PROBLEM_ANSWERS = ROOT / "tests" / "lessons" / "problem_answers.py"


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def tagged(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def answered(path: Path) -> NotebookNode:
    """The lesson with each exercise's code replaced by its answer, but for the line that checks."""
    notebook = read(path)
    for index, cell in enumerate(notebook.cells):
        if not tagged(cell, "exercise"):
            continue
        if path.stem == "problems":
            answer = PROBLEM_ANSWERS.read_text("utf-8")
        else:
            below = next(c for c in notebook.cells[index + 1 :] if not tagged(c, "hint"))
            blocks = re.findall(r"```python\n(.*?)```", below.source, re.DOTALL)
            if not tagged(below, "answer") or len(blocks) != 1:
                raise ValueError(f"Cell {index} of {path.name} needs an answer of one code block.")
            answer = blocks[0]
        cell.source = answer + cell.source.splitlines()[-1]
    return notebook


def text_of(cell: NotebookNode) -> str:
    """All that a cell printed or showed, as plain text."""
    return "".join(o.get("text") or o.data.get("text/plain", "") for o in cell.outputs)


def execute(notebook: NotebookNode) -> NotebookNode:
    """Run All in a new kernel of this Python, with nothing recorded that varies between runs."""
    client = NotebookClient(
        notebook,
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": ROOT / "notebooks"}},
    )
    client.km = client.create_kernel_manager()
    options = ["-f", "{connection_file}", "--log-level=ERROR"]
    client.km.kernel_spec.argv = [sys.executable, "-m", "ipykernel_launcher", *options]
    return client.execute(env=os.environ | {"PYTHONHASHSEED": "0"})
