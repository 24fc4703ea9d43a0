"""Which files a document may name: those of the added tree and of its own project."""

import errno
import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from legenda.errors import InputError

_PROJECT_MARKS = (
    ".git", ".hg", ".obsidian", ".latexmkrc", "latexmkrc", "mkdocs.yml", "mkdocs.yaml", "conf.py",
    "book.toml", "_config.yml", "_quarto.yml", "_toc.yml", "myst.yml", "hugo.toml", "package.json",
    "pyproject.toml", "main.tex",
)  # fmt: skip
_PICTURE_FOLDERS = frozenset({
    "art", "asset", "attachment", "diagram", "drawing", "fig", "figure", "graphic", "illustration",
    "image", "img", "media", "pic", "picture", "plot", "resource", "static",
})  # fmt: skip
_PICTURE_FOLDER_REACH = 2


class Search(NamedTuple):
    found: Path | None
    """The real path."""
    missing: list[Path]
    """The allowed places that were tried in vain."""
    cause: str
    """What to say if nothing was found."""


@dataclass(frozen=True)
class Confinement:
    """The folders that one document may read from."""

    folder: Path
    """The document's own."""
    top: Path
    """The highest of its folder, the added tree and its project."""

    @classmethod
    def of(cls, document: Path, root: Path | None) -> "Confinement":
        folder = Path(os.path.realpath(document.parent))
        tree = Path(os.path.realpath(root)) if root else folder
        tops = [tree if folder.is_relative_to(tree) else folder, _project(folder)]
        return cls(folder, min(tops, key=lambda top: len(top.parts)))

    @property
    def folders(self) -> list[Path]:
        """The document's folder and those above it, up to the top."""
        above = takewhile(lambda folder: folder.is_relative_to(self.top), self.folder.parents)
        return [self.folder, *above]

    def first_file(self, candidates: Iterable[Path]) -> Search:
        """The first candidate that is a file and may be read. The first is the likeliest."""
        missing: list[Path] = []
        cause = "there is no such file. Correct the path."
        for number, candidate in enumerate(candidates):
            try:
                real = self._resolve(candidate)
            except InputError as error:
                cause = str(error) if number == 0 else cause
                continue
            if real.is_file():
                return Search(real, missing, "")
            if not real.exists():
                missing.append(real)
        return Search(None, missing, cause)

    def _resolve(self, path: Path) -> Path:
        """The real place of `path`, which need not exist. Raises `InputError` if it is barred."""
        try:
            real = Path(os.path.realpath(path))
            if not self._holds(real):
                raise InputError(
                    "the path leaves the added folder and the document's project, so it was not "
                    "followed. Add a folder that holds both files."
                )
            real.stat()
        except ValueError as error:
            raise InputError("this is not a valid path.") from error
        except OSError as error:
            if error.errno == errno.ELOOP:
                raise InputError("the path is a loop of symbolic links.") from error
            if error.errno not in (errno.ENOENT, errno.ENOTDIR):
                raise InputError(f"the path cannot be followed ({error.strerror}).") from error
        return real

    def _holds(self, real: Path) -> bool:
        if real.is_relative_to(self.top):
            return True
        # Loose notes have no project file, but `../images/` is plainly theirs.
        return any(
            real.parent.is_relative_to(above) and _is_picture_folder(real.parent.relative_to(above))
            for above in _private(self.folder)[1 : 1 + _PICTURE_FOLDER_REACH]
        )


def _is_picture_folder(relative: Path) -> bool:
    name = relative.parts[0] if relative.parts else ""
    return name.lower().lstrip("_").removesuffix("s") in _PICTURE_FOLDERS


def _private(folder: Path) -> list[Path]:
    """The folder and those above it, short of the home folder and the file system's root."""
    home = Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111 (it never raises)
    return list(takewhile(lambda up: up not in (home, up.parent), [folder, *folder.parents]))


def _project(folder: Path) -> Path:
    """The enclosing repository; else the highest folder with a project's file; else `folder`."""
    project = folder
    for above in _private(folder):
        marks = [mark for mark in _PROJECT_MARKS if os.path.lexists(above / mark)]
        if marks:
            project = above
        if ".git" in marks:
            break
    return project
