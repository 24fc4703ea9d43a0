"""Train a YOLOv5n from scratch on a YOLO data set, and export it to ONNX.

`benchmarks.yolo` runs this in an environment of its own, because Ultralytics is under the AGPL.
Its YOLOv5n has the original backbone and neck, and an anchor-free head.
"""

import argparse
import os
import shutil
from pathlib import Path

import onnx
from PIL import ImageFont


def keep_offline(folder: Path) -> None:
    """Stop Ultralytics from sending usage data, installing packages and fetching a font."""
    settings = folder / "Ultralytics"
    settings.mkdir(parents=True, exist_ok=True)
    shutil.copy(ImageFont.truetype("LiberationSans-Regular.ttf").path, settings / "Arial.ttf")
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_CONFIG_DIR=str(folder))


def train(data: Path, target: Path, minutes: float) -> None:
    keep_offline(data.parent)
    import torch
    from ultralytics import YOLO
    from ultralytics.engine import trainer
    from ultralytics.models.yolo.detect import DetectionTrainer

    class Trainer(DetectionTrainer):
        def read_results_csv(self) -> dict[str, list[float]]:
            """Keep the log out of each checkpoint, which is all that polars is needed for."""
            return {}

    has_gpu = torch.cuda.is_available()
    if not has_gpu and torch.cpu._is_avx512_bf16_supported():
        # Ultralytics allows bfloat16 on CUDA alone.
        trainer.autocast = lambda *_, **__: torch.autocast("cpu", torch.bfloat16)
    size = 640 if has_gpu else 320
    model = YOLO("yolov5n.yaml")
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(os.cpu_count()))
    model.train(
        trainer=Trainer,
        data=str(data),
        project=str(data.parent / "runs"),
        pretrained=False,
        time=minutes / 60,
        # A CPU gets through so few images that small ones, and a step for each batch, teach more.
        imgsz=size,
        batch=64 if has_gpu else 16,
        nbs=64 if has_gpu else 16,
        amp="bf16" if has_gpu else False,
        cache="ram",
        workers=os.cpu_count(),
        optimizer="AdamW",
        lr0=0.002,
        warmup_epochs=1,
        warmup_bias_lr=0,
        # Diagrams are not mirrored, and pages are collages already.
        fliplr=0,
        mosaic=0.3,
        close_mosaic=0,
        scale=0.3,
        hsv_h=0.3,
        deterministic=False,
        plots=False,
    )
    exported = onnx.load(model.export(format="onnx", simplify=False, device="cpu"))
    device = torch.cuda.get_device_name() if has_gpu else f"{os.cpu_count()} CPU cores"
    images = len(model.trainer.train_loader.dataset)
    epochs = f"{model.trainer.epoch + 1} epochs of {images:,} images at {size} pixels"
    account = f"{minutes:g} minutes on {device} ({epochs})"
    exported.metadata_props.add(key="training", value=account)
    onnx.save(exported, target)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data set's YAML file")
    parser.add_argument("target", type=Path, help="the ONNX file to write")
    parser.add_argument("minutes", type=float)
    options = parser.parse_args()
    train(options.data.resolve(), options.target, options.minutes)
