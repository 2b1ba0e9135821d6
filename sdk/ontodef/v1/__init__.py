"""The gRPC stubs, generated from protos/ontodef/v1 by `make stubs`."""
