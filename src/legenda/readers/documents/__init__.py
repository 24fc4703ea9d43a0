"""Readers of notes, books, slides and single images. Each is imported when first used."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path

from legenda.images import SUFFIXES as IMAGE_SUFFIXES
from legenda.readers import diagram_code
from legenda.readers.options import Item, Reader, ReadOptions

_SUFFIXES = {
    "asciidoc.reader": (".adoc", ".asciidoc", ".asc"),
    "epub": (".epub",),
    "typst.reader": (".typ",),
    "diagram_file": diagram_code.SUFFIXES,
    "html.reader": (".html", ".htm", ".xhtml"),
    "latex.reader": (".tex", ".ltx"),
    "markdown.reader": (".md", ".markdown", ".mdx", ".qmd", ".rmd"),
    "pdf.reader": (".pdf",),
    "notebook": (".ipynb",),
    "office.slides": (".pptx",),
    "office.word": (".docx",),
    "rst": (".rst", ".rest"),
    "single_image": tuple(IMAGE_SUFFIXES),
}
_HOLD_PAPERS = ("markdown.reader", "pdf.reader")


def _reader(module: str) -> Reader:
    def read(path: Path, options: ReadOptions) -> Iterator[Item]:
        if options.figures or module in _HOLD_PAPERS or options.treat_as in ("paper", "model"):
            yield from import_module(f"{__name__}.{module}").read(path, options)

    return read


def begun(path: Path, options: ReadOptions) -> AbstractContextManager[None]:
    """A PDF is read in another process, which can start on it while this one is still busy."""
    if path.suffix.lower() != ".pdf" or not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return nullcontext()
    from legenda.readers.documents.pdf import reader

    return reader.begun(path, options)


READERS: dict[str, Reader] = {
    suffix: _reader(module) for module, suffixes in _SUFFIXES.items() for suffix in suffixes
}
