"""Train the locator in minutes on a CPU, and write data/diagrams/locator.onnx. Needs torch.

python -m training.diagram_locator.fit blocks.npz
"""

import argparse
import random
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from legenda.diagrams import SHIPPED_LOCATOR
from training.diagram_locator.network import LOOKS, Network, loss

BATCH = 16
LEARNING_RATE = 2.5e-3
NOISE = 0.08
BLOCKS_KEPT = (44, 44, 60, 96)
"""Most steps see only a page's largest blocks, which is far quicker."""


def read_batches(path: Path) -> list[list[Tensor]]:
    """Boxes, looks, moats and owners, for pages of like length, so that little is padding."""
    saved = {name: torch.from_numpy(column) for name, column in np.load(path).items()}
    counts = saved["counts"].tolist()
    boxes, looks, owners = (saved[name].split(counts) for name in ("boxes", "looks", "owners"))
    moats = saved["moats"].float().split([count**2 for count in counts])
    batches = []
    for pages in saved["counts"].argsort(stable=True).split(BATCH):
        longest = counts[pages[-1]]
        squares = torch.zeros(len(pages), longest, longest)
        for square, page in zip(squares, pages, strict=True):
            square[: counts[page], : counts[page]] = moats[page].view(counts[page], -1)
        rows = [pad_sequence([part[p] for p in pages], True) for part in (boxes, looks, owners)]
        batches.append([rows[0], rows[1], squares, rows[2]])
    return batches


def fit(batches: list[list[Tensor]], epochs: int) -> Network:
    network = Network()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.08)
    for epoch in range(epochs):
        total = 0.0
        for batch in random.sample(batches, len(batches)):
            kept = random.choice(BLOCKS_KEPT)
            boxes, looks, moats, owners = (part[:, :kept] for part in batch)
            # Noise keeps the network from knowing the few real figures by their exact looks.
            answers = network(boxes, looks + NOISE * torch.randn_like(looks), moats[..., :kept])
            cost = loss(*answers, boxes, owners)
            optimiser.zero_grad()
            cost.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
            total += cost.item()
        print(f"Epoch {epoch + 1}: loss {total / len(batches):.3f}", flush=True)
    return network.eval()


def export(network: Network) -> None:
    count = torch.export.Dim("blocks")
    model = torch.onnx.export(
        network,
        (torch.ones(1, 7, 4), torch.ones(1, 7, LOOKS), torch.ones(1, 7, 7)),
        input_names=["boxes", "looks", "moats"],
        output_names=["inside", "together"],
        dynamic_shapes=({1: count}, {1: count}, {1: count, 2: count}),
        opset_version=18,
    ).model_proto
    graph = model.graph
    del graph.value_info[:]
    for part in (graph, *graph.node, *graph.initializer, *graph.input, *graph.output):
        del part.metadata_props[:]  # Stack traces, with the exporting machine's paths.
    onnx.save(model, SHIPPED_LOCATOR)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("blocks", type=Path)
    parser.add_argument("--epochs", type=int, default=9)
    options = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    export(fit(read_batches(options.blocks), options.epochs))


if __name__ == "__main__":
    main()
