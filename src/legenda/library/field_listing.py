"""What a model knows of its fields, as records and as the field map."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from legenda.fields.taggers import load_model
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
    model: str | Path | None = None, *, stop_words: str | Path | None = None
) -> list[FieldSummary]:
    """The built-in fields or a model's, without any keyword that a file of `stop_words` lists."""
    from legenda.fields.keywords import without_words

    loaded = load_model(Path(model) if model else None)
    keywords = without_words(loaded.keywords, read_stop_words(stop_words))
    return [
        FieldSummary(field.name, field.label, field.description, keywords[field.name])
        for field in loaded.fields
    ]


def field_map(model: str | Path | None = None, *, stop_words: str | Path | None = None) -> str:
    """An SVG in four layers: the root, the fields, their keywords and the top five weights."""
    from legenda.fields.field_map import draw_field_map

    fields = list_fields(model, stop_words=stop_words)
    root = Path(model).stem if model else "Computer vision"
    return draw_field_map(root, [(field.label, field.keywords) for field in fields])
