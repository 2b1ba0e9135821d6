"""Private: model folders, and running them with ONNX Runtime."""
