"""A page as blocks of ink: lines of text, shapes, and whole connected drawings."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from legenda.diagrams.numerics import Numbers, Runs
from legenda.images import resize_keeping_lines

Array: TypeAlias = NDArray[np.float32]

SCALE = 640
"""Pages are studied at this many pixels squared, whatever their shape."""
MOST_BLOCKS = 96
_MOST_BLOTS = 6000
_EDGE_CONTRAST = 14
_SAMPLING = 5
"""One edge pixel in this many is looked at closely."""
_TALLEST_LETTER = 30
_LARGEST_CONTAINER = 0.5
"""A frame around more of the page than this does not swallow what it holds."""


@dataclass(frozen=True)
class Blocks:
    """The largest blocks of a page, a row each."""

    size: tuple[int, int]
    """The page's size at the scale of `boxes`."""
    boxes: Array
    looks: Array
    """Each block's place, shape, texture and colour."""
    moats: Array
    """For two blocks, the widest gap that any chain of blocks from one to the other must cross."""


def find_blocks(page: Image.Image) -> Blocks | None:
    """None for a blank page.

    Ink is found by its edges, which a tinted or shaded background does not disturb. A blot is a
    connected piece of it; small blots join into lines, and a block takes in what lies inside it.
    """
    scale = min(SCALE / math.sqrt(page.width * page.height), 4 * SCALE / max(page.size))
    size = max(2, round(page.width * scale)), max(2, round(page.height * scale))
    planes = np.stack([np.asarray(band) for band in resize_keeping_lines(page, size).split()])
    pixels = np.moveaxis(planes, 0, 2)
    across, down = _contrast(planes.swapaxes(1, 2)).T, _contrast(planes)
    edges = np.maximum(across, down) > _EDGE_CONTRAST
    runs = Runs.of(edges, corners_touch=True)
    if not runs.count:
        return None
    blots = _bounds(runs.boxes, runs.parts, runs.count)
    owners = _owners(blots, size)
    count = int(owners.max()) + 1
    boxes = _bounds(blots, owners, count)
    places = np.divmod(np.flatnonzero(edges)[::_SAMPLING], size[0])
    traits = _edge_traits(pixels, across, down, *places)
    bins = owners[runs.at(*places)] + 1
    samples = np.bincount(bins, minlength=count + 1)[1:].clip(min=1)
    texture = np.column_stack([np.bincount(bins, trait, count + 1)[1:] for trait in traits])
    looks = [
        _shapes(boxes, size, _SAMPLING * samples),
        _grains(blots, owners, boxes),
        4 * texture / samples[:, None],
        _fills(pixels, boxes),
    ]
    return Blocks(size, boxes, np.hstack(looks).astype(np.float32), _moats(boxes))


def areas(boxes: Array) -> Array:
    return np.asarray((boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1]))


def bounds_of(boxes: Array) -> Array:
    """The box around the boxes."""
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def gaps(boxes: Array) -> Array:
    """The room between each two boxes, across or down, whichever is more."""
    ahead = np.maximum(boxes[:, None, 0] - boxes[:, 2], boxes[:, None, 1] - boxes[:, 3])
    return np.asarray(np.maximum(ahead, ahead.T).clip(min=0))


