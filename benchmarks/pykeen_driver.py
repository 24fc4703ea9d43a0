"""Trains PyKEEN's TransE for transe_speed.py, in an environment that has PyKEEN.

Arguments: a setting's name, and an .npz file with `train` and `valid` triples. After each epoch
it prints the CPU seconds of training so far, and the validation triples' scores.
"""

import json
import sys
import time
from typing import Any

import numpy as np
import torch
from pykeen.models import TransE
from pykeen.training import LCWATrainingLoop, SLCWATrainingLoop
from pykeen.training.callbacks import TrainingCallback
from pykeen.triples import CoreTriplesFactory

_LIKE_OURS = {
    "embedding_dim": 64,
    "scoring_fct_norm": 2,
    "loss": "crossentropy",
    "entity_constrainer": None,
}
# The model's arguments, the loop and its arguments, Adam's rate, the batch, inverse relations.
SETTINGS: dict[str, tuple[Any, ...]] = {
    "its defaults": ({}, SLCWATrainingLoop, {}, 0.001, 256, False),
    "margin loss, large steps": ({}, SLCWATrainingLoop, {}, 0.01, 1024, False),
    "softmax over 16 tails": (
        _LIKE_OURS,
        SLCWATrainingLoop,
        {"negative_sampler_kwargs": {"num_negs_per_pos": 16, "corruption_scheme": ["tail"]}},
        0.03,
        1024,
        True,
    ),
    "softmax over all tails": (_LIKE_OURS, LCWATrainingLoop, {}, 0.03, 128, True),
}


class Reporter(TrainingCallback):
    def __init__(self, valid: torch.Tensor) -> None:
        super().__init__()
        self._valid, self._seconds = valid, 0.0
        self._since: float | None = None

    def pre_batch(self, **_: Any) -> None:
        """The clock runs only from an epoch's first batch, so setting up costs PyKEEN nothing."""
        self._since = self._since or time.process_time()

    def post_epoch(self, epoch: int, epoch_loss: float, **_: Any) -> None:
        self._seconds += time.process_time() - (self._since or 0)
        with torch.no_grad():
            scores = self.model.predict_hrt(self._valid).ravel().tolist()
        print(json.dumps([self._seconds, scores]), flush=True)
        self._since = None


def main() -> None:
    torch.set_num_threads(1)
    model_arguments, loop, loop_arguments, rate, batch, inverses = SETTINGS[sys.argv[1]]
    data = np.load(sys.argv[2])
    train = CoreTriplesFactory.create(torch.tensor(data["train"]), create_inverse_triples=inverses)
    model = TransE(triples_factory=train, random_seed=0, **model_arguments)
    optimiser = torch.optim.Adam(model.parameters(), lr=rate)
    loop(
        model=model,
        triples_factory=train,
        optimizer=optimiser,
        automatic_memory_optimization=False,
        **loop_arguments,
    ).train(
        train,
        num_epochs=1000,
        batch_size=batch,
        use_tqdm=False,
        callbacks=Reporter(torch.tensor(data["valid"])),
    )


if __name__ == "__main__":
    main()
