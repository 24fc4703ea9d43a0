"""Finding what a text mentions only to set itself apart: "Unlike object detection, we..."."""

import numpy as np

from legenda.fields.function_words import FunctionWords
from legenda.fields.words import Flags, Indices, Words


def contrasted(words: Words, function_words: FunctionWords) -> Flags:
    """Whether each word lies in the scope of a denial or a contrast. The rules are ours."""

    def followed_by(flags: Flags) -> Flags:
        return np.roll(flags & ~words.opens_clause, -1)

    among = function_words.among
    linked = among("contrasting_if_linked") & followed_by(among("linking"))
    contrasts = np.flatnonzero(among("contrasting") | linked)
    # Neither "not only" nor "no-reference" denies anything.
    denials = np.flatnonzero(
        among("denying") & ~followed_by(among("limiting") | words.after_hyphen)
    )
    resumes = among("resuming")
    pauses = words.opens_clause | resumes
    # A contrast may list several things, so it outlasts commas when the authors come next.
    resumption = _next(resumes, contrasts)
    in_sentence = resumption < _next(words.opens_sentence, contrasts)
    contrast_ends = np.where(in_sentence, resumption, _next(pauses, contrasts))

    size = len(words.key) + 1
    opened = np.bincount(np.concatenate([denials, contrasts]), minlength=size)
    closed = np.bincount(np.concatenate([_next(pauses, denials), contrast_ends]), minlength=size)
    return np.cumsum(opened - closed)[:-1] > 0


def _next(flags: Flags, after: Indices) -> Indices:
    """The first flagged word past each of `after`, or the end of the batch."""
    flagged = np.append(np.flatnonzero(flags), len(flags))
    return flagged[np.searchsorted(flagged, after, side="right")]
