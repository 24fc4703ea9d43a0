"""Bytes to text."""

import io
from collections.abc import Generator
from pathlib import Path
from typing import IO

from legenda.errors import InputError
from legenda.readers.limits import MAX_LINE_LENGTH, MB, read_bytes

# Among all encodings, a few Western accents are too little to tell the code pages apart.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_NOT_ASCII = bytes(range(0x80, 0x100))
_SAMPLE_BYTES = 16 * MB

NOT_TEXT = "this is binary, or not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8 text."


def decode(data: bytes) -> str:
    """The text of a file, without a byte-order mark."""
    return decode_with_encoding(data)[0]


def read_text(path: Path) -> str:
    """The text of a file that is neither missing, empty, binary nor too large."""
    return decode(read_bytes(path))


def stream_encoding(stream: IO[bytes]) -> str:
    """The encoding of a seekable stream, judged by its start."""
    sample = stream.read(_SAMPLE_BYTES)
    stream.seek(0)
    if len(sample) == _SAMPLE_BYTES:  # Cut it between characters.
        sample = sample.rstrip(_NOT_ASCII)
        sample = sample[: len(sample) // 2 * 2]
    return decode_with_encoding(sample)[1]


def stream_lines(
    stream: IO[bytes], encoding: str, errors: str = "strict"
) -> Generator[str, None, None]:
    """The lines of a stream with their line ends, without a byte-order mark."""
    text = io.TextIOWrapper(stream, encoding, errors, newline="")
    number = 0
    try:
        while line := text.readline(MAX_LINE_LENGTH + 1):
            number += 1
            if len(line) > MAX_LINE_LENGTH:
                raise InputError(f"line {number} is over the limit of {MAX_LINE_LENGTH // MB} MB.")
            yield line.removeprefix("\ufeff")  # On any line, for files that were joined.
    except UnicodeError as error:
        raise InputError(f"after line {number}, {NOT_TEXT}") from error
    finally:
        if not stream.closed:
            text.detach()  # The stream stays its owner's to close.


def decode_with_encoding(data: bytes) -> tuple[str, str]:
    """The text and its encoding. ASCII counts as UTF-8, so that more text may follow."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise InputError(NOT_TEXT)
    return str(match), "utf_8" if match.encoding == "ascii" else match.encoding
