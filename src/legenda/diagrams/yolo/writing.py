"""Writing a YOLO data set."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml
from PIL import Image

from legenda.records import Region


@dataclass(frozen=True)
class DatasetWriter:
    """Writes `images/SPLIT/NAME.png`, `labels/SPLIT/NAME.txt` and `data.yaml` under a folder."""

    folder: Path
    kinds: Sequence[str]

    def add(self, name: str, split: str, picture: Image.Image, regions: Sequence[Region]) -> None:
        """Write one image. Without regions it is a background, with an empty label file."""
        images, labels = (self.folder / part / split for part in ("images", "labels"))
        for folder in (images, labels):
            folder.mkdir(parents=True, exist_ok=True)
        picture.save(images / f"{name}.png", compress_level=3, icc_profile=None)
        rows = "".join(self._row(region, *picture.size) for region in regions)
        (labels / f"{name}.txt").write_text(rows, encoding="utf-8")

    def finish(self) -> Path:
        """Write `data.yaml`. It has no `path`, so that the folder can be moved."""
        # Trainers insist on both splits, so a set too small to have both names one twice.
        splits = [f"images/{s}" for s in ("train", "val") if (self.folder / "images" / s).is_dir()]
        settings = {
            "train": splits[0],
            "val": splits[-1],
            "nc": len(self.kinds),
            "names": dict(enumerate(self.kinds)),
        }
        path = self.folder / "data.yaml"
        path.write_text(yaml.safe_dump(settings, sort_keys=False), encoding="utf-8")
        return path

    def _row(self, region: Region, width: int, height: int) -> str:
        x0, y0, x1, y1 = region.box
        centre = (x0 + x1) / 2 / width, (y0 + y1) / 2 / height
        shares = (*centre, (x1 - x0) / width, (y1 - y0) / height)
        return f"{self.kinds.index(region.kind)} {' '.join(f'{s:.6f}' for s in shares)}\n"
