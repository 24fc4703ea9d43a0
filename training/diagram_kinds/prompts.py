"""Embed the subjects of each kind with SigLIP's text tower. Needs torch and transformers.

python -m training.diagram_kinds.prompts prompts.safetensors
"""

import sys

import torch
from safetensors.torch import save_file
from transformers import AutoTokenizer, SiglipTextModel

from legenda.models.image_encoder import REPOSITORY, REVISION
from training.diagram_kinds.subjects import SUBJECTS


def main(target: str) -> None:
    tokenizer = AutoTokenizer.from_pretrained(REPOSITORY, revision=REVISION)
    tower = SiglipTextModel.from_pretrained(REPOSITORY, revision=REVISION)
    vectors = {}
    for kind, subjects in SUBJECTS.items():
        prompts = subjects if kind == "none" else [f"a diagram of {name}" for name in subjects]
        # The tower reads its answer off the last of 64 places, so it needs the padding.
        tokens = tokenizer(prompts, padding="max_length", max_length=64, return_tensors="pt")
        with torch.inference_mode():
            pooled = tower(input_ids=tokens["input_ids"]).pooler_output
        vectors[kind] = torch.nn.functional.normalize(pooled, dim=1)
    save_file(vectors, target)


if __name__ == "__main__":
    main(sys.argv[1])
