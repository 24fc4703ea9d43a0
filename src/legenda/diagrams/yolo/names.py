"""From the classes of labelled data to kinds."""

import re
from collections.abc import Sequence

from legenda.diagrams.kinds import KINDS
from legenda.records import NO_DIAGRAM, Region

_KIND_BY_LETTERS = {kind.replace("-", ""): kind for kind in KINDS}


def class_names(names: object) -> dict[int, str]:
    """The kind of each class number, from a list or a mapping of names; empty if it is neither."""
    if isinstance(names, list | tuple):
        names = dict(enumerate(names))
    if not isinstance(names, dict) or not all(str(number).isdecimal() for number in names):
        return {}
    if not all(isinstance(name, str | int) for name in names.values()):
        return {}
    return {int(number): as_kind(str(name).strip()) for number, name in names.items()}


def as_kind(name: str) -> str:
    """The built-in kind that a name such as `Binary_tree` spells; any other name as it is."""
    return _KIND_BY_LETTERS.get(re.sub(r"[\s_-]", "", name.lower()), name)


def main_kind(regions: Sequence[Region]) -> str:
    """The kind of the largest region."""

    def area(region: Region) -> int:
        x0, y0, x1, y1 = region.box
        return (x1 - x0) * (y1 - y0)

    return max(regions, key=area).kind if regions else NO_DIAGRAM
