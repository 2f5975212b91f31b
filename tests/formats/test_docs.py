import re

import mazelab as ml
from tests.formats.helpers import drawn, refusal
from tests.support import ROOT

PAGE = (ROOT / "docs/formats.md").read_text(encoding="utf-8")


def test_the_examples_are_the_mazes_they_look_like():
    assert [drawn(ml.parse(text)) for text in re.findall("```maze\n(.*?)```", PAGE, re.S)] == [
        *["S#../...#/##.G"] * 4,
        "#####G#/#...#.#/..#...#/S######",
        "######/#S...#/####G#/######",
        "S##./...G",
        "#######/#S..#.#/###.#.#/#....G#/#######",
        "S.#/...",
    ]


def test_the_message_shown_is_a_real_one():
    assert refusal("2 3\n0 0 0\n0 7 0") in PAGE
