"""An image file on its own."""

from collections.abc import Iterator
from pathlib import Path

from legenda import images
from legenda.readers.limits import read_bytes
from legenda.readers.options import Item, ReadOptions
from legenda.records import Figure


def read(path: Path, options: ReadOptions) -> Iterator[Item]:
    if not options.figures:
        return
    data = read_bytes(path)
    images.media_type(data)
    yield Figure(image=data, id=path.name, name=path.name)
