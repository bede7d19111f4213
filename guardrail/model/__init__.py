"""The decision model: an int8 ONNX trunk and a small numpy tail."""
