"""Which pictures a caption paragraph belongs to, where only their order says so."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from legenda.readers.documents.captions import of_panel

_ABOVE, _BELOW = -1, 1


def paired_captions(
    alts: Mapping[int, str], loose: Mapping[int, str]
) -> tuple[dict[int, str], set[int]]:
    """The caption of each picture that gets one, and the caption paragraphs that were used.

    All go by their position in the document. `alts` holds the alternative text, perhaps empty,
    of each picture without a caption, and `loose` the text of each caption paragraph.
    """
    runs = [[at for _, at in run] for _, run in groupby(enumerate(alts), lambda p: p[1] - p[0])]
    above = [(run, _ABOVE) for run in runs if run[0] - 1 in loose]
    below = [(run[::-1], _BELOW) for run in runs if run[-1] + 1 in loose]
    far_ends = {(run[-1], step) for run, step in above + below}
    free = dict(loose)
    given: dict[int, str] = {}
    settled: set[int] = set()
    # Between two pictures, a caption belongs where this document usually puts them.
    for run, step in above + below if len(above) > len(below) else below + above:
        row = [run[0] + step * distance for distance in range(1, len(run) + 1)]
        if row[0] not in free or run[0] in settled:
            continue
        # As in a table's two rows, unless a picture beyond them has only the last caption.
        beyond = row[-1] + step
        is_needed = len(run) > 1 and beyond in alts and (beyond, step) not in far_ends
        is_row = not is_needed and all(at in free for at in row)
        if is_row and settled.isdisjoint(run):
            given |= zip(sorted(run), map(free.pop, sorted(row)), strict=True)
            settled.update(run)
        elif settled.isdisjoint(run):
            given |= _shared(free.pop(row[0]), run, alts)
            settled.add(run[0])
        else:  # The run has a caption at its other end too.
            given[run[0]] = free.pop(row[0])
    return given, loose.keys() - free.keys()


def _shared(caption: str, run: list[int], alts: Mapping[int, str]) -> Iterator[tuple[int, str]]:
    """One caption for a run of pictures, of which the first is next to it."""
    are_panels = all(alts[at] for at in run)
    for at in run:
        if are_panels and not caption.endswith(alts[at]):
            yield at, of_panel(caption, alts[at])
        elif at == run[0] or not alts[at] or are_panels:
            yield at, caption
        else:  # A picture with words of its own, beside one without, is another figure.
            return
