"""What each line of a learner's function does with its names."""

from __future__ import annotations

import ast
import dis
import linecache
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

HEAP_TAKES = {"heappop", "heappushpop", "heapreplace"}
TAKES = {"pop", "popleft", "popitem"}
_NAMED = {*dis.hasname, *dis.haslocal, *dis.hasfree}
_COMPREHENSIONS = "<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"
_IDLE = {"EXTENDED_ARG", "PRECALL", "PUSH_NULL", "TO_BOOL", "NOP", "NOT_TAKEN"}

Word = tuple[str, Any, int]  # A verb, what it acts on, and the line.


@dataclass
class Line:
    """Names are those of variables and of attributes alike."""

    loads: set[str] = field(default_factory=set)
    stores: list[str] = field(default_factory=list)
    sets_attribute: bool = False
    loops: bool = False  # Whether it fetches the next item for a `for`.
    slices: bool = False
    pops_last: bool = False  # Whether it calls `pop()` with no index.
    # The names that it may copy an item out of, each with the index if that is a constant.
    reads: dict[str, int | None] = field(default_factory=dict)
    indices: dict[str, str] = field(default_factory=dict)  # Such as `head` for `order[head]`.
    ends: list[tuple[str, int]] = field(default_factory=list)  # Such as `rings[-1]`.
    targets: list[ast.Subscript | ast.Attribute] = field(default_factory=list)
    copies: set[str] = field(default_factory=set)  # The tables that it fills those from.
    sources: set[str] = field(default_factory=set)  # The names on the right of its `=`.
    returns: bool = False

    def grows(self, name: str) -> bool:
        """Whether it may add to this list, by a method or as in `queue += [cell]`."""
        by_method = not self.loads.isdisjoint({"append", "appendleft", "extend"})
        return name in self.loads and (by_method or name in self.stores)


