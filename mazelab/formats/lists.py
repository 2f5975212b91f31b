"""A list of lists, pasted from Python, JSON, numpy or a language with curly brackets."""

import re

from mazelab.formats import rows
from mazelab.formats.source import Block

# Perhaps `maze =` and `np.array(`, then a bracket that opens a row or a list of rows.
OPENING = re.compile(
    r"""\s*+(?:[\w \[\],:.]{1,80}=\s*+(?:new\ [\w\[\]]++\s*+)?)?(?:[\w.]{1,20}\(\s*+)?
    (?=[\[{]\s*+(?:[\[{\]"'\#/]|[\dA-Z]\b|$))""",
    re.VERBOSE,
)
_CLOSING = re.compile(r"[\s,]*+(?:dtype=[\w.'\"]++\s*+)?\)?\s*+;?\s*+")
_COMMENT = re.compile(r"(?:#|//)(?<!['\"]#)(?:(?<=//)|(?<=[\s,\[\]]#))[^\n'\"]*+$", re.MULTILINE)
_QUOTED_SPACE = re.compile(r"""([\[,]\s*+['"]) (?=['"])""")  # Floor, as a dot is.
_ROW = re.compile(r"\[([^\[\]]*+)(\]?)[\s,]*+")
_OUTER = re.compile(r"\[\s*+(?=\[)")
_SHAPE = "Give a list of rows, such as [[0, 1], [0, 0]]."


def as_lines(block: Block) -> Block:
    """The same text with its brackets blanked and one row to a line, or unchanged if no list."""
    opening = OPENING.match(block.text)
    if not opening:
        return block
    rows.refuse_too_many(block.text[opening.end() :], separated=True)
    text = block.text.replace("{", "[").replace("}", "]")
    if "#" in text or "//" in text:
        text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    if "' '" in text or '" "' in text:
        text = _QUOTED_SPACE.sub(r"\1.", text)
    outer = _OUTER.match(text, opening.end())
    at = outer.end() if outer else opening.end()
    lines = [" " * at]
    while row := _ROW.match(text, at):
        if not row[2] and row.end() < len(text):
            raise block.error(row.end(), f"a list inside a row, or a missing ']'. {_SHAPE}")
        if not row[2]:
            raise block.error(at, "this row is never closed. Is the text cut short?")
        if ":" in row[1] or not row[1].strip(rows.GAPS + "\n"):
            raise block.error(at, f"this is not a row of cells. {_SHAPE}")
        lines.append((" " + row[1].replace("\n", " ") + "\n").ljust(row.end() - at))
        at = row.end()
    if outer and at == len(text):
        raise block.error(len(text.rstrip()), "the last ']' is missing. Is the text cut short?")
    if outer and text[at] != "]":
        raise block.error(at, f"this is not inside a row. {_SHAPE}")
    if not outer and len(lines) < 3:
        raise block.error(opening.end(), f"this list has no rows in it. {_SHAPE}")
    closing = _CLOSING.match(text, at + bool(outer))
    if closing and closing.end() < len(text):
        raise block.error(closing.end(), "there is more after the list. Remove it.")
    return block.showing("".join(lines).ljust(len(text)))
