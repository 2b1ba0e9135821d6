"""Findings as text, TSV and JSON."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from ontodef.checks.results import Finding
from ontodef.tables import format_row

FORMAT_VERSION = 1

_COLUMNS = ("file", "line", "severity", "code", "id", "label", "message", "guess", "iri", "related")


def as_text(findings: Sequence[Finding]) -> str:
    """A line each, as `FILE:LINE: SEVERITY: …`, which editors and CI services turn into links."""
    lines = (
        f"{f.file}:{f'{f.line}:' if f.line else ''} {f.severity}: {f.id} ({f.label}): {f.message} "
        f"[{f.code}{', a guess' * f.guess}]"
        for f in findings
    )
    return "".join("".join(c if c.isprintable() else " " for c in line) + "\n" for line in lines)


def as_tsv(findings: Sequence[Finding]) -> str:
    rows = (
        (
            f.file or "",
            str(f.line or ""),
            f.severity,
            f.code,
            f.id,
            f.label,
            f.message,
            "yes" if f.guess else "no",
            f.iri,
            " ".join(f.related),
        )
        for f in findings
    )
    return "".join(map(format_row, (_COLUMNS, *rows)))


def as_json(findings: Sequence[Finding]) -> str:
    return (
        msgspec.json.format(msgspec.json.encode({"format_version": FORMAT_VERSION, "findings": findings})).decode()
        + "\n"
    )


def summary(findings: Sequence[Finding], classes: int) -> str:
    counts = Counter("guess" if finding.guess else finding.severity for finding in findings)
    plurals = {"error": "errors", "warning": "warnings", "info": "infos", "guess": "guesses"}
    parts = [f"{counts[one]:,} {one if counts[one] == 1 else many}" for one, many in plurals.items() if counts[one]]
    return f"Checked {classes:,} {'class' if classes == 1 else 'classes'}: {', '.join(parts) or 'no findings'}."
