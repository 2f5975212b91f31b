"""A guess is shown once, when it is made. A refusal is shown without our source."""

import os
import subprocess
import sys

import pytest

import mazelab as ml
from mazelab.formats import read_upload
from tests.support import ROOT

INSIDE_OUT = "1,1,1,0,1\n1,0,1,0,1\n1,0,1,1,1\n1,1,1,0,1\n"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (INSIDE_OUT, 'give walls="0"'),
        ("S #  \n  #  \n   ", "No goal is marked"),
        ("0,1,0\n,,\n0,0,0\n", "Left out line 2: a row of empty cells"),
        (",,\n0,1,0\n0,0,0\n", "Left out line 1: a row of empty cells"),
        ("0;1;0\n0;0;0\n;;\n;;\n", "Left out line 3 and 1 more"),
        ("S#.\n   \n.#G\n", "Left out line 2: a row of spaces"),
        ("   \nS#.\n.#G\n", "Left out line 1: a row of spaces"),
    ],
)
def test_a_guess_is_printed_once(text, words, tmp_path, capsys):
    (tmp_path / "maze").write_text(text)
    for make in lambda: ml.parse(text), lambda: ml.load(tmp_path / "maze"):
        print(make())
        out, err = capsys.readouterr()
        assert (err.count(words), out.count(words)) == (1, 0)


def test_clean_text_and_examples_are_silent(capsys):
    for text in "0 1\n0 0\n\n", "\n    S#\n    .G\n    ", "2,2\n,\n0,1\n0,0\n", "###\nS G\n###\n":
        ml.parse(text)
    for path in (ROOT / "mazes").iterdir():
        ml.example(path.stem)
    assert capsys.readouterr() == ("", "")


def test_an_upload_prints_nothing_and_offers_no_option(capsys):
    assert read_upload(INSIDE_OUT.encode()).notes[0].endswith("swap 0 and 1.")
    assert capsys.readouterr() == ("", "")


def test_a_notebook_shows_a_guess_as_output_and_a_refusal_with_the_learners_lines(tmp_path):
    cell = 'import mazelab as ml\ndef mine():\n    return ml.parse("0 7")\nml.parse("S.."); mine()'
    command = [sys.executable, "-m", "IPython", "-c", cell]
    env = os.environ | {"IPYTHONDIR": str(tmp_path)}
    shown = subprocess.run(command, env=env, text=True, capture_output=True).stdout.splitlines()
    assert "Note: No goal is marked" in shown[0]
    assert shown[1:3] == ['----> 4 ml.parse("S.."); mine()', '----> 3 return ml.parse("0 7")']
    assert "Line 1, column 3: '7' is not 0 or 1" in shown[3] and len(shown) == 6