class Code:
    """One function, line by line."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.lines: dict[int, Line] = defaultdict(Line)
        self.is_comprehension = code.co_name in _COMPREHENSIONS
        self.comprehends = self.is_comprehension  # From Python 3.12 most have no code of their own.
        self.is_recursive = code.co_name in (*code.co_names, *code.co_freevars)
        self.taken_from: dict[str, int] = {}  # The names that are popped, each with a line.
        self.searched: set[str] = set()  # Those on the right of an `in`.
        self.tested: set[str] = set()  # Those that an `if` or a `while` asks about.
        self.iterated: set[str] = set()
        self.picked: dict[str, dict[int, int]] = defaultdict(dict)  # Constant indices, and a line.
        self.used_whole: set[str] = set()  # The names that are read in any other way.
        self.stores: list[str] = []
        words = [("", None, 0), *_words(code), ("", None, 0), ("", None, 0)]
        for at in range(1, len(words) - 2):
            self._note(*words[at - 1 : at + 3])
        for number, line in self.lines.items():
            if line.loops or not line.stores:  # Otherwise `stack[-1]` is an entry, not a level.
                line.ends = [(name, at) for name, at in line.ends if at < 0]
            else:
                line.ends = []
            if not line.loops:
                line.reads = {name: at for name, at in line.reads.items() if line.stores}
            for statement in _assignments(code.co_filename).get(number, ()):
                line.targets += _targets(statement)
                for node in ast.walk(statement.value):
                    if isinstance(node, ast.Subscript | ast.Attribute):
                        table = getattr(node, "attr", None) or getattr(node.value, "id", "")
                        line.copies.add(table)
                    elif isinstance(node, ast.Name):
                        line.sources.add(node.id)

    def _note(self, before: Word, word: Word, after: Word, later: Word) -> None:
        verb, name, number = word
        line = self.lines[number]
        line.loops |= verb == "FOR_ITER"
        line.returns |= verb == "RETURN_VALUE" and before[0] != "constant"
        line.sets_attribute |= verb == "STORE_ATTR"
        line.slices |= verb in ("BUILD_SLICE", "BINARY_SLICE", "UNPACK_EX") or type(name) is slice
        self.comprehends |= verb == "LOAD_FAST_AND_CLEAR"
        if verb == "store":
            line.stores.append(name)
            self.stores.append(name)
        if verb not in ("load", "attribute"):
            return
        line.loads.add(name)
        is_picked = after[0] == "constant" and later[0] == "index" and type(after[1]) is int
        if is_picked:
            self.picked[name].setdefault(after[1], number)
        else:
            self.used_whole.add(name)
        line.pops_last |= name == "pop" and after[0] == "CALL"
        pops = (after[0] == "attribute" and after[1] in TAKES) or before[1] in HEAP_TAKES
        if pops or (after[0], later[0]) == ("constant", "DELETE_SUBSCR"):
            self.taken_from.setdefault(name, number)
        elif after[0] == "CONTAINS_OP":
            self.searched.add(name)
        elif "JUMP" in after[0] or before[1] == "len":
            self.tested.add(name)
        elif is_picked:
            line.reads[name] = after[1]
            line.ends.append((name, after[1]))
        elif after[0] in ("GET_ITER", "CALL") or after[1] in ("items", "keys", "copy"):
            self.iterated.add(name)
            if "range" not in line.loads:
                line.reads[name] = None
        elif after[0] == "load" and later[0] in ("index", "attribute"):
            line.reads[name] = None
            if later[0] == "index":
                line.indices[name] = after[1]

    @cached_property
    def grown(self) -> set[str]:
        """The lists that it adds to, and whose length it asks for."""
        return {name for name in self.tested if any(n.grows(name) for n in self.lines.values())}

    @cached_property
    def slotted(self) -> set[str]:
        """The lists that are filled at one index and read at another, of which one moves on."""
        lines = self.lines.values()
        stepped = {line.stores[0] for line in lines if line.stores and line.loads == {*line.stores}}
        read = {name: at for line in lines if line.stores for name, at in line.indices.items()}
        filled = [
            (target.value.id, target.slice.id)
            for line in lines
            for target in line.targets
            if isinstance(target, ast.Subscript)
            if isinstance(target.value, ast.Name) and isinstance(target.slice, ast.Name)
        ]
        return {
            name
            for name, at in filled
            if read.get(name, at) != at and stepped & {at, read[name]}
            if not any(line.grows(name) for line in lines)
        }


@lru_cache(256)
def _understood(code: CodeType, file: str) -> Code:
    return Code(code)


def understood(code: CodeType) -> Code:
    return _understood(code, code.co_filename)  # Code from two cells can be equal.


def _words(code: CodeType) -> Iterator[Word]:
    """The bytecode, in words that are the same for every version of Python."""
    for step in dis.get_instructions(code):
        op, value = step.opname, step.argval
        number = (step.positions and step.positions.lineno) or 0
        if op in ("LOAD_CONST", "LOAD_SMALL_INT"):
            yield "constant", value, number
        elif op == "BINARY_SUBSCR" or step.argrepr == "[]":
            yield "index", None, number
        elif op in ("LOAD_ATTR", "LOAD_METHOD"):
            yield "attribute", value, number
        elif step.opcode in _NAMED and op not in ("STORE_ATTR", "LOAD_FAST_AND_CLEAR"):
            verbs = [word.lower() for word in op.split("_") if word in ("LOAD", "STORE")]
            for verb, name in zip(verbs, value if type(value) is tuple else [value], strict=False):
                yield verb, name, number
        elif op not in _IDLE:
            yield op, None, number


_Assignment = ast.Assign | ast.AugAssign


def _assignments(file: str) -> dict[int, list[_Assignment]]:
    # Any text under the name <string> belongs to some other code.
    return _parsed("" if file == "<string>" else "".join(linecache.getlines(file)))


@lru_cache(32)
def _parsed(text: str) -> dict[int, list[_Assignment]]:
    found: dict[int, list[_Assignment]] = {}
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return found
    for node in ast.walk(tree):
        if isinstance(node, _Assignment):
            found.setdefault(node.lineno, []).append(node)
    return found


def _targets(statement: _Assignment) -> list[ast.Subscript | ast.Attribute]:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    parts = [part for target in targets for part in getattr(target, "elts", [target])]
    return [part for part in parts if isinstance(part, ast.Subscript | ast.Attribute)]
