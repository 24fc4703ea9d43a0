"""Running ONNX models: on a CUDA GPU if onnxruntime was built for one, else on the CPU.

Inputs run one at a time, each on one core. That scales better than splitting a batch over the
cores, needs no padding, and keeps an int8 model's answer independent of its batch mates.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession

Input = TypeVar("Input")
Output = TypeVar("Output")

_PROVIDERS = ("CUDAExecutionProvider", "CPUExecutionProvider")


def thread_count() -> int:
    """`LEGENDA_THREADS` if it is a number, else the number of cores."""
    setting = os.environ.get("LEGENDA_THREADS", "")
    return max(1, int(setting)) if setting.isdecimal() else os.cpu_count() or 1


def one_blas_thread() -> AbstractContextManager[object]:
    """For work with many small products. After each, BLAS's own threads would spin, and take
    cores from the encoders or from other programs."""
    import numpy  # noqa: F401  The limit reaches only libraries that are loaded.
    from threadpoolctl import threadpool_limits

    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def open_session(
    model: Path, weights: Mapping[str, NDArray[Any]] | None = None
) -> InferenceSession:
    """A single-threaded session, safe to call from `run_each`. It copies the `weights`."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # For a program that imported it before Legenda.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4  # Failures surface as exceptions instead.
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in (weights or {}).values()]
    if weights:
        options.add_external_initializers(list(weights), values)
    installed = onnxruntime.get_available_providers()
    providers = [provider for provider in _PROVIDERS if provider in installed]
    return onnxruntime.InferenceSession(model, options, providers=providers)


def run_each(run: Callable[[Input], Output], inputs: Sequence[Input]) -> list[Output]:
    """Apply `run`, which must release the GIL to gain anything, to the inputs on all cores."""
    threads = min(thread_count(), len(inputs))
    if threads <= 1:
        return [run(one) for one in inputs]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(run, inputs))
