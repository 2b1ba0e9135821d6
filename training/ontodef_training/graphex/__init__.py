"""Graphex: Liu et al., "Graphine: A Dataset for Graph-aware Terminology Definition Generation", EMNLP 2021."""
