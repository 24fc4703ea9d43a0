"""What a figure offers to the default linker, with its texts freed of markup."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np

from legenda.linking.words import FUNCTION_WORDS, PICTORIAL_WORDS, word_keys
from legenda.models.text_encoder import DIMENSIONS, encode_texts
from legenda.records import NO_DIAGRAM, Figure, Recognition

if TYPE_CHECKING:
    from legenda.graph.concept_vectors import ConceptVectors
    from legenda.records import Vector

Part: TypeAlias = Literal["caption", "title", "paragraph", "words"]
"""The title is the heading with the file name; the words are those inside the image."""

MAX_CHARACTERS = 1_500
"""Only this much of each text is read."""
_ENCODED_CHARACTERS = 400  # Encoding is most of the time that a link takes.

_NEAREST = 6

_MARKUP = re.compile(
    r"""
      :(?:num)?ref:`[^`]*` | :\w+:(?=`)                     # reStructuredText roles
    | \\(?:[Cc]?ref|cite|label|index)\{[^}]*\} | \\[a-zA-Z]+  # LaTeX commands
    | </?[a-z]+>
    | https?://\S+
    | (?<!\b[A-Z])\*+ | [`${}^\\]
    """,
    re.VERBOSE,
)
_NUMBERING = re.compile(r"^\W*fig(?:ure)?\.?\s*[\d.-]*\d[a-z]?\b[\s.:–—-]*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_FILE_NAME = re.compile(r"(?:\S*/)?([^/\s]+)\.(?:png|jpe?g|gif|svg|webp|tiff?|pdf|eps)", re.I)


@dataclass(frozen=True, slots=True)
class Clues:
    texts: Mapping[Part, str]
    """Only the parts that say something."""
    vectors: Mapping[Part, Vector]
    nearest: Mapping[Part, Sequence[str]]
    """The concepts closest to each part in meaning, best first."""
    kinds: Mapping[str, float]
    """The probability of each kind, given that the image is a diagram."""
    image: Vector | None

    @property
    def topic(self) -> Vector:
        """What all the texts together are about; zero if there is none."""
        total = sum(self.vectors.values(), np.zeros(DIMENSIONS, np.float32))
        topic: Vector = total / (np.linalg.norm(total) or 1)
        return topic

    @property
    def sentences(self) -> list[str]:
        """Those of the caption and the paragraph."""
        texts = (self.texts.get("caption", ""), self.texts.get("paragraph", ""))
        return list(
            dict.fromkeys(one for text in texts for one in _SENTENCE_END.split(text) if one)
        )


def gather(figures: Sequence[tuple[Figure, Recognition]], concepts: ConceptVectors) -> list[Clues]:
    """A whole batch at once, since one pass over a large graph's vectors serves many texts."""
    texts = [_texts(figure, seen) for figure, seen in figures]
    vectors, nearest = _meanings([text for parts in texts for text in parts.values()], concepts)
    return [
        Clues(
            texts=parts,
            vectors={part: vectors[text] for part, text in parts.items()},
            nearest={part: nearest[text] for part, text in parts.items()},
            kinds=_kinds(seen),
            image=seen.vector,
        )
        for parts, (_, seen) in zip(texts, figures, strict=True)
    ]


def with_caption(clues: Clues, caption: str, concepts: ConceptVectors) -> Clues:
    """The clues to one panel of a figure."""
    vectors, nearest = _meanings([caption], concepts)
    return replace(
        clues,
        texts={**clues.texts, "caption": caption},
        vectors={**clues.vectors, "caption": vectors[caption]},
        nearest={**clues.nearest, "caption": nearest[caption]},
    )


def plain_text(text: str) -> str:
    """The start of the text, without the figure's number or leftover markup."""
    unmarked = _MARKUP.sub("", text[:MAX_CHARACTERS].replace("~", " "))
    return _NUMBERING.sub("", " ".join(unmarked.split()))


def _texts(figure: Figure, seen: Recognition) -> dict[Part, str]:
    titles = (plain_text(figure.heading), _spelt_out(figure.name[:MAX_CHARACTERS]))
    texts: dict[Part, str] = {
        "caption": _spelt_out(plain_text(figure.caption)),
        "title": ". ".join(filter(_says_something, titles)),
        "paragraph": plain_text(figure.context),
        "words": (seen.words or figure.words)[:MAX_CHARACTERS],
    }
    return {part: text for part, text in texts.items() if _says_something(text)}


def _spelt_out(text: str) -> str:
    """A file name as words; any other text as it is."""
    if match := _FILE_NAME.fullmatch(text):
        text = match[1]
    return text.replace("_", " ")


def _says_something(text: str) -> bool:
    topical = set(word_keys(text)) - FUNCTION_WORDS - PICTORIAL_WORDS
    return any(len(key) > 1 and not key.isdigit() for key in topical)


def _kinds(seen: Recognition) -> dict[str, float]:
    scores = {kind: score for kind, score in seen.kind_scores if kind != NO_DIAGRAM}
    total = sum(scores.values())
    if not total:
        return {seen.kind: 1.0}
    return {kind: score / total for kind, score in scores.items() if score >= 0.02 * total}


def _meanings(
    texts: Sequence[str], concepts: ConceptVectors
) -> tuple[dict[str, Vector], dict[str, list[str]]]:
    """Each text's vector, and its nearest concepts."""
    distinct = list(dict.fromkeys(texts))
    vectors = encode_texts([text[:_ENCODED_CHARACTERS] for text in distinct])
    nearest = ([iri for iri, _ in found] for found in concepts.nearest(vectors, _NEAREST))
    return dict(zip(distinct, vectors, strict=True)), dict(zip(distinct, nearest, strict=True))
