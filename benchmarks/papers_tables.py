"""Writes the figures in docs/results/papers.json into the marked tables of docs/results/papers.md."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean

PAGE = Path(__file__).resolve().parent.parent / "docs/results/papers.md"
ONTOLOGIES = {"wbphenotype": "WBPhenotype", "obi": "OBI"}
BRANCHES = ("function", "process", "component")
OTHERS = {
    "baseline": "Rewriting baseline",
    "engine-best-guess": "Default engine, best guess",
    "engine": "Default engine",
}
# Each system's name, and the BLEU-4 that its paper reports.
GRAPHEX = {
    "full": ("Graphex", "20.21"),
    "without-tg": ("without TG", "19.26"),
    "without-dg": ("without DG", "19.30"),
    "curated": ("g^d from curated definitions", ""),
    "transformer": ("Transformer", "18.70"),
    "seq2seq": ("Seq2Seq", "8.56"),
} | {system: (name, "") for system, name in OTHERS.items()}
GIG = {
    "full": ("GiG", "38.3, 27.0, 17.9"),
    "genes-only": ("Genes only", "33.5, 23.4, 15.2"),
    "name-only": ("Name only", ""),
} | {system: (name, "") for system, name in OTHERS.items()}
FUNCTION_VARIANTS = {
    "gene-graph": ("(a) gene graph", "34.4"),
    "parents": ("(b) with parents", "35.1"),
    "children": ("(c) with children", "38.0"),
    "full": ("GiG", "38.3"),
    "lstm": ("GiG, LSTM decoder", ""),
    "is-a": ("GiG, relatives from `is_a`", ""),
}
SEEDS = ("", "@1", "@2")
CROSS_BRANCH = {"full": "25.0, 15.5", "genes-only": "13.5, 10.3", "name-only": ""}
HEADINGS = {"meteor": "METEOR", "nist": "NIST", "rouge_l": "ROUGE-L", "unfounded": "Unfounded %"}


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Without the systems that have not been run."""
    ours = slice(1, -1 if header[-1] == "Paper" else None)
    lines = [header, ["---"] * len(header), *(row for row in rows if any(row[ours]))]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def tables(results: Mapping[str, dict[str, dict[str, float]]]) -> Iterator[tuple[str, str]]:
    def mean(
        tasks: Iterable[str], system: str, measure: str = "bleu4", part: str = "test", seeds: Sequence[str] = ("",)
    ) -> str:
        jobs = [f"{task}/{system}{seed}" for task in tasks for seed in seeds]
        values = [results.get(job, {}).get(part, {}).get(measure) for job in jobs]
        known = [value for value in values if value is not None]
        return f"{fmean(known):.{2 if measure == 'nist' else 1}f}" if len(known) == len(values) else ""

    def each(tasks: Iterable[str], system: str, part: str = "test") -> list[str]:
        return [mean([task], system, part=part) for task in tasks]

    def means(tasks: Iterable[str], system: str) -> list[str]:
        return [mean(tasks, system, measure) for measure in ("bleu4", *HEADINGS)]

    for key, tasks, columns, systems in (
        ("graphex", ONTOLOGIES, ONTOLOGIES.values(), GRAPHEX),
        ("gig", BRANCHES, map(str.capitalize, BRANCHES), GIG),
    ):
        rows = [[name, *each(tasks, one), *means(tasks, one), paper] for one, (name, paper) in systems.items()]
        yield key, table(["System", *columns, "Mean", *HEADINGS.values(), "Paper"], rows)
    rows = [
        [GRAPHEX[one][0], *(mean(ONTOLOGIES, one + seed) for seed in SEEDS), mean(ONTOLOGIES, one, seeds=SEEDS)]
        for one in ("full", "transformer")
    ]
    yield "seeds", table(["System", *(f"Seed {number}" for number in range(len(SEEDS))), "Mean"], rows)
    rows = [[name, *means(["function"], one), paper] for one, (name, paper) in FUNCTION_VARIANTS.items()]
    yield "variants", table(["System", "Function", *HEADINGS.values(), "Paper"], rows)
    rows = [[GRAPHEX[one][0], *each(ONTOLOGIES, one, "validation")] for one in ("full", "curated")]
    yield "validation", table(["System", *ONTOLOGIES.values()], rows)
    rows = [[GIG[one][0], *each(BRANCHES, one, "without genes")] for one in CROSS_BRANCH]
    yield "without-genes", table(["System", *map(str.capitalize, BRANCHES)], rows)
    rows = [
        [GIG[one][0], *(mean(["process"], one, part=other) for other in ("function", "component")), paper]
        for one, paper in CROSS_BRANCH.items()
    ]
    yield "cross-branch", table(["Trained on process", "Function", "Component", "Paper"], rows)


if __name__ == "__main__":
    text = PAGE.read_text(encoding="utf-8")
    for name, rendered in tables(json.loads(PAGE.with_suffix(".json").read_text())["results"]):
        text = re.sub(rf"(?<=<!-- {name} -->\n)(?:\|.*\n)*", rendered, text)
    PAGE.write_text(text, encoding="utf-8")
