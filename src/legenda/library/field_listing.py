"""What a model knows of its fields, as records and as the field map."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from legenda.fields.taggers import load_model
from legenda.library.contents import opened
from legenda.library.field_sources import read_stop_words


@dataclass(frozen=True, slots=True)
class FieldSummary:
    """A field, and the keywords that mark it."""

    name: str
    label: str
    description: str
    keywords: Mapping[str, float]
    """With their weights, heaviest first."""


def list_fields(
    model: str | Path | None = None,
    *,
    library: str | Path | None = None,
    stop_words: str | Path | None = None,
) -> list[FieldSummary]:
    """A model's fields, else those that a library tags with, else the built-in ones.

    Keywords that a file of `stop_words` lists are left out.
    """
    return summaries(_chosen(model, library), read_stop_words(stop_words))


def field_map(
    model: str | Path | None = None,
    *,
    library: str | Path | None = None,
    stop_words: str | Path | None = None,
) -> str:
    """An SVG in four layers: the root, the fields, their keywords and the top five weights."""
    from legenda.fields.field_map import draw_field_map

    chosen = _chosen(model, library)
    fields = summaries(chosen, read_stop_words(stop_words))
    return draw_field_map(root_name(chosen), [(field.label, field.keywords) for field in fields])


def summaries(model: Path | bytes | None, stop_words: Iterable[str] = ()) -> list[FieldSummary]:
    from legenda.fields.keywords import without_words

    loaded = load_model(model)
    keywords = without_words(loaded.keywords, stop_words)
    return [
        FieldSummary(field.name, field.label, field.description, keywords[field.name])
        for field in loaded.fields
    ]


def root_name(model: Path | bytes | None) -> str:
    if isinstance(model, Path):
        return model.stem
    return "Computer vision" if model is None else "Your fields"


def _chosen(model: str | Path | None, library: str | Path | None) -> Path | bytes | None:
    if model or library is None:
        return Path(model) if model else None
    with opened(library) as contents:
        return contents.settings().field_model
