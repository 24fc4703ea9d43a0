"""Class names, as YOLO's files give them."""

import re

from legenda.diagrams.kinds import KINDS

_KIND_BY_LETTERS = {kind.replace("-", ""): kind for kind in KINDS}


def class_names(names: object) -> dict[int, str]:
    """The name of each class number, from a list or a mapping; empty if it is neither.

    A built-in kind in another spelling, such as `Binary_tree`, becomes that kind.
    """
    if isinstance(names, list | tuple):
        names = dict(enumerate(names))
    if not isinstance(names, dict) or not all(str(number).isdecimal() for number in names):
        return {}
    return {int(number): _as_kind(str(name).strip()) for number, name in names.items()}


def _as_kind(name: str) -> str:
    return _KIND_BY_LETTERS.get(re.sub(r"[\s_-]", "", name.lower()), name)
