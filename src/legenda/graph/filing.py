"""Which vocabulary an imported file belongs to, and which older file it replaces.

Names and folders change between versions, and unrelated vocabularies share them, so the
evidence is what a file holds.
"""

import re
from collections.abc import Hashable, Iterable, Set
from itertools import count
from pathlib import Path

from legenda.graph.names import slug
from legenda.graph.rdf_meaning import SCHEME_TYPES, resolved_statements
from legenda.graph.terms import VOCABULARY, node, term
from legenda.graph.vocabulary import FileSet, GraphFile

_ENOUGH_SHARED = 0.5
_KIND_WORDS = re.compile(r"(?<![^-])(?:concepts|nodes|edges|relations|triples|links)(?![^-])")
_LABELS = (term("skos:prefLabel"), term("rdfs:label"))
_SCHEMES = {node(iri) for iri in SCHEME_TYPES}
_TYPE = term("rdf:type")


def file_away(
    files: Iterable[GraphFile], known: list[FileSet], name: str | None, base: str | None
) -> dict[str, bool]:
    """Put the files into the vocabularies, adding to `known` as needed.

    Returns the names of those that changed, each with whether it lost an older file.
    Files that come in one call never replace each other.
    """
    changed: dict[str, bool] = {}
    fresh: set[str] = set()
    # The main table of concepts goes first, since it gives the vocabulary its name.
    for file in sorted(files, key=lambda file: (file.kind != "concepts", -len(file.rows))):
        home = _named(known, name) if name else _home(file, known, fresh)
        kept = [
            old
            for old in home.files
            if old.path in fresh - {file.path}
            or not (_is_version(file, old, home) or _takes_place(file, old, named=bool(name)))
        ]
        changed[home.name] = changed.get(home.name, False) or len(kept) < len(home.files)
        home.files = [*kept, file]
        home.base = base or home.base
        fresh.add(file.path)
    return changed


def _named(known: list[FileSet], name: str) -> FileSet:
    if not any(each.name == name for each in known):
        known.append(FileSet(name, f"{VOCABULARY}{slug(name)}/"))
    return next(each for each in known if each.name == name)


def _home(file: GraphFile, known: list[FileSet], fresh: set[str]) -> FileSet:
    folder = Path(file.path).parent
    candidates = [each for each in reversed(known) if _belongs(file, each)]
    if candidates:  # Ids such as 1, 2, 3 fit several, so take the nearest, then the latest.
        return max(
            candidates,
            key=lambda each: (
                any(old.path == file.path for old in each.files),
                any(old.path in fresh and Path(old.path).parent == folder for old in each.files),
                any(Path(old.path).parent == folder for old in each.files),
            ),
        )
    stem, taken = _default_name(file), {slug(each.name) for each in known}
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return _named(known, next(name for name in names if name not in taken))


def _default_name(file: GraphFile) -> str:
    """The file's name without words such as `edges`; if that leaves nothing, its folder's."""
    path = Path(file.path)
    stem = "" if file.kind == "attributes" else slug(Path(path.name.removesuffix(".gz")).stem)
    return slug(_KIND_WORDS.sub("", stem)) or slug(path.parent.name) or "vocabulary"


def _belongs(file: GraphFile, home: FileSet) -> bool:
    if any(_is_version(file, old, home) for old in home.files):
        return True
    tables = [old for old in home.files if old.kind != "rdf"]
    if file.kind == "rdf" or not tables:
        return False
    folder, name = Path(file.path).parent, _default_name(file)
    if any(Path(old.path).parent == folder and _default_name(old) == name for old in tables):
        return True
    declared = home.of_kind("concepts")
    if file.kind == "concepts" and declared:
        return any(_overlap(_facts(file, home), _facts(old, home)) for old in declared)
    if file.kind == "concepts":
        return _mostly_in(_ids(tables), _ids([file]))
    return _mostly_in(_ids([file]), _ids(declared or tables))


def _is_version(new: GraphFile, old: GraphFile, home: FileSet) -> bool:
    """Whether a file is evidently another version of an older one."""
    if new.path == old.path:
        return True
    if new.kind != old.kind or not set(old.columns) <= set(new.columns):
        return False
    if new.kind == "rdf" and _schemes(new, home) & _schemes(old, home):
        return True
    return _mostly_in(_facts(old, home), _facts(new, home))


def _takes_place(new: GraphFile, old: GraphFile, *, named: bool) -> bool:
    """The weaker evidence that is enough once both are known to be of one vocabulary."""
    same_name = Path(new.path).name == Path(old.path).name
    return new.kind == old.kind and (same_name or (named and new.columns == old.columns))


def _schemes(file: GraphFile, home: FileSet) -> set[str]:
    return {
        subject
        for subject, predicate, value in resolved_statements(file, home.base)
        if predicate == _TYPE and value in _SCHEMES and subject.startswith("<")
    }


def _facts(file: GraphFile, home: FileSet) -> Set[Hashable]:
    """What the next version of a file would mostly repeat: its labelled concepts, or its rows."""
    if file.kind == "rdf":
        statements = set(resolved_statements(file, home.base))
        return {each for each in statements if each[1] in _LABELS} or statements
    return {row[:2] if file.kind == "concepts" else row for row in file.rows}


def _ids(files: Iterable[GraphFile]) -> set[str]:
    ends = {"concepts": (0, 1), "attributes": (0,), "links": (0, 1), "edges": (0, 2)}
    return {row[at] for file in files for at in ends[file.kind] for row in file.rows}


def _mostly_in(part: Set[Hashable], whole: Set[Hashable]) -> bool:
    return len(part & whole) >= _ENOUGH_SHARED * len(part)


def _overlap(one: Set[Hashable], other: Set[Hashable]) -> bool:
    return _mostly_in(one, other) or _mostly_in(other, one)
