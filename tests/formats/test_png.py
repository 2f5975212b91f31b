import struct
import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

import mazelab as ml
from mazelab.formats import parse_bytes
from tests.formats.helpers import drawn

MAZE = "#S###/#...#/###G#"
WALLS = np.array([[c == "#" for c in row] for row in MAZE.split("/")])


def png(image):
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()


def picture(side=1, margin=0):
    return Image.fromarray(~np.pad(WALLS.repeat(side, 0).repeat(side, 1), margin))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
@pytest.mark.parametrize(("side", "margin"), [(1, 0), (7, 0), (1, 1), (4, 3)])
def test_modes_scales_and_margins(mode, side, margin):
    maze = parse_bytes(png(picture(side, margin).convert(mode)))
    assert drawn(maze) == MAZE
    assert (f"{side}×{side} pixels" in " ".join(maze.notes)) == (side > 1)
    assert ("margin" in " ".join(maze.notes)) == (margin > 0)


def test_transparent_is_floor():
    pixels = np.zeros((*WALLS.shape, 4), np.uint8)
    pixels[WALLS, 3] = 255
    assert drawn(parse_bytes(png(Image.fromarray(pixels)))) == MAZE


def test_sixteen_bits():
    pixels = np.where(WALLS, 1000, 65000).astype(np.uint16)
    assert drawn(parse_bytes(png(Image.fromarray(pixels)))) == MAZE


def test_a_block_in_an_open_field_keeps_its_field():
    walls = np.pad(np.ones((3, 4), bool), 1)
    assert parse_bytes(png(Image.fromarray(~walls))) == ml.Maze(walls)


@pytest.mark.parametrize("colour", [(255, 0, 0), (128, 128, 128), (255, 255, 0)])
def test_colour_is_refused(colour):
    image = picture().convert("RGB")
    image.putpixel((2, 1), colour)
    with pytest.raises(ml.MazeError, match="2 pixels across and 1 down"):
        parse_bytes(png(image))


def test_a_file_cut_short_is_never_another_maze():
    data = png(picture(5))
    outcomes = set()
    for length in range(len(data)):
        try:
            outcomes.add(drawn(parse_bytes(data[:length])))
        except ml.MazeError:
            outcomes.add("refused")
    assert outcomes - {MAZE} == {"refused"}


def test_too_many_pixels_are_refused_from_the_header():
    header = b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 1, 0, 0, 0, 0)
    data = png(picture())[:12] + header + struct.pack(">I", zlib.crc32(header))
    with pytest.raises(ml.MazeError, match="past the limit"):
        parse_bytes(data)


def test_walls_is_not_ignored():
    with pytest.raises(ml.MazeError, match="always black"):
        parse_bytes(png(picture()), walls="0")
