"""Bytes to text."""

from charset_normalizer import from_bytes

from legenda.errors import InputError

# Among all encodings, a few Western accents are too little to tell the code pages apart.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(data: bytes) -> str:
    """The text of a file, without a byte-order mark."""
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(match)
