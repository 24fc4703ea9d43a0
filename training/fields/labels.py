"""What is known of each training paper in both taxonomies, though its source labels only one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from legenda import text
from legenda.fields.definition_files import built_in_definitions
from legenda.fields.definitions import OUTSIDE, Field, defining_papers
from legenda.fields.words import Flags, Matrix
from legenda.records import Paper

FIELDS, AREAS = built_in_definitions("fields"), built_in_definitions("areas")
FIELD_NAMES = [*(field.name for field in FIELDS), OUTSIDE]
AREA_NAMES = [*(area.name for area in AREAS), OUTSIDE]
# Labels are papers by these columns: 1 for yes, -1 for no, 0 for unknown, and between for a guess.
OF_FIELDS, OF_AREAS = slice(len(FIELD_NAMES)), slice(len(FIELD_NAMES), None)
NO_FIELD, NO_AREA = len(FIELDS), -1

_GROUPS = np.array([field.group for field in FIELDS])
_SAME_GROUP = np.equal.outer(_GROUPS, _GROUPS)
_GROUP_PAPERS, _USUAL, _RARE = 8, 0.55, 0.06
_LONGEST_TERM = 6
_GUESS = 0.4
# Margins of a linear SVM, on which 0 is the boundary between a field and the rest.
_POSSIBLE, _SURE_IF_IN_TITLE, _SURE_IF_MENTIONED = -0.4, -0.5, 0.1


def flags(papers: Sequence[Paper], names: Sequence[str]) -> Flags:
    return np.array([[name in paper.labels for name in names] for paper in papers])


def from_fields(papers: Sequence[Paper]) -> Matrix:
    """A paper with a field is within computing."""
    labels, fields = _unknown(papers), flags(papers, FIELD_NAMES)
    labels[:, OF_FIELDS] = np.where(fields, 1, -1)
    labels[~fields[:, NO_FIELD], NO_AREA] = -1
    return labels


def area_rates(labels: Matrix) -> Matrix:
    """Fields by areas: the share of a field's papers that are in each area.

    It is seen in the papers with areas and a guessed field. A field with few follows its group.
    """
    areas = labels[:, OF_AREAS.start : NO_AREA] == 1
    holds = ((labels[:, :NO_FIELD] > 0) & areas.any(axis=1, keepdims=True)).astype(np.float32)
    together, sizes = holds.T @ areas, holds.sum(axis=0)[:, None]
    of_group = _SAME_GROUP @ together / (_SAME_GROUP @ sizes)
    return (together + _GROUP_PAPERS * of_group) / (sizes + _GROUP_PAPERS)


def guess_areas(labels: Matrix, rates: Matrix) -> None:
    """Give a paper with only fields the area that goes with them, and deny it those that don't."""
    areas, holds = labels[:, OF_AREAS.start : NO_AREA], labels[:, :NO_FIELD] > 0
    rows = np.flatnonzero(holds.any(axis=1) & ~areas.any(axis=1))
    rate = np.array([rates[own].max(axis=0) for own in holds[rows]])
    areas[rows] = np.select([rate > _USUAL, rate < _RARE], [_GUESS, -_GUESS])


def from_areas(papers: Sequence[Paper], margins: Matrix) -> Matrix:
    """A missing field is no negative, so a paper's fields are narrowed down by two weak judges.

    One is the fields' defining terms, the other the `margins` of an SVM that knows the fields.
    Where they agree, the paper has that field. Where neither finds one, it lacks it. A field
    without examples, whose margins are NaN, is judged by its terms alone.
    """
    labels, areas = _unknown(papers), flags(papers, AREA_NAMES)
    labels[:, OF_AREAS] = np.where(areas, 1, -1) * areas.any(axis=1, keepdims=True)
    in_title = _mentions([paper.title for paper in papers])
    in_abstract = _mentions([paper.abstract for paper in papers])
    titled, mentioned = in_title > 0, in_title + in_abstract > 0
    agreed = titled & (margins > _SURE_IF_IN_TITLE) | mentioned & (margins > _SURE_IF_MENTIONED)
    sure = np.where(np.isnan(margins), titled | (in_abstract > 1), agreed)
    possible = mentioned | (margins > _POSSIBLE)
    labels[:, :NO_FIELD] = np.select([sure, ~possible], [_GUESS, -_GUESS])
    labels[:, NO_FIELD] = np.select([sure.any(axis=1), ~possible.any(axis=1)], [-_GUESS, _GUESS])
    is_outside = areas[:, NO_AREA]
    labels[is_outside, :NO_FIELD], labels[is_outside, NO_FIELD] = -1, 1
    return labels


def from_neighbours(papers: Sequence[Paper]) -> Matrix:
    """All that is known of these papers is that they are in no field of vision."""
    labels = _unknown(papers)
    labels[:, np.flatnonzero(_GROUPS == "vision")] = -1
    return labels


def definitions() -> tuple[list[Paper], Matrix]:
    """The texts that define the fields, the areas and what is in no field, as papers."""
    of_fields = [paper for field in FIELDS for paper in defining_papers(field)]
    for line in lines_of("outside_topics.txt"):
        of_fields += defining_papers(Field(OUTSIDE, "", terms=tuple(line.split(", "))))

    lines = lines_of("other_senses.txt")
    lines += [", ".join(line.split()) for line in lines_of("disciplines.txt")]
    other_senses = [Paper(title=line.removeprefix("+"), labels=(OUTSIDE,)) for line in lines]
    sense_labels = from_fields(other_senses)
    is_outside = np.array([not line.startswith("+") for line in lines])
    sense_labels[is_outside, OF_AREAS] = -1
    sense_labels[:, NO_AREA] = np.where(is_outside, 1, -1)

    of_areas = [paper for area in AREAS for paper in defining_papers(area)]
    area_labels = _unknown(of_areas)
    area_labels[:, OF_AREAS] = np.where(flags(of_areas, AREA_NAMES), 1, -_GUESS)
    labels = np.vstack([from_fields(of_fields), sense_labels, area_labels])
    return of_fields + other_senses + of_areas, labels


def lines_of(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def _unknown(papers: Sequence[Paper]) -> Matrix:
    return np.zeros((len(papers), len(FIELD_NAMES) + len(AREA_NAMES)), np.float32)


def _mentions(texts: Sequence[str]) -> Matrix:
    """How often each text holds a term of each field, in the singular or the plural."""
    columns: dict[tuple[str, ...], list[int]] = {}
    for column, field in enumerate(FIELDS):
        for term in field.terms:
            columns.setdefault(tuple(text.name_words(term)), []).append(column)
    openers = {term[0] for term in columns}
    counts = np.zeros((len(texts), len(FIELDS)), np.float32)
    for row, words in enumerate(map(text.name_words, texts)):
        for start in (at for at, word in enumerate(words) if word in openers):
            for end in range(start + 1, min(start + _LONGEST_TERM, len(words)) + 1):
                if found := columns.get(tuple(words[start:end])):
                    counts[row, found] += 1
    return counts
