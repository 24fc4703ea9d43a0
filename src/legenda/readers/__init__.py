"""Files and remote ids to papers and figures."""

from legenda.readers.sources import read_all

__all__ = ["read_all"]
