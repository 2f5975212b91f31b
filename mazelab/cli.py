"""The command line: `mazelab lab`, `handout`, `solve` and `export`.

A command imports what it needs as it runs, so that a failure even there has the right status.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazelab.core.grid_trace import MazeTrace
    from mazelab.core.maze import Cell
    from mazelab.formats.advice import Value

ROUTE, NO_ROUTE, FAILED = 0, 1, 2


def main(argv: list[str] | None = None) -> int:
    """Run a command, and return its exit status. Python's own status for a crash would be 1."""
    argv = sys.argv[1:] if argv is None else argv
    try:
        if argv[:1] == ["lab"] and not {"-h", "--help"} & set(argv):
            from mazelab.lab import launch  # Only JupyterLab knows which options take a value.

            return launch(argv[1:])
        options = _parser().parse_args(argv)
        return {"handout": _handout, "solve": _solve, "export": _export}[options.command](options)
    except (ValueError, OSError) as error:
        print(f"mazelab: {error}", file=sys.stderr)
    except MemoryError:
        print("mazelab: Out of memory. Use a smaller maze.", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    return FAILED


def _parser() -> argparse.ArgumentParser:
    reading = argparse.ArgumentParser(add_help=False)
    reading.add_argument("file", metavar="FILE", help="a maze file, or - for standard input")
    reading.add_argument("--start", type=_cell, metavar="ROW,COL", help="counted from 0")
    reading.add_argument("--goal", type=_cell, metavar="ROW,COL", help="counted from 0")
    reading.add_argument("--walls", metavar="CHARACTERS", help="the characters that are walls")

    parser = argparse.ArgumentParser("mazelab", description="Learn breadth-first search on mazes.")
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser(
        "lab",
        help="copy the course into a folder and open it in JupyterLab",
        epilog="Other options go to JupyterLab, as in: mazelab lab work --port 8900",
    )
    folder = "where your copy lives (default: the course that you are in, or mazelab-course)"
    lab.add_argument("dir", nargs="?", metavar="DIR", help=folder)
    handout = commands.add_parser("handout", help="write the course with no answers or outputs")
    handout.add_argument("dir", type=Path, metavar="DIR", help="the folder to hand out")
    commands.add_parser(
        "solve",
        parents=[reading],
        help="print each cell's distance, as the article does",
        epilog="Exit status: 0 with a route, 1 with none, 2 for bad input or a failure.",
    )
    export = commands.add_parser("export", parents=[reading], help="write a replay or a picture")
    export.add_argument("out", metavar="OUT", help="ends in .html, .gif, .png, .svg or .pdf")
    export.add_argument("--step", type=int, help="the number of dequeues done")
    return parser


def _cell(text: str) -> Cell:
    match = re.fullmatch(r"[\s(\[]*(-?\d+)[\s,]+(-?\d+)[\s)\]]*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a cell. Write ROW,COL, such as 0,3.")
    return int(match[1]), int(match[2])


def as_flag(name: str, value: Value) -> str:
    if isinstance(value, str):
        return f"--{name}{'=' if value.startswith('-') else ' '}{shlex.quote(value)}"
    return "--{} {},{}".format(name, *value or ("ROW", "COL"))


def _search(options: argparse.Namespace) -> MazeTrace:
    from mazelab import formats
    from mazelab.core.search import bfs

    if options.file != "-":
        data = formats.contents(options.file)
    elif sys.stdin is None:
        raise ValueError("Standard input is closed. Pipe a maze in, or name a file.")
    else:
        data = sys.stdin.buffer.read(formats.MAX_BYTES + 1)
    maze = formats.read(data, options.start, options.goal, options.walls, as_flag)
    return bfs(formats.announced(maze))


def _solve(options: argparse.Namespace) -> int:
    trace = _search(options)
    try:
        print(trace.steps_table(), end="", flush=True)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    print(trace.result(), file=sys.stderr)
    return NO_ROUTE if trace.moves is None else ROUTE


def _export(options: argparse.Namespace) -> int:
    trace, out = _search(options), Path(os.path.expanduser(options.out))
    if options.file != "-" and out.exists() and out.samefile(os.path.expanduser(options.file)):
        raise ValueError(f"{out} is the maze itself. Give the export another name.")
    from mazelab.views.export import export

    export(trace, out, step=options.step)
    print(f"Wrote {out}: {trace.result()}", file=sys.stderr)
    return 0


def _handout(options: argparse.Namespace) -> int:
    from mazelab.course import copy_course

    if kept := copy_course(options.dir.expanduser(), handout=True):
        print(f"Kept your version of {', '.join(kept)}.", file=sys.stderr)
    print(f"Wrote the handout in {options.dir}", file=sys.stderr)
    return 0
