"""The training commands, with sizes for a few seconds."""

from papers.orchard import ontodef

SCHEDULE = """
[model]
width = 32
heads = 2
layers = 1
dropout = 0.1
[words]
least_count = 1
[schedule]
steps = {steps}
batch_size = 32
learning_rate = 1e-2
optimiser = "adamw"
validate_every = 1000
"""
WALKS = "[walks]\nwidth = 8\ncandidates = 16\n[walk_schedule]\nsteps = {steps}\nbatch_size = 16\nvalidate_every = 10\n"


def train_graphex(source, folder, encoder, *flags, steps=300, exit_code=0):
    (folder / "config.toml").write_text(SCHEDULE.format(steps=steps) + WALKS.format(steps=min(steps, 30)))
    settings = ("--encoder", encoder, "--config", folder / "config.toml")
    return ontodef("train", "graphex", source, "-o", folder / "run", *settings, *flags, exit_code=exit_code)


def train_gig(orchard, folder, *flags, steps=300, exit_code=0):
    (folder / "config.toml").write_text(SCHEDULE.format(steps=steps))
    files = ("--annotations", orchard / "annotations.tsv", "--genes", orchard / "genes.tsv")
    settings = ("-o", folder / "run", "--config", folder / "config.toml", *flags)
    return ontodef("train", "gig", orchard / "orchard.obo", *files, *settings, exit_code=exit_code)
