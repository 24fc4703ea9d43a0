"""Browsing figures, and drawing their images."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from legenda import images
from legenda.errors import NotFoundError
from legenda.library.contents import Contents
from legenda.library.ingest.analysis import recogniser_for
from legenda.library.queries.paging import Page, page_of
from legenda.library.queries.sources import SourceQueries
from legenda.records import NO_DIAGRAM
from legenda.store import browse
from legenda.store.browse import Origin
from legenda.store.figures import Outline

_SMALL_FILE = 1 << 18
# For small files only, since the cache holds on to them. SVGs, the slow ones, are small.
_cached_thumbnail = lru_cache(maxsize=256)(images.thumbnail)


class FigureQueries:
    """The figures of a library."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents

    def outlines(self, keys: Iterable[str] | None = None) -> list[Outline]:
        """All figures, or those with these keys, without their images."""
        every = self._contents.outlines()
        if keys is None:
            return every
        by_key = {figure.key: figure for figure in every}
        return [by_key[key] for key in keys if key in by_key]

    def origins(self, figures: Iterable[Outline]) -> dict[str, Origin]:
        """Where each figure stands, by key."""
        with self._contents.database.read() as connection:
            return browse.origins(connection, [figure.key for figure in figures])

    def page(
        self, number: int, size: int, *, kind: str | None = None, source: str | None = None
    ) -> Page[Outline]:
        """The newest first, but linked diagrams before the rest; of a source, in reading order.

        `source` is the key of a source or a folder.
        """
        figures = [f for f in self._listed(source) if kind in (None, f.recognition.kind)]
        return page_of(figures, number, size)

    def hidden(self) -> list[Outline]:
        keys = self._contents.verdicts().hidden
        return [f for f in self._contents.outlines(hidden=True) if f.key in keys] if keys else []

    def kinds_in_use(self, source: str | None = None) -> list[tuple[str, int]]:
        return Counter(figure.recognition.kind for figure in self._listed(source)).most_common()

    def known_kinds(self) -> tuple[str, ...]:
        return recogniser_for(self._contents.settings()).kinds

    def picture(self, image_hash: str, side: int, *, hidden: bool = False) -> bytes:
        """A stored image, drawn afresh as a PNG: nothing of the file itself reaches a browser."""
        with self._contents.database.read() as connection:
            withheld = () if hidden else self._contents.verdicts(connection).hidden
            content = browse.image(connection, image_hash, withheld)
        if content is None:
            raise NotFoundError("No figure of the library has this image.")
        draw = _cached_thumbnail if len(content) < _SMALL_FILE else images.thumbnail
        return draw(content, side)

    def _listed(self, source: str | None) -> list[Outline]:
        if source:
            return SourceQueries.of(self._contents).figures(source)
        # A folder's stray images are added last, and would otherwise open every gallery.
        newest = self.outlines()[::-1]
        return sorted(newest, key=lambda f: (not f.link.concept, f.recognition.kind == NO_DIAGRAM))
