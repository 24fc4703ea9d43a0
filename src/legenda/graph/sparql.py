"""Read-only SPARQL over statements, which never reaches the network."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, count

import pyoxigraph as ox

from legenda.errors import UsageError
from legenda.graph.terms import PREFIXES, Statement, n_triples

MAX_DEPTH = 200
"""Levels of brackets. The parser recurses on them, and some thousands would crash it."""

_SERVICE = re.compile("service", re.IGNORECASE)
_ESCAPED_LETTER = re.compile(r"\\(?:u00|U000000)([46][1-9A-Fa-f]|[57][0-9Aa])")
_REFUSED_KEYWORD = re.compile(
    r"(?<![\w?$:/#\"'])(service|load|insert|delete|clear|drop|create)(?![\w:])", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class QueryResult:
    """The answer to a query, as a table of text. An unbound cell is None.

    ASK gives one column, `answer`. CONSTRUCT and DESCRIBE give `subject`, `predicate`, `object`.
    """

    columns: tuple[str, ...]
    rows: tuple[tuple[str | bool | None, ...], ...]


def check_query(query: str) -> None:
    """Raise `UsageError` unless this is a query that reads only the local graph.

    The engine would follow SERVICE, and finding that keyword takes a whole parser. So the engine
    first parses a copy in which the word is misspelt throughout: variables, names, strings and
    comments survive that, and the keyword does not.
    """
    steps = (1 if bracket in "({[" else -1 for bracket in re.findall(r"[][(){}]", query))
    if max(accumulate(steps), default=0) > MAX_DEPTH:
        raise UsageError(f"The query nests brackets over {MAX_DEPTH} deep. Simplify it.")
    plain = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), query)
    stand_in = next(word for n in count() if (word := f"zz{n:05}") not in plain)
    try:
        ox.Store().query(_SERVICE.sub(stand_in, plain), prefixes=PREFIXES)
    except (SyntaxError, RuntimeError, UnicodeError) as error:
        cause = " ".join(str(error).split())[:200]
        if keyword := _REFUSED_KEYWORD.search(plain):
            cause = f"it may only read the library, so {keyword[1].upper()} is refused ({cause})"
        raise UsageError(f"The SPARQL query cannot be run: {cause}.") from error


def run_query(statements: Iterable[Statement], query: str) -> QueryResult:
    check_query(query)
    view = ox.Store()
    view.bulk_load(n_triples(statements), ox.RdfFormat.N_TRIPLES, lenient=True)
    try:
        return _table(view.query(query, prefixes=PREFIXES))
    except (SyntaxError, RuntimeError) as error:
        raise UsageError(f"The SPARQL query cannot be run: {error}.") from error


def _table(answer: ox.QuerySolutions | ox.QueryBoolean | ox.QueryTriples) -> QueryResult:
    if isinstance(answer, ox.QueryBoolean):
        return QueryResult(("answer",), ((bool(answer),),))
    if isinstance(answer, ox.QueryTriples):
        rows = tuple(tuple(map(_text, triple)) for triple in answer)
        return QueryResult(("subject", "predicate", "object"), rows)
    columns = tuple(variable.value for variable in answer.variables)
    return QueryResult(columns, tuple(tuple(_text(row[c]) for c in columns) for row in answer))


def _text(value: object) -> str | None:
    if isinstance(value, ox.NamedNode | ox.Literal):
        return value.value
    return None if value is None else str(value)
