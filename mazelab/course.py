"""The lessons and mazes that ship with the package, and a learner's copy of them."""

from __future__ import annotations

import hashlib
import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from mazelab.core.errors import MazeError
from mazelab.core.maze import Maze
from mazelab.files import write_safely
from mazelab.formats import read

# A wheel carries the two folders inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).parent
SHIPPED = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

FOLDER = "mazelab-course"
# In a learner's folder: the digest of each file as it was copied, to tell theirs from ours.
RECORD = ".mazelab-copied.json"
# Marks a handout's record, and its notebooks too, as a hidden file is easily left behind.
HANDOUT = "mazelab-handout"


def example(name: str = "article") -> Maze:
    """One of the mazes that ship with the course.

    >>> example("article").shape
    (6, 5)
    """
    files = {path.stem: path for path in (SHIPPED / "mazes").glob("*.*")}
    if name not in files:
        raise MazeError(f"There is no example {name!r}. Choose from: {', '.join(sorted(files))}.")
    return read(files[name].read_bytes())


def learners_copy(data: bytes, handout: bool = False) -> bytes:
    """A shipped notebook, without the saved outputs that would give a prediction away.

    A handout has no saved outputs at all, and no answers.
    """
    notebook, cells = json.loads(data), []
    for cell in notebook["cells"]:
        tags = cell["metadata"].get("tags", ())
        if cell["cell_type"] == "code" and (handout or "spoiler" in tags):
            cell.update(outputs=[], execution_count=None)
        if not (handout and "answer" in tags):
            cells.append(cell)
    notebook["cells"] = cells
    if handout:
        notebook["metadata"][HANDOUT] = True
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def course_for(named: Path) -> Path:
    """The folder to use. From inside a course, its name and the usual name both mean that one."""
    folder = named.resolve()
    if not folder.exists():
        for outer in folder.parents:
            if str(named) in (FOLDER, outer.name) and _record(outer):
                return outer
    return folder


def copy_course(folder: Path, handout: bool = False) -> list[str]:
    """Bring `folder` up to date, but for the files that the learner changed or made.

    Return the changed files that are not copies of today's course: older, or from elsewhere.
    """
    folder.mkdir(parents=True, exist_ok=True)
    record, kept = _record(folder), []
    before, shipped = dict(record), _shipped(handout or HANDOUT in record)
    if handout and HANDOUT not in record:
        if any((folder / name).exists() for name in shipped if name.endswith(".ipynb")):
            raise FileExistsError(f"{folder} holds lessons with their answers. Name a new folder.")
        record[HANDOUT] = True
    for name, ours in shipped.items():
        target = folder / name
        theirs = target.read_bytes() if target.exists() else None
        if theirs is None or _digest(theirs) in (_digest(ours), record.get(name)):
            if theirs != ours:
                target.parent.mkdir(parents=True, exist_ok=True)
                write_safely(target, ours)
            record[name] = _digest(ours)
        elif record.get(name) != _digest(ours):
            kept.append(name)
    _remove_retired(folder, record, [name for name in record if name not in (*shipped, HANDOUT)])
    if record != before:  # So that a course on a full disk still opens.
        write_safely(folder / RECORD, json.dumps(record, indent=1).encode())
    return kept


def _shipped(handout: bool) -> dict[str, bytes]:
    files = {}
    for path in sorted([*SHIPPED.glob("notebooks/**/*"), *SHIPPED.glob("mazes/*")]):
        name = path.relative_to(SHIPPED)
        if path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
            data = path.read_bytes()
            files[name.as_posix()] = (
                learners_copy(data, handout) if path.suffix == ".ipynb" else data
            )
    return files


def _record(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        # With no record, every file that differs counts as the learner's.
        notebooks = folder.glob("notebooks/[0-9][0-9]-*.ipynb")
        marked = any(f'"{HANDOUT}":'.encode() in path.read_bytes() for path in notebooks)
        return {HANDOUT: True} if marked else {}


def _remove_retired(folder: Path, record: dict[str, Any], names: list[str]) -> None:
    """Remove the untouched files that no longer ship, unless the learner's own code names them."""
    for name in sorted(names, key=lambda name: not name.endswith(".ipynb")):  # Notebooks first.
        path, parts = folder / name, Path(name).parts
        ours = len(parts) > 1 and parts[0] in ("notebooks", "mazes") and ".." not in parts
        if ours and path.is_file() and _digest(path.read_bytes()) == record[name]:
            if path.suffix != ".ipynb" and _is_named(parts[1], folder, record):
                continue
            path.unlink()
            with suppress(OSError):
                os.removedirs(path.parent)  # Only those that are now empty.
        del record[name]


def _is_named(name: str, folder: Path, record: dict[str, Any]) -> bool:
    """Whether a notebook or a script that the learner changed or made has this name in it."""
    word = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])".encode())
    for path in [*folder.rglob("*.ipynb"), *folder.rglob("*.py")]:
        within = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in within.parts):
            data = path.read_bytes()
            if _digest(data) != record.get(within.as_posix()) and word.search(data):
                return True
    return False


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
