"""Reading a YOLO data set: images, a text file of boxes for each, and the names of the classes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from legenda import images
from legenda.diagrams.yolo.names import class_names, main_kind
from legenda.errors import InputError
from legenda.readers.limits import read_bytes
from legenda.readers.text import read_text
from legenda.records import NO_DIAGRAM, Box, Figure, FigureLabels, Problem, Region

SPLITS = ("train", "val", "test")

_YAML = (".yaml", ".yml")
_NAME_LISTS = ("classes.txt", "labels/classes.txt", "obj.names")
_SLACK = 0.01
"""Labelling tools round, and so overshoot the image's edge a little."""


def is_dataset(path: Path) -> bool:
    """Whether the path is a data set's YAML file, or a folder with one or with a list of names."""
    return _description(path) is not None


def read_dataset(path: Path, splits: tuple[str, ...] = SPLITS) -> Iterator[Figure | Problem]:
    """Each image of the splits once, with its boxes; its kind is that of the largest.

    Where the data set has none of these splits, all its images are read. Raises `InputError` if
    its description cannot be used.
    """
    description = _description(path)
    if description is None:
        raise InputError(f"{path}: this is no YOLO data set. It needs data.yaml or classes.txt.")
    try:
        settings = _settings(description)
        root = path if path.is_dir() else path.parent
        files = dict.fromkeys(_image_files(root, settings, splits))
    except InputError as error:
        raise InputError(f"{description}: {error}") from error
    if not files:
        raise InputError(f"{description}: the data set has no images. Check its paths.")
    for file in files:
        yield from _figure(file, root, settings["names"])


def _description(path: Path) -> Path | None:
    if not path.is_dir():
        return path if path.suffix.lower() in _YAML else None
    usual = [path / f"{stem}{suffix}" for stem in ("data", "dataset") for suffix in _YAML]
    has_labels = any(path.glob("labels")) or any(path.glob("*/labels"))
    others = sorted(file for file in path.iterdir() if has_labels and file.suffix in _YAML)
    candidates = (*usual, *others, *(path / name for name in _NAME_LISTS))
    return next((file for file in candidates if file.is_file()), None)


def _settings(description: Path) -> dict[str, Any]:
    text = read_text(description)
    if description.suffix.lower() not in _YAML:
        return {"names": class_names(text.strip().splitlines())}
    try:
        # All scalars stay text, so that a class called `no` or `010` keeps its name.
        settings = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"this is not valid YAML ({' '.join(str(error).split())}).") from error
    names = class_names(settings.get("names")) if isinstance(settings, dict) else {}
    if not names:
        raise InputError("it names no classes. Add a list such as `names: [stack, queue]`.")
    return {**settings, "names": names}


def _image_files(
    root: Path, settings: Mapping[str, Any], splits: tuple[str, ...]
) -> Iterator[Path]:
    given = [name for name in SPLITS if settings.get(name) not in (None, "", "null", "~")]
    if not given:
        yield from _images_under(root)
    for split in [name for name in given if name in splits] or given:
        entries = settings[split] if isinstance(settings[split], list) else [settings[split]]
        for entry in entries:
            place = _locate(root, str(settings.get("path", "")), str(entry))
            if place is None and split != "test":  # Exports name a test split that they lack.
                raise InputError(f"`{split}` names {entry}, which does not exist. Correct it.")
            if place and place.is_dir():
                yield from _images_under(place)
            elif place:
                lines = filter(None, map(str.strip, read_text(place).splitlines()))
                yield from (place.parent / line for line in lines)


def _locate(root: Path, base: str, entry: str) -> Path | None:
    # A data set that was moved has a stale `path`, and Roboflow writes a needless `../`.
    entry = entry.replace("\\", "/")
    places = (root / base / entry, root / entry, root / entry.removeprefix("../"))
    return next((place for place in places if place.exists()), None)


def _images_under(folder: Path) -> list[Path]:
    # YOLO reads BMP too. Listing those files reports them, instead of passing them over.
    suffixes = images.SUFFIXES | {".bmp"}
    files = (file for file in folder.rglob("[!.]*") if file.suffix.lower() in suffixes)
    return sorted(file for file in files if file.is_file())


def _label_file(image: Path) -> Path:
    """Under `labels` in place of the last `images` of the path; else beside the image."""
    beside = image.with_suffix(".txt")
    folder = next((above for above in image.parents if above.name == "images"), None)
    apart = folder.with_name("labels") / beside.relative_to(folder) if folder else beside
    return apart if apart.exists() else beside


def _figure(file: Path, root: Path, names: Mapping[int, str]) -> Iterator[Figure | Problem]:
    labels, regions = _label_file(file), []
    source, place = file, ""
    try:
        data = read_bytes(file)
        size = images.open_image(data).size
        source = labels
        text = read_text(labels) if labels.exists() and labels.stat().st_size else ""
        for number, line in enumerate(text.splitlines(), 1):
            place = f"line {number}"
            regions += [_region(line, names, size)] if line.strip() else []
    except InputError as error:
        # With a box missing the image would teach the wrong thing, so all of it is left out.
        yield Problem(str(source), place, str(error))
        return
    if not labels.exists():
        yield Problem(str(file), "", "it has no label file, so it counts as no diagram.", "warning")
    diagrams = tuple(region for region in regions if region.kind != NO_DIAGRAM)
    yield Figure(
        image=data,
        id=(file.relative_to(root) if file.is_relative_to(root) else file).as_posix(),
        name=file.name,
        source=str(file),
        labels=FigureLabels(main_kind(diagrams), regions=diagrams),
    )


def _region(line: str, names: Mapping[int, str], size: tuple[int, int]) -> Region:
    try:
        number, *shares = map(float, line.split())
    except ValueError:
        raise InputError("this is not a row of numbers: class, x, y, width, height.") from None
    if number not in names:
        raise InputError(f"class {number:g} has no name. Add it to the data set's names.")
    if not all(-_SLACK <= share <= 1 + _SLACK for share in shares):
        raise InputError("a coordinate lies outside 0 to 1. Divide pixels by the image's size.")
    return Region(names[int(number)], 1.0, _box(shares, size))


def _box(shares: list[float], size: tuple[int, int]) -> Box:
    """From a centre and a size, or from the corners of a polygon."""
    if len(shares) == 4:
        x, y, width, height = shares
        xs, ys = [x - width / 2, x + width / 2], [y - height / 2, y + height / 2]
    elif len(shares) >= 6 and len(shares) % 2 == 0:
        xs, ys = shares[::2], shares[1::2]
    else:
        raise InputError(f"the row has {len(shares)} numbers after its class, and a box has 4.")
    edges = zip((min(xs), min(ys), max(xs), max(ys)), size * 2, strict=True)
    x0, y0, x1, y1 = (round(min(max(share, 0), 1) * side) for share, side in edges)
    if x0 == x1 or y0 == y1:
        raise InputError("the box is empty. Remove the row.")
    return x0, y0, x1, y1
