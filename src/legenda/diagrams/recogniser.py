"""Figures to their kinds."""

from collections.abc import Sequence

import numpy as np
from safetensors.numpy import load_file

from legenda.diagrams import SHIPPED_KINDS, views
from legenda.diagrams.kinds import KINDS
from legenda.errors import InputError
from legenda.images import dark_on_light, embedded_words, open_image
from legenda.models import image_encoder, runtime, text_encoder
from legenda.records import NO_DIAGRAM, Figure, Problem, Recognition, Region


class Recogniser:
    """A linear probe on the image's and the caption's vectors."""

    def __init__(self) -> None:
        self._weights = load_file(SHIPPED_KINDS)
        self.kinds = KINDS

    def recognise(
        self, figures: Sequence[Figure], image_only: bool = False
    ) -> list[Recognition | Problem]:
        """One answer for each figure, in order; a `Problem` where the image cannot be read."""
        return runtime.run_each(lambda figure: self._recognise(figure, image_only), figures)

    def _recognise(self, figure: Figure, image_only: bool) -> Recognition | Problem:
        try:
            picture = dark_on_light(open_image(figure.image))
        except InputError as error:
            return Problem(figure.source, figure.place, str(error))
        vector = image_encoder.encode(views.square_view(picture)).vector
        logits = vector @ self._weights["image"] + self._weights["bias"]
        if figure.caption and not image_only:
            logits += text_encoder.encode_texts([figure.caption])[0] @ self._weights["text"]
        odds = np.exp(logits - logits.max())
        scores = sorted(zip(KINDS, (odds / odds.sum()).tolist(), strict=True), key=lambda s: -s[1])
        kind, score = scores[0]
        return Recognition(
            kind=kind,
            score=score,
            regions=() if kind == NO_DIAGRAM else (Region(kind, score, (0, 0, *picture.size)),),
            size=picture.size,
            method="siglip",
            kind_scores=tuple(scores),
            words=figure.words or embedded_words(figure.image),
            vector=vector,
        )
