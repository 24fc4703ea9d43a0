"""Telling a user which names there are."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from legenda.errors import UsageError


def one_of(noun: str, name: str, known: Sequence[str]) -> str:
    """The name, if it is known."""
    if name not in known:
        hint = suggestion(name, known) or f" There are: {', '.join(known)}."
        raise UsageError(f"There is no {noun} {name!r}.{hint}")
    return name


def listed(names: str | Iterable[str]) -> list[str]:
    """One name, or several. A string must not pass for its letters."""
    return [names] if isinstance(names, str) else list(names)


def suggestion(name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name, known)
    return f" Did you mean {' or '.join(map(repr, close))}?" if close else ""
