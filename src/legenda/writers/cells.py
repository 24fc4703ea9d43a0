"""Cells that a spreadsheet shows as text."""

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def defused(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet could take the cell for a formula."""
    is_risky = cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    return f"'{cell}" if is_risky else cell
