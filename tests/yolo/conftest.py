import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper


@pytest.fixture
def export(tmp_path):
    """Makes an ONNX file with YOLOv5's interface, whose one output is the given table."""

    def make(table, names=("stack", "queue"), shape=(1, 3, 640, 640), half=False, **metadata):
        element, precision = (TensorProto.FLOAT16, "f2") if half else (TensorProto.FLOAT, "f4")
        answer = numpy_helper.from_array(np.array([table], precision))
        graph = helper.make_graph(
            [helper.make_node("Constant", [], ["output0"], value=answer)],
            "yolo",
            [helper.make_tensor_value_info("images", element, shape)],
            [helper.make_tensor_value_info("output0", element, None)],
        )
        model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 12)])
        if names:
            metadata["names"] = str(dict(enumerate(names)))
        helper.set_model_props(model, metadata)
        onnx.save(model, tmp_path / "detector.onnx")
        return tmp_path / "detector.onnx"

    return make
