"""A document as a flow of headings, paragraphs and pictures, and the figures in such a flow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias

from legenda.images import Placement
from legenda.readers.documents import captions
from legenda.readers.documents.pairing import paired_captions
from legenda.readers.documents.unrendered import Unrendered
from legenda.readers.image_files import AS_IT_IS, LoadedImage, load_image
from legenda.readers.options import Item, ReadOptions
from legenda.records import Dependency, Figure, Problem


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_caption: bool = False
    """Set where the document styles it as one."""
    refers_to: tuple[str, ...] = ()
    """The anchors of its cross-references."""


@dataclass(frozen=True, kw_only=True)
class Picture:
    image: str | LoadedImage = field(repr=False)
    """A path or URL as the document writes it, or the image itself."""
    place: str
    caption: str = ""
    alt: str = ""
    anchors: tuple[str, ...] = ()
    words: str = ""
    page: int | None = None
    folders: tuple[Path, ...] = ()
    """Where else a relative path may start."""
    placement: Placement = AS_IT_IS


Block: TypeAlias = Heading | Paragraph | Picture | Problem | Dependency


def unrendered(kind: str, place: str) -> Picture:
    """A picture that is only counted."""
    return Picture(image=LoadedImage(error=kind, unrendered=kind), place=place)


def figures(blocks: Iterable[Block], document: Path, options: ReadOptions) -> Iterator[Item]:
    """Each picture with its caption, heading and paragraph; then what was not rendered."""
    flow: list[Heading | Paragraph | Picture] = []
    for block in blocks:
        if isinstance(block, Problem | Dependency):
            yield block
        elif isinstance(block, Picture):
            flow.append(block)
        elif (text := captions.tidy(block.text)) or isinstance(block, Heading):
            flow.append(replace(block, text=text))
    ids = captions.FigureIds(document.name)
    skipped = Unrendered()
    for picture, caption, heading, context in _in_context(_with_captions(flow)):
        image = picture.image
        if isinstance(image, str):
            image = load_image(image, document, options, picture.folders, picture.placement)
        yield from image.dependencies
        if image.unrendered:
            skipped.add(image.unrendered, picture.place)
        elif image.error:
            yield Problem(str(document), picture.place, image.error)
        else:
            yield Figure(
                image=image.data,
                id=ids.next(caption.number, image.name or picture.place),
                caption=caption.text,
                heading=heading,
                context=context,
                words=picture.words,
                name=image.name,
                page=picture.page,
                place=picture.place,
            )
    yield from skipped.warnings(str(document))


_Flow: TypeAlias = Sequence[Heading | Paragraph | Picture]


def _with_captions(flow: _Flow) -> _Flow:
    """Moves each caption paragraph into the pictures that it stands beside."""
    loose = {
        at: block.text
        for at, block in enumerate(flow)
        if isinstance(block, Paragraph) and (block.is_caption or captions.labelled(block.text))
    }
    alts = {
        at: captions.described(block.alt)
        for at, block in enumerate(flow)
        if isinstance(block, Picture) and not block.caption
    }
    given, moved = paired_captions(alts, loose)
    return [
        replace(block, caption=given[at]) if isinstance(block, Picture) and at in given else block
        for at, block in enumerate(flow)
        if at not in moved
    ]


def _in_context(flow: _Flow) -> Iterator[tuple[Picture, captions.Caption, str, str]]:
    """The paragraph is the first that refers to the picture, else the nearest in its section."""
    referring: dict[str, str] = {}
    following = [""] * (len(flow) + 1)
    for at, block in reversed(list(enumerate(flow))):
        if isinstance(block, Paragraph):
            following[at] = text = captions.shortened(block.text)
            referring |= dict.fromkeys((*block.refers_to, *captions.mentions(block.text)), text)
        elif isinstance(block, Picture):
            following[at] = following[at + 1]
    heading = previous = ""
    for at, block in enumerate(flow):
        if isinstance(block, Heading):
            heading, previous = block.text, ""
        elif isinstance(block, Paragraph):
            previous = following[at]
        else:
            caption = captions.as_caption(block.caption)
            if not caption.text:
                alt = captions.as_caption(captions.described(block.alt))
                caption = alt._replace(number=caption.number or alt.number)
            cited = (referring.get(name) for name in (*block.anchors, caption.number))
            yield block, caption, heading, next(filter(None, cited), previous or following[at])
