"""Running a YOLOv5 network that was exported to ONNX."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from legenda.diagrams.yolo.boxes import Array, Letterbox, corners, suppress
from legenda.diagrams.yolo.names import class_names
from legenda.errors import ModelError
from legenda.models.runtime import open_session, run_each
from legenda.records import NO_DIAGRAM, Region

if TYPE_CHECKING:
    from onnxruntime import NodeArg

MIN_SCORE = 0.25
"""YOLOv5's own default."""

_DEFAULT_SIDE = 640
_PRECISIONS = {"tensor(float)": np.float32, "tensor(float16)": np.float16}


class YoloDetector:
    """A detector in one of three layouts of output, for C classes and N candidates.

    - classic, N x (5 + C): centre, size, objectness, and a probability for each class;
    - current, (4 + C) x N: centre, size, and a score for each class;
    - exported with its own suppression, N x 6: corners, score and class.
    """

    def __init__(self, path: Path, min_score: float = MIN_SCORE) -> None:
        self._path = path
        self._min_score = min_score
        if not path.is_file():
            raise ModelError(f"{path}: there is no such file. Name a YOLOv5 export in ONNX.")
        try:
            self._session = open_session(path)
        except Exception as error:  # onnxruntime's errors share no narrower base.
            raise self._unusable("it is not an ONNX model that can be loaded") from error
        self._metadata = self._session.get_modelmeta().custom_metadata_map
        self._names = class_names(self._setting("names"))
        if not self._names or sorted(self._names) != list(range(len(self._names))):
            raise self._unusable("its metadata has no `names` for the classes 0, 1, 2 and so on")
        if self._metadata.get("task", "detect") != "detect":
            raise self._unusable(f"its task is `{self._metadata['task']}`, not `detect`")
        self._input, self._batch, self._frame = self._image_input()

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(name for _, name in sorted(self._names.items()))

    def detect(self, pictures: Sequence[Image.Image]) -> list[tuple[Region, ...]]:
        """Each picture's regions, best first. Boxes of a class named `none` are left out."""
        return run_each(self._regions, pictures)

    def _regions(self, picture: Image.Image) -> tuple[Region, ...]:
        letterbox = Letterbox.fitting(picture.size, self._frame)
        boxes, scores, classes = self._candidates(self._run(letterbox.pixels(picture)))
        likely = (scores >= self._min_score) & np.isfinite(boxes).all(axis=1)
        boxes, scores, classes = boxes[likely], scores[likely], classes[likely]
        kept, regions = suppress(boxes, scores, classes), []
        for row, (x0, y0, x1, y1) in zip(
            kept, letterbox.restore(boxes[kept]).tolist(), strict=True
        ):
            kind = self._names[int(classes[row])]
            if x0 < x1 and y0 < y1 and kind != NO_DIAGRAM:
                regions.append(Region(kind, float(scores[row]), (x0, y0, x1, y1)))
        return tuple(regions)

    def _run(self, pixels: Array) -> Array:
        batch = np.stack([pixels] * self._batch).astype(_PRECISIONS[self._input.type])
        try:
            outputs = self._session.run(None, {self._input.name: batch})
        except Exception as error:
            raise self._unusable(f"it failed on an image ({error})") from error
        # Old exports give their raw feature maps as well, which have five dimensions.
        tables = [output for output in outputs if np.ndim(output) == 3]
        if not tables:
            raise self._unusable("none of its outputs is a table of boxes")
        return np.asarray(tables[0][0], np.float32)

    def _candidates(self, table: Array) -> tuple[Array, Array, NDArray[np.int64]]:
        """The corners, score and class of each candidate."""
        count = len(self._names)
        if self._suppresses_itself() and table.shape[1] == 6:
            table = table[np.isin(table[:, 5], range(count))]
            return table[:, :4], table[:, 4], table[:, 5].astype(np.int64)
        if table.shape[1] == 5 + count:
            scores = table[:, 5:] * table[:, 4:5]
        elif table.shape[0] == 4 + count:
            table = table.T
            scores = table[:, 4:]
        else:
            raise self._unusable(f"its output {table.shape} fits no layout for {count} classes")
        return corners(table), scores.max(axis=1), scores.argmax(axis=1)

    def _suppresses_itself(self) -> bool:
        options = self._setting("args")
        return bool(self._setting("end2end") or (isinstance(options, dict) and options.get("nms")))

    def _image_input(self) -> tuple[NodeArg, int, tuple[int, int]]:
        """The input with its batch size and its width and height, which it may leave open."""
        inputs = self._session.get_inputs()
        if len(inputs) != 1 or len(inputs[0].shape) != 4 or inputs[0].type not in _PRECISIONS:
            raise self._unusable("its input is not one batch of images")
        trained = self._setting("imgsz")
        sides = trained if isinstance(trained, list) and len(trained) == 2 else [_DEFAULT_SIDE] * 2
        batch, channels, height, width = (
            fixed if isinstance(fixed, int) else usual
            for fixed, usual in zip(inputs[0].shape, (1, 3, *sides), strict=True)
        )
        if channels != 3:
            raise self._unusable("its input is not an RGB image with the channels first")
        return inputs[0], batch, (width, height)

    def _setting(self, key: str) -> object:
        """A value of the metadata, which the exporter writes as a Python literal."""
        try:
            return ast.literal_eval(self._metadata.get(key, "None"))
        except (ValueError, TypeError, SyntaxError, RecursionError):
            return None

    def _unusable(self, cause: str) -> ModelError:
        return ModelError(
            f"{self._path}: {cause}. Export the detector with YOLOv5's `export.py --include onnx` "
            "or with `yolo export format=onnx`."
        )
