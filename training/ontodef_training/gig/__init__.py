"""GiG: Liu et al., "Graph-in-Graph Network for Automatic Gene Ontology Description Generation", KDD 2022."""
