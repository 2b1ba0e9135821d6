"""Private: the gRPC server behind `ontodef serve`."""