def _contrast(planes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """How far each pixel differs from the one below, in the channel that differs most."""
    upper, lower = planes[:, :-1], planes[:, 1:]
    steps: NDArray[np.uint8] = np.zeros_like(planes[0])
    (np.maximum(upper, lower) - np.minimum(upper, lower)).max(axis=0, out=steps[:-1])
    return steps


def _bounds(boxes: Array, groups: Numbers, count: int) -> Array:
    """The box around each group's boxes. Group -1 is left out."""
    signs = np.array([1, 1, -1, -1], np.float32)
    bounds = np.full((count + 1, 4), np.inf, np.float32)
    np.minimum.at(bounds, groups, boxes * signs)
    return bounds[:-1] * signs


def _owners(blots: Array, size: tuple[int, int]) -> Numbers:
    """The block of each blot, numbered from the largest, or -1 for those past `MOST_BLOCKS`."""
    lines = _lines(blots, size)
    boxes = _bounds(blots, lines, int(lines.max()) + 1)
    order = np.argsort(-areas(boxes), kind="stable")
    large, small = boxes[order[: 2 * MOST_BLOCKS], None], boxes[None]
    holds = (large[..., :2] <= small[..., :2] + 1) & (large[..., 2:] >= small[..., 2:] - 1)
    holds = holds[..., 0] & holds[..., 1] & (areas(large) < _LARGEST_CONTAINER * math.prod(size))
    holds[np.arange(len(large)), order[: len(large)]] = True
    holders = np.where(holds.any(axis=0), holds.argmax(axis=0), len(large))
    ranks = np.unique(holders, return_inverse=True)[1]
    return np.where((ranks < MOST_BLOCKS) & (holders < len(large)), ranks, -1)[lines]


def _lines(blots: Array, size: tuple[int, int]) -> Numbers:
    """Number the blots so that letters and words within a space of each other share a number."""
    heights = blots[:, 3] - blots[:, 1]
    letters = np.flatnonzero((heights <= _TALLEST_LETTER) & (heights > 3))[:_MOST_BLOTS]
    smear = np.zeros(size[::-1], bool)
    for x0, y0, x1, y1 in blots[letters].astype(int).tolist():
        reach, middle = min(2 + (y1 - y0) // 4, 6), (y0 + y1) // 2
        smear[middle - 2 : middle + 2, max(0, x0 - reach) : x1 + reach] = True
    runs = Runs.of(smear, corners_touch=False)
    columns, rows = ((blots[:, :2] + blots[:, 2:]) // 2).astype(int).T
    lines = np.where(heights <= _TALLEST_LETTER, runs.at(rows, columns), -1)
    lines = np.where(lines >= 0, lines, runs.count + np.arange(len(blots)))
    return np.unique(lines, return_inverse=True)[1]


def _shapes(boxes: Array, size: tuple[int, int], edge_counts: Numbers) -> Array:
    sides, page = boxes[:, 2:] - boxes[:, :2], np.tile(size, (len(boxes), 1))
    return np.column_stack(
        [
            4 * boxes / np.tile(page, 2) - 2,
            4 * sides / page,
            np.log(sides / 24),
            2 * np.log(page[:, 0] / SCALE),
            4 * np.minimum(edge_counts / areas(boxes), 1) - 2,
            np.log(edge_counts / 400) / 2,
        ]
    )


def _grains(blots: Array, owners: Numbers, boxes: Array) -> Array:
    """How many blots a block has, how much of it the largest spans, and their usual height."""
    blots, owners = blots[owners >= 0], owners[owners >= 0]
    counts, largest = np.bincount(owners), np.zeros(len(boxes), np.float32)
    np.maximum.at(largest, owners, areas(blots))
    heights = np.bincount(owners, np.log((blots[:, 3] - blots[:, 1]) / 10)) / counts
    return np.column_stack([np.log(counts) - 1, 2 * largest / areas(boxes) - 1, heights])


def _edge_traits(
    pixels: NDArray[np.uint8],
    across: NDArray[np.uint8],
    down: NDArray[np.uint8],
    rows: Numbers,
    columns: Numbers,
) -> list[NDArray[np.generic]]:
    """For each edge pixel: its sharpness, its direction, whether it runs straight on, its ink."""
    height, width = across.shape
    below = [np.minimum(rows + step, height - 1) for step in (0, 1, 4, 9, 15)]
    right = [np.minimum(columns + step, width - 1) for step in (0, 1, 4, 9, 15)]
    sideways, upright = across[rows, columns] / 255, down[rows, columns] / 255
    darker = np.minimum(pixels[rows, columns], pixels[below[1], right[1]]).T.copy() / np.float32(
        255
    )
    lightness, (red, green, blue) = darker.mean(axis=0), darker
    return [
        sideways,
        upright,
        sideways < 0.02,
        upright < 0.02,
        np.all([across[row, columns] > _EDGE_CONTRAST for row in below], axis=0),
        np.all([down[rows, column] > _EDGE_CONTRAST for column in right], axis=0),
        lightness < 0.25,
        lightness > 0.65,
        lightness - 0.5,
        darker.max(axis=0) - darker.min(axis=0) > 0.12,
        2 * (red - green),
        2 * (blue - green),
    ]


def _fills(pixels: NDArray[np.uint8], boxes: Array) -> Array:
    """The mean darkness and tint of each box, and how much of it is white."""
    grid = (np.arange(12) + 0.5) / 12
    places = (boxes[:, :2, None] + (boxes[:, 2:] - boxes[:, :2])[..., None] * grid).astype(int)
    samples = pixels[places[:, 1, :, None], places[:, 0, None, :]].reshape(len(boxes), -1, 3)
    red, green, blue = samples.mean(axis=1).T / 64
    white = (samples > 250).mean(axis=(1, 2))
    return np.column_stack([4 - green, 3 * (red - green), 3 * (blue - green), 2 * white])


def _moats(boxes: Array) -> Array:
    """Floyd and Warshall's method, with a chain's widest gap as its length."""
    moats = gaps(boxes)
    for via in range(len(boxes)):
        np.minimum(moats, np.maximum(moats[:, via, None], moats[via]), out=moats)
    return moats
