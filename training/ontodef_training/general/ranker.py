"""Learns which neighbour's rewritten definition comes closest to the curator's."""

from collections.abc import Iterable

import numpy as np

from ontodef.errors import InputError
from ontodef.runtime.network import Network
from ontodef.text.tokens import overlap
from ontodef_training.general.config import GeneralConfig
from ontodef_training.general.perceptron import fit_network
from ontodef_training.general.targets import classes_for, contexts_for
from ontodef_training.splits import SplitOntology


def fit_ranker(ontologies: Iterable[SplitOntology], config: GeneralConfig) -> Network:
    rows, overlaps = [], []
    for ontology in ontologies:
        for context, reference in contexts_for(
            classes_for("ranking", ontology, config.data), ontology, None, config.data
        ):
            rows += [neighbour.features for neighbour in context.neighbours]
            overlaps += [[overlap(neighbour.rewrite.words, reference)] for neighbour in context.neighbours]
    if not rows:
        raise InputError("There is nothing to train on: too few classes in the train part have a definition.")
    targets = np.array(overlaps, np.float32)
    return fit_network(np.array(rows), targets, hidden=64, steps=config.data.network_steps, seed=config.seed)
