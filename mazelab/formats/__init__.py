"""Reading mazes from text and files, and writing them. docs/formats.md shows each format."""

import os
import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from mazelab.core._validation import MAX_CELLS, check_size
from mazelab.core.errors import MazeError
from mazelab.core.maze import Cell, Maze
from mazelab.formats import readers
from mazelab.formats.advice import Refusal, Spelling, as_keyword, say
from mazelab.formats.saving import save, to_text
from mazelab.formats.source import Source

__all__ = ["load", "parse", "save", "to_text"]

# Room for the longest file that `save` writes. From a stream, read one byte more than this.
MAX_BYTES = 10 * MAX_CELLS


class UnreadableFileError(MazeError, OSError):
    """The file could not be read."""


class MissingFileError(UnreadableFileError, FileNotFoundError):
    """There is no such file."""


def parse(
    text: str | Sequence[Sequence[object]],
    start: Cell | None = None,
    goal: Cell | None = None,
    walls: str | None = None,
) -> Maze:
    r"""Read a maze from text (a grid of 0 and 1, character art, a pasted list) or a list of rows.

    `start` and `goal` override the ends that the text gives. `walls` lists the characters that
    are walls, such as `walls="0"` where 1 is floor. Anything that had to be guessed is printed.

    >>> parse("S.#\n..G")
    <Maze 2×3, 1 wall, start (0, 0), goal (1, 2)>
    """
    if isinstance(text, list | tuple):
        if all(isinstance(row, str) for row in text):
            text = "\n".join(str(row).rstrip("\r\n") for row in text)
        else:
            with np.printoptions(legacy="1.25"):  # Writes 0, and not np.int64(0).
                text = "[" + ",\n".join(repr(np.array(row, object).tolist()) for row in text) + "]"
    elif not isinstance(text, str):
        raise MazeError("parse() takes text. Use load() for a file, and Maze() for an array.")
    elif re.fullmatch(r".{1,250}\.(txt|in|csv|tsv|json|lay|map|png)", text):
        raise MazeError("parse() takes the maze itself, not a file's name. Use load().")
    return announced(read(text, start, goal, walls))


def load(
    path: str | PathLike[str],
    start: Cell | None = None,
    goal: Cell | None = None,
    walls: str | None = None,
) -> Maze:
    """Read a maze from a text file or a PNG, whatever its name. The options are `parse`'s."""
    if not isinstance(path, str | PathLike) or "\n" in str(path):
        raise MazeError("load() takes a file's name. Use parse() for text, or a list of rows.")
    return announced(read(contents(path), start, goal, walls))


def read_upload(data: bytes) -> Maze:
    """Read a file's contents for someone who can change the file, but can give no options."""
    return read(data, spell=None)


def read(
    data: bytes | str,
    start: Cell | None = None,
    goal: Cell | None = None,
    walls: str | None = None,
    spell: Spelling = as_keyword,
) -> Maze:
    """Read a maze and print nothing. `spell` writes the options that a note or a refusal offers."""
    check_size(len(data), unit="bytes", limit=MAX_BYTES)
    if walls is not None and not (isinstance(walls, str) and walls.split() == [walls]):
        raise MazeError('Give the walls as characters with no spaces, such as "0" or "#*".')
    try:
        return readers.read(Source(data, walls)).maze(start, goal, spell)
    except Refusal as refusal:
        raise MazeError(refusal.worded(spell)) from None


def announced(maze: Maze) -> Maze:
    """Show the reader's guesses. This is the one time that they are shown."""
    for note in maze.notes:
        say(note)
    return maze


def contents(path: str | PathLike[str]) -> bytes:
    file = Path(os.path.expanduser(path))
    try:
        size = file.stat().st_size  # 0 for a pipe.
        check_size(size, unit="bytes", limit=MAX_BYTES)
        with file.open("rb") as stream:
            return stream.read() if size else stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise MissingFileError(
            f"There is no file {file.name!r} in {file.absolute().parent}. Check the name."
        ) from None
    except OSError as error:
        cause = "it is a folder. Name a file in it" if os.path.isdir(file) else error.strerror
        raise UnreadableFileError(f"Cannot read {file}: {cause}.") from None
