"""YOLOv5: running a user's ONNX export, and reading and writing its data sets."""

from legenda.diagrams.yolo.detector import YoloDetector
from legenda.diagrams.yolo.reading import is_dataset, read_dataset
from legenda.diagrams.yolo.writing import DatasetWriter

__all__ = ["DatasetWriter", "YoloDetector", "is_dataset", "read_dataset"]
