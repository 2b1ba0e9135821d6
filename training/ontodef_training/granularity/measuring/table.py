"""Figures as a Markdown table."""

from collections.abc import Mapping
from statistics import fmean

Figures = dict[str, float]  # by heading; an int is a count


def markdown(rows: Mapping[str, Figures], *, with_mean: bool = True) -> str:
    """The last row has the counts' sums and the other figures' means."""
    headings = list(next(iter(rows.values())))
    if with_mean and len(rows) > 1:
        columns = {heading: [row[heading] for row in rows.values()] for heading in headings}
        summary = {h: sum(values) if isinstance(values[0], int) else fmean(values) for h, values in columns.items()}
        rows = {**rows, "**mean**": summary}
    lines = [["", *headings], ["---", *["---:"] * len(headings)]]
    for name, row in rows.items():
        lines.append([name, *(f"{row[h]:,}" if isinstance(row[h], int) else f"{row[h]:.3f}" for h in headings)])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
