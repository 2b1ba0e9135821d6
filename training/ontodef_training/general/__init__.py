"""The general model: trained across ontologies, it reads a class's neighbours at run time."""
