"""A paper to its fields. Importing this package loads nothing heavy."""

from legenda.fields.definitions import Field
from legenda.fields.phrases import find_phrases
from legenda.fields.taggers import METHODS, Tagger, load_tagger, tagger_version

__all__ = ["METHODS", "Field", "Tagger", "find_phrases", "load_tagger", "tagger_version"]
