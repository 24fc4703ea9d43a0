"""Which vocabulary an imported file belongs to, and which older file it replaces.

Names and folders change between versions, and unrelated vocabularies share them, so the
evidence is what a file holds.
"""

import re
from collections.abc import Hashable, Iterable, Set
from itertools import count
from pathlib import Path

from legenda.errors import UsageError
from legenda.graph.names import slug
from legenda.graph.rdf_meaning import SCHEME_TYPES, resolved_statements
from legenda.graph.rdf_reader import UNRESOLVED
from legenda.graph.terms import VOCABULARY, node, term
from legenda.graph.vocabulary import FileSet, GraphFile

_MOST = 0.5
_NEARLY_ALL = 0.8
# Ids such as `stack` recur, so a short table may lie wholly within a large, unrelated one.
_FAIR_PART = 0.2
_KIND_WORDS = re.compile(r"(?<![^-])(?:concepts|nodes|edges|relations|triples|links)(?![^-])")
_VERSION_WORDS = re.compile(
    r"\d+|(?<![a-z])(?:v|ver|version|rev|release|old|new|next|latest|updated|draft|final|copy)(?![a-z])"
)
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
        older = [old for old in home.files if old.path not in fresh - {file.path}]
        # Once it is clear that the whole vocabulary is meant, a file's name is evidence enough.
        whole_release = len(older) < len(home.files)
        outdated = {
            old.path
            for old in older
            if _is_version(file, old, home)
            or (name and (file.kind, file.columns) == (old.kind, old.columns))
            or (whole_release and _same_name(file, old))
        }
        changed[home.name] = changed.get(home.name, False) or bool(outdated)
        if not name:
            guessed = outdated - {file.path}
            home.displaced += [(file.path, old) for old in older if old.path in guessed]
        home.files = [*(old for old in home.files if old.path not in outdated), file]
        home.base = base or home.base
        fresh.add(file.path)
    return changed


def _named(known: list[FileSet], name: str) -> FileSet:
    if not any(each.name == name for each in known):
        # The slug makes the base, under which another vocabulary's ids must not come to lie.
        if not slug(name):
            raise UsageError(f"{name!r} cannot name a vocabulary: it has no letter or digit.")
        if twins := [each.name for each in known if slug(each.name) == slug(name)]:
            raise UsageError(
                f"{name!r} is too like the vocabulary {twins[0]!r}. Give that name to import into "
                "it, or one that differs in a letter or digit."
            )
        known.append(FileSet(name, f"{VOCABULARY}{slug(name)}/"))
    return next(each for each in known if each.name == name)


def _home(file: GraphFile, known: list[FileSet], fresh: set[str]) -> FileSet:
    if candidates := [each for each in reversed(known) if _belongs(file, each)]:
        # Ids such as 1, 2, 3 fit several, so take the nearest, then the latest.
        return max(
            candidates,
            key=lambda each: (
                any(old.path == file.path for old in each.files),
                any(old.path in fresh and _same_folder(file, old) for old in each.files),
                any(_same_folder(file, old) for old in each.files),
            ),
        )
    stem, taken = _default_name(file), {slug(each.name) for each in known}
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return _named(known, next(name for name in names if name not in taken))


def _default_name(file: GraphFile) -> str:
    """The file's name without words such as `edges`; if that leaves nothing, its folder's."""
    stem = "" if file.kind == "attributes" else _stem(file)
    return slug(_KIND_WORDS.sub("", stem)) or slug(Path(file.path).parent.name) or "vocabulary"


def _stem(file: GraphFile) -> str:
    return slug(Path(file.path.removesuffix(".gz")).stem)


def _belongs(file: GraphFile, home: FileSet) -> bool:
    if any(_is_version(file, old, home) for old in home.files):
        return True
    tables = [old for old in home.files if old.kind != "rdf"]
    if file.kind == "rdf" or not tables:
        return False
    beside = [old for old in tables if _same_folder(file, old)]
    if any(_default_name(old) == _default_name(file) for old in beside):
        return True
    declared, enough = home.of_kind("concepts"), _MOST if beside else _NEARLY_ALL
    if file.kind != "concepts":
        return _share(_ids([file]), _ids(declared or tables)) >= enough
    if not declared:
        return _share(_ids(tables), _ids([file])) >= enough
    return any(_repeats(file, old) or _repeats(old, file) for old in declared)


def _is_version(new: GraphFile, old: GraphFile, home: FileSet) -> bool:
    """Whether a file is evidently another version of an older one."""
    if new.path == old.path:
        return True
    if new.kind != old.kind:
        return False
    if new.kind != "rdf":
        alike = _same_name(new, old) or set(old.columns) <= set(new.columns)
        return alike and _repeats(new, old)
    by_label = _is_relative(new) or _is_relative(old)
    share = _share(_labelled(old, home, by_label), _labelled(new, home, by_label))
    schemes, old_schemes = _schemes(new), _schemes(old)
    if schemes & old_schemes:  # The modules of one scheme declare it too, but share no concept.
        return share >= _FAIR_PART or _named_alike(new, old)
    if _named_alike(new, old):
        return share >= (_FAIR_PART if _same_name(new, old) else _MOST)
    return share >= (_NEARLY_ALL if by_label or (schemes and old_schemes) else _MOST)


def _schemes(file: GraphFile) -> set[str]:
    """The schemes and ontologies that a file declares under an absolute IRI."""
    typed = (row[0] for row in file.rows if row[1] == _TYPE and row[2] in _SCHEMES)
    return {subject for subject in typed if not subject.startswith(("_:", "<" + UNRESOLVED))}


def _is_relative(file: GraphFile) -> bool:
    return any(row[0].startswith("<" + UNRESOLVED) for row in file.rows)


def _labelled(file: GraphFile, home: FileSet, by_label: bool) -> Set[Hashable]:
    """What a file labels, and in which language, since a translation is not a new version.

    A relative IRI such as `#1` identifies nothing, so there the label itself must recur.
    """
    schemes = _schemes(file)
    return {
        (subject, label if by_label else label.rpartition('"')[2].removesuffix("@en"))
        for subject, predicate, label in resolved_statements(file, home.base)
        if predicate in _LABELS and not subject.startswith("_:") and subject not in schemes
    } or set(file.rows)


def _rows(table: GraphFile) -> set[tuple[str, ...]]:
    return {row[:2] if table.kind == "concepts" else row for row in table.rows}


def _ids(tables: Iterable[GraphFile]) -> set[str]:
    ends = {"concepts": (0, 1), "attributes": (0,), "links": (0, 1), "edges": (0, 2)}
    return {row[at] for table in tables for at in ends[table.kind] for row in table.rows}


def _repeats(new: GraphFile, old: GraphFile) -> bool:
    """Two courses may well share half their terms, so it takes more under another name."""
    rows, old_rows = _rows(new), _rows(old)
    enough = _MOST if _named_alike(new, old) else _NEARLY_ALL
    return _share(old_rows, rows) >= enough and _share(rows, old_rows) >= _FAIR_PART


def _share(part: Set[Hashable], whole: Set[Hashable]) -> float:
    return len(part & whole) / len(part)


def _same_folder(one: GraphFile, other: GraphFile) -> bool:
    return Path(one.path).parent == Path(other.path).parent


def _named_alike(one: GraphFile, other: GraphFile) -> bool:
    """As `cs-v1.ttl` and `cs_2024_final.rdf` are."""
    first, second = (slug(_VERSION_WORDS.sub(" ", _stem(file))) for file in (one, other))
    return first == second


def _same_name(one: GraphFile, other: GraphFile) -> bool:
    return Path(one.path).name == Path(other.path).name
