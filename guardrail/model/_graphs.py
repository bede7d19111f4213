"""Start ONNX Runtime, and open its graphs in the background.

That frees the GIL, so a short process can begin before its other imports. This file therefore imports next to nothing.
"""

import hashlib
import os
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from .._threads import in_background

BUNDLED = Path(__file__).parent / "weights"
INTENT = "intent"  # In a model's folder, that of the weights for `requested` and `forbidden`.
LOWER, UPPER = "lower.onnx", "upper.onnx"
Session: TypeAlias = Any  # onnxruntime's InferenceSession, which has no types.
_begun: dict[Path, "Opening"] = {}


def quiet_runtime() -> ModuleType:
    """The only way that we import onnxruntime: with its telemetry off, unless the user has set that."""
    os.environ["ORT_DISABLE_TELEMETRY"] = choice = os.environ.get("ORT_DISABLE_TELEMETRY") or "1"
    import onnxruntime

    if choice == "1":  # The variable comes too late if the user's program started the runtime first.
        onnxruntime.disable_telemetry_events()
    runtime: ModuleType = onnxruntime
    return runtime


class Opening:
    """A file's digest and, for a graph, its session."""

    def __init__(self, path: Path) -> None:
        runtime = quiet_runtime()
        self.digest = in_background(lambda: digest_of_file(path))
        self.session = in_background(lambda: _session(runtime, path)) if path.suffix == ".onnx" else None


def begin_bundled() -> None:
    folder = BUNDLED.resolve()
    _begun.update({folder / name: Opening(folder / name) for name in (LOWER, UPPER)})


def opening(path: Path) -> Opening:
    return _begun.pop(path, None) or Opening(path)


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _session(runtime: ModuleType, path: Path) -> Session:
    options = runtime.SessionOptions()
    # No thread pool: one would not survive a fork, and callers' own threads run in parallel anyway.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    # On a CPU that fused operator is slower than the two that it replaces.
    slower = ["SkipLayerNormFusion"]
    return runtime.InferenceSession(path, options, ["CPUExecutionProvider"], disabled_optimizers=slower)
