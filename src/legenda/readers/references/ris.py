"""RIS, and its two cousins: PubMed's tagged text and that of Web of Science."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from legenda.errors import InputError
from legenda.readers.options import Item
from legenda.readers.references.markup import from_html
from legenda.readers.references.papers import make_paper
from legenda.readers.references.source import Source
from legenda.records import Paper, Problem


@dataclass(frozen=True, slots=True)
class Dialect:
    """The tag that opens a record, the form of that line, and the form of any tagged line."""

    opening_tag: str
    opening_line: str
    tagged_line: str


# The usual two spaces before the hyphen tell a tag from a wrapped line such as "AI - based".
# The tags that are read are known with one space too, as in a file joined from two exports.
_READ_TAG = "TY|TI|T1|AB|N2|AU|A1|PY|DO|UR|KW"
_DIALECTS = (
    Dialect("TY", r"TY  [-–—]", rf"\s*([A-Z][A-Z0-9])(?:  [-–—]|(?<={_READ_TAG}) - )"),
    Dialect("TY", r"TY\s+-", r"\s*([A-Z][A-Z0-9])\s+-"),
    Dialect("PMID", r"PMID- ", r"([A-Z]{2,4}) {0,2}-"),
    Dialect("PT", r"PT [JBSPC]\s", r"([A-Z][A-Z0-9])(?: |$)"),
)
_RECORD_END = re.compile(r"\s*ER(\s*[-–—].*)?")
_NOTE_TAGS = ("JO", "T2", "JF", "N1", "M1", "AN", "VL")


@dataclass(slots=True)
class TaggedRecord:
    """The values of each tag, and the lines of the record, from 1. `ER` is not one of them."""

    line: int
    last_line: int
    values: dict[str, list[list[str]]] = field(default_factory=dict)
    """A value is a list of its lines."""

    def texts(self, *tags: str) -> list[str]:
        """The values of the first of the tags that has any."""
        for tag in tags:
            texts = [" ".join(lines).strip() for lines in self.values.get(tag, ())]
            if any(texts):
                return list(filter(None, texts))
        return []

    def text(self, *tags: str) -> str:
        return next(iter(self.texts(*tags)), "")

    def lines(self, *tags: str) -> list[str]:
        """As `texts`, for the tags under which some tools give one value on each line."""
        values = next((self.values[tag] for tag in tags if tag in self.values), [])
        return [line for lines in values for line in lines if line]


def read(source: Source) -> Iterator[Item]:
    text = source.text()
    dialect = dialect_of(text)
    if dialect is None:
        raise InputError("it has no RIS record. Each starts with a line such as `TY  - JOUR`.")
    for record in scan_records(io.StringIO(text, newline=""), dialect):
        yield _paper(record, source)


def dialect_of(text: str) -> Dialect | None:
    text = text.replace("\xa0", " ")
    for dialect in _DIALECTS:
        if re.search(rf"(?:^|\r)[ \t]*{dialect.opening_line}", text, re.MULTILINE):
            return dialect
    return None


def scan_records(lines: Iterable[str], dialect: Dialect) -> Iterator[TaggedRecord]:
    """A record ends at `ER`, at the next opening tag or at the end; it may lack its opening tag."""
    tagged_line = re.compile(dialect.tagged_line)
    record: TaggedRecord | None = None
    value: list[str] = []
    for number, line in enumerate(lines, 1):
        line = line.rstrip().removeprefix("\ufeff").replace("\xa0", " ")
        found = tagged_line.match(line)
        tag = "ER" if _RECORD_END.fullmatch(line) else found and found[1]
        if record and tag in (dialect.opening_tag, "ER"):
            yield record
            record = None
        if found and tag not in ("ER", "FN", "VR", "EF"):  # The last three frame a whole file.
            record = record or TaggedRecord(number, number)
            value = [line[found.end() :].strip()]
            record.values.setdefault(found[1], []).append(value)
            record.last_line = number
        elif record and line and not found:
            value.append(line.strip())
            record.last_line = number
    if record:
        yield record


def _paper(record: TaggedRecord, source: Source) -> Paper | Problem:
    marked_dois = (text for text in record.texts("AID") + record.texts("LID") if "[doi]" in text)
    return make_paper(
        id=record.text("ID", "PMID", "UT") or source.id_at(record.line),
        place=f"line {record.line}",
        title=from_html(" ".join(dict.fromkeys(record.texts("TI", "T1", "CT", "BT")))),
        abstract=from_html(" ".join(dict.fromkeys(record.texts("AB", "N2")))),
        authors=tuple(map(from_html, record.lines("FAU", "AU", "A1"))),
        date=record.text("PY", "Y1", "DP" if "PMID" in record.values else "DA"),
        doi=record.text("DO", "DI") or next(marked_dois, ""),
        url=next(iter(record.lines("UR", "L2")), ""),
        notes=" ".join(text for tag in _NOTE_TAGS for text in record.texts(tag)),
    )
