"""Open ONNX graphs in the background. That frees the GIL, so a short process can begin before its other imports."""

import hashlib
from concurrent.futures import Future
from pathlib import Path
from typing import TypeAlias

import onnxruntime

from .._threads import in_background

BUNDLED = Path(__file__).parent / "weights"
TRUNK, LOWER, UPPER = "trunk.onnx", "lower.onnx", "upper.onnx"
Session: TypeAlias = onnxruntime.InferenceSession
_begun: dict[Path, "Opening"] = {}


class Opening:
    """A file's digest and, for a graph, its session."""

    def __init__(self, path: Path) -> None:
        self.digest = in_background(lambda: digest_of(path))
        self.session: Future[Session] | None = in_background(lambda: _session(path)) if path.suffix == ".onnx" else None


def begin_bundled() -> None:
    _begun.update({BUNDLED / name: Opening(BUNDLED / name) for name in (LOWER, UPPER)})


def opening(path: Path) -> Opening:
    return _begun.pop(path, None) or Opening(path)


def digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _session(path: Path) -> Session:
    options = onnxruntime.SessionOptions()
    # No thread pool: one would not survive a fork, and callers' own threads run in parallel anyway.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    # On a CPU that fused operator is slower than the two that it replaces.
    return Session(path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"])
