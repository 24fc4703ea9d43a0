"""Listing the files of a folder that Legenda can read."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from legenda.readers.formats import reader_for
from legenda.readers.limits import MAX_NESTING
from legenda.readers.own_output import is_exported_data_set, is_site_part, output_kind
from legenda.records import Problem

# Besides dot files: Office's lock files, and what unpacking a zip made on a Mac leaves.
_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")
_THEME_PART = re.compile(
    r"(?:^|/)(?:_includes|_layouts|_templates|layouts/(?:_default|partials|shortcodes))/.*\.html$"
    r"|(?:^|/)(?:web)?fonts/.*\.svg$"
)
"""A site's templates and typefaces, which would pass for pages and figures."""
_NAMES_SHOWN = 3


def supported_files(folder: Path) -> Iterator[Path | Problem]:
    """The readable files under a folder in name order, then word of those passed over."""
    root, skipped, found = folder.resolve(), 0, 0
    own_output: list[Path] = []
    for entry in _entries(folder, depth=0):
        if isinstance(entry, Problem):
            yield entry
        elif entry.name.startswith(_HIDDEN_PREFIXES):
            skipped += 1
        elif entry.is_symlink() and (cause := _why_not_follow(entry, root)):
            yield Problem(str(entry), "", f"not followed: {cause}.", "warning")
        elif _is_exported(entry):
            own_output.append(entry)
        elif reader_for(entry) is None or _THEME_PART.search(entry.relative_to(folder).as_posix()):
            skipped += 1
        elif output_kind(entry):
            own_output.append(entry)
        else:
            found += 1
            yield entry
    if own_output:
        names = ", ".join(str(path.relative_to(folder)) for path in own_output[:_NAMES_SHOWN])
        more = " and more" if len(own_output) > _NAMES_SHOWN else ""
        cause = f"skipped what Legenda itself wrote: {names}{more}. Name a file to read it anyway."
        yield Problem(str(folder), "", cause, "warning")
    if skipped:
        noun = "file" if skipped == 1 else "files"
        yield Problem(
            str(folder), "", f"skipped {skipped} hidden or unsupported {noun}.", "warning"
        )
    if not found and not own_output:
        yield Problem(str(folder), "", "it holds no file that Legenda reads.", "warning")


def label_folder(file: Path, folder: Path) -> str | None:
    """The subfolder that holds the file; or the folder itself, if it has no subfolders."""
    *subfolders, _name = file.relative_to(folder).parts
    if subfolders:
        return subfolders[0]
    shown = (entry for entry in folder.iterdir() if not entry.name.startswith(_HIDDEN_PREFIXES))
    return None if any(entry.is_dir() for entry in shown) else folder.resolve().name


def _entries(folder: Path, depth: int) -> Iterator[Path | Problem]:
    if depth > MAX_NESTING:
        yield Problem(str(folder), "", f"folders nest past the limit of {MAX_NESTING} levels.")
        return
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield Problem(str(folder), "", f"the folder cannot be listed: {error.strerror}.")
        return
    for entry in entries:
        path = folder / entry.name
        is_open = entry.is_dir(follow_symlinks=False) and not path.name.startswith(_HIDDEN_PREFIXES)
        if is_open and not _is_exported(path):
            yield from _entries(path, depth + 1)
        else:
            yield path


def _is_exported(entry: Path) -> bool:
    return is_site_part(entry) or (entry.is_dir() and is_exported_data_set(entry))


def _why_not_follow(link: Path, root: Path) -> str | None:
    try:
        target = link.resolve(strict=True)
    except (OSError, RuntimeError):  # Before Python 3.13, a loop is a RuntimeError.
        return "the symbolic link is broken or loops"
    if not target.is_relative_to(root):
        return "the symbolic link leads outside the folder. Name its target to add that"
    if target.is_dir():
        return "the symbolic link leads to a folder that is read anyway"
    return None
