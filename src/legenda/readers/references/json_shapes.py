"""Where the records are in a JSON value, as services and data frames arrange them."""

from typing import Any

from legenda.readers.references.columns import find_columns

_WRAPPERS = ("message", "items", "papers", "results", "records", "data")


def unwrap(value: Any) -> list[Any]:
    """The records of a reply such as {"message": {"items": [...]}}, else the value itself."""
    while isinstance(value, dict):
        inner = _rows_of_columns(value) or _wrapped(value)
        if inner is None:
            return _keyed_by_id(value) or [value]
        value = inner
    return value if isinstance(value, list) else [value]


def own_fields(record: dict[str, Any]) -> dict[str, Any]:
    """Zotero's API puts an item's fields under `data`."""
    inner = record.get("data")
    return inner if isinstance(inner, dict) and _is_paper(inner) > _is_paper(record) else record


def _wrapped(value: dict[str, Any]) -> Any:
    if "abstract" in value:
        return None
    usual = (value[key] for key in _WRAPPERS if _holds_records(value.get(key)))
    lists = (inner for inner in value.values() if isinstance(inner, list) and inner)
    others = (inner for inner in lists if {"title", "abstract"} <= _parts(inner[0]))
    return next(usual, next(others, None))


def _holds_records(value: object) -> bool:
    return isinstance(value, dict) or (
        isinstance(value, list) and all(isinstance(element, dict) for element in value[:1])
    )


def _keyed_by_id(value: dict[str, Any]) -> list[Any] | None:
    if _is_paper(value) or not all(map(_is_paper, value.values())):
        return None
    return [{"id": key} | record for key, record in value.items()]


def _rows_of_columns(value: dict[str, Any]) -> list[Any] | None:
    """A data frame is saved column by column, each as a list or as an object by row."""
    if not {"title", "abstract"} <= _parts(value):
        return None
    if not all(isinstance(cells, list | dict) for cells in value.values()):
        return None
    columns = {
        name: cells if isinstance(cells, dict) else dict(enumerate(cells))
        for name, cells in value.items()
    }
    first = next(iter(columns.values()))
    if any(cells.keys() != first.keys() for cells in columns.values()):
        return None
    return [{name: cells[row] for name, cells in columns.items()} for row in first]


def _is_paper(value: object) -> bool:
    return bool(_parts(value) & {"title", "abstract"})


def _parts(value: object) -> set[str]:
    return set(find_columns(value, {})) if isinstance(value, dict) else set()
