"""The locator's network: a transformer whose tokens are a page's blocks.

It says of each block whether it is part of a picture, and of each pair whether they are parts of
the same one. How two blocks lie to each other biases the attention between them.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

LOOKS = 30
WIDTH = 72
PAIR_WIDTH = 24
HEADS = 4
LAYERS = 4
_RELATIONS = 11


def relations(boxes: Tensor, moats: Tensor) -> Tensor:
    """For each pair of blocks: their gaps, offsets and alignment, on a signed log scale."""
    one, other = boxes[:, :, None], boxes[:, None]
    gaps = torch.maximum(one[..., :2] - other[..., 2:], other[..., :2] - one[..., 2:])
    shifts = other - one
    offsets = (shifts[..., :2] + shifts[..., 2:]) / 2
    lengths = torch.cat([gaps, offsets, shifts.abs(), offsets[..., :1].abs(), moats[..., None]], -1)
    lengths = torch.cat([lengths, gaps.amax(-1, keepdim=True)], -1)
    return lengths.sign() * torch.log1p(lengths.abs() / 4) / 2


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.merge = nn.Linear(WIDTH + HEADS * _RELATIONS, WIDTH)
        self.mix = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, blocks: Tensor, bias: Tensor, pairs: Tensor) -> Tensor:
        """A block learns what the blocks that it attends to are, and where they lie."""
        heads = self.project(blocks).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        query, key, value = heads.unbind()
        attention = (query / (WIDTH / HEADS) ** 0.5 @ key.transpose(2, 3) + bias).softmax(-1)
        what, where = (attention @ value).transpose(1, 2), attention.transpose(1, 2) @ pairs
        blocks = blocks + self.merge(torch.cat([what, where], -1).flatten(2))
        return blocks + self.mix(blocks)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Sequential(nn.Linear(LOOKS, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))
        self.relate = nn.Sequential(nn.Linear(_RELATIONS, PAIR_WIDTH), nn.ReLU())
        self.biases = nn.Linear(PAIR_WIDTH, LAYERS * HEADS)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.read = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * PAIR_WIDTH + 34))
        self.judge = nn.Linear(PAIR_WIDTH, 1)

    def forward(self, boxes: Tensor, looks: Tensor, moats: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of `in a picture` and of `in the same picture`. Padding has empty boxes."""
        pairs = relations(boxes, moats)
        related = self.relate(pairs)
        padding = -1e4 * (boxes[:, None, None, :, 2] == 0)
        biases = (4 * self.biases(related).permute(0, 3, 1, 2) + padding).split(HEADS, 1)
        blocks = self.embed(looks)
        for layer, bias in zip(self.layers, biases, strict=True):
            blocks = layer(blocks, bias, pairs)
        inside, bond, one, other, mark = self.read(blocks).split([1, 1, *[PAIR_WIDTH] * 2, 32], -1)
        judged = self.judge((related + one[:, :, None] + other[:, None]).relu())[..., 0]
        half = judged + bond + (mark @ mark.transpose(1, 2) - (mark**2).sum(-1, keepdim=True)) / 8
        return inside[..., 0], half + half.transpose(1, 2)


def loss(inside: Tensor, together: Tensor, boxes: Tensor, owners: Tensor) -> Tensor:
    """Cross-entropy in which large blocks count for more, and every page alike."""
    sizes = ((boxes[..., 2] - boxes[..., 0]) * (boxes[..., 3] - boxes[..., 1])) ** 0.5
    pictured = sizes * (owners > 0)
    weights = pictured[:, :, None] * pictured[:, None] * (1 - torch.eye(sizes.shape[1]))
    same = owners[:, :, None] == owners[:, None]
    return _mean_entropy(inside, owners > 0, sizes) + 1.5 * _mean_entropy(together, same, weights)


def _mean_entropy(logits: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    costs = functional.binary_cross_entropy_with_logits(logits, truth.float(), reduction="none")
    return ((costs * weights).flatten(1).sum(1) / weights.flatten(1).sum(1).clamp(min=1)).mean()
