"""The output files of other open information extraction tools, as further extractors."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from legenda.records import Problem, Triple
from legenda.triples.confidence import Features, confidence

TOOLS = ("clausie", "ollie", "openie4", "openie5", "stanford")
"""The tools whose scores there is a calibration for."""

_OLLIE_HEADER = ["confidence", "arg1", "rel", "arg2", "enabler"]
_REVERB_COLUMNS = 13
_SCALA_OPTION = re.compile(r"^None$|^Some\((.*)\)$")
_NO_PART_OF_A_WORD = re.compile(r"-[LR][RSC]B-|[\W_]")
_LAYOUTS = (
    "Separate sentence, confidence, relation and arguments by tabs, or run OLLIE with "
    "`--output-format tabbed`, or Stanford OpenIE with `-format reverb`."
)


@dataclass(frozen=True, slots=True)
class Extraction:
    """One row of a tool's output. The triple's confidence is the tool's raw score."""

    sentence: str
    triple: Triple


def read_extractions(lines: Iterable[str], source: str) -> Iterator[Extraction | Problem]:
    """Rows in CaRB's tabbed layout, OLLIE's tabbed one or ReVerb's."""
    header: list[str] = []
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if cells[: len(_OLLIE_HEADER)] == _OLLIE_HEADER:
            header = cells
        elif any(cells):
            try:
                yield _ollie_row(header, cells) if header else _row(cells)
            except (ValueError, LookupError):
                yield Problem(source, f"line {number}", f"this is no extraction. {_LAYOUTS}")


def describe_extraction(extraction: Extraction) -> Features:
    """The raw score, and lengths: nearly all of Stanford's raw scores are exactly 1."""
    triple = extraction.triple
    lengths = {part: len(getattr(triple, part).split()) for part in ("head", "relation", "tail")}
    return {
        "bias": 1.0,
        # ClausIE's scores are log-probabilities, in the hundreds.
        "score": math.asinh(triple.confidence),
        "coverage": min(sum(lengths.values()) / max(len(extraction.sentence.split()), 1), 1),
        **{f"{part}-length={min(size.bit_length(), 4)}": 1.0 for part, size in lengths.items()},
    }


def calibrate(extractions: Iterable[Extraction], weights: Features) -> dict[str, list[Triple]]:
    """A tool's triples with calibrated confidences, under each sentence's key."""
    triples = defaultdict(list)
    for extraction in extractions:
        calibrated = confidence(describe_extraction(extraction), weights)
        key = sentence_key(extraction.sentence)
        triples[key].append(replace(extraction.triple, confidence=calibrated))
    return dict(triples)


def sentence_key(sentence: str) -> str:
    """Letters and digits alone, since each tool splits and escapes punctuation its own way."""
    return _NO_PART_OF_A_WORD.sub("", sentence).casefold()


def _row(cells: Sequence[str]) -> Extraction:
    if len(cells) >= _REVERB_COLUMNS and cells[5].isdecimal():
        head, relation, tail = cells[2:5]
        return Extraction(cells[12], Triple(head, relation, tail, _score(cells[11])))
    sentence, score, relation, head, *others = cells
    return Extraction(sentence, Triple(head, relation, " ".join(others).strip(), _score(score)))


def _ollie_row(header: Sequence[str], cells: Sequence[str]) -> Extraction:
    row = dict(zip(header, cells, strict=True))
    condition = _SCALA_OPTION.sub(r"\1", row["enabler"])
    tail = f"{row['arg2']} {condition}".strip()
    return Extraction(row["text"], Triple(row["arg1"], row["rel"], tail, _score(row["confidence"])))


def _score(cell: str) -> float:
    score = float(cell.replace(",", "."))  # Java prints numbers in the user's locale.
    if not math.isfinite(score):
        raise ValueError(cell)
    return score
