"""Which stanzas still need checking, what was found in each, and the line that a finding belongs on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ontodef.checks.api import check_term
from ontodef.checks.results import Finding
from ontodef.errors import OntodefError
from ontodef.ontology.limits import MAX_LABEL_LENGTH
from ontodef.ontology.readers.obo_lines import Stanza, plain, quoted
from ontodef.results import Severity
from ontodef_lsp.buffer import Block
from ontodef_lsp.document import Document

MAX_STANZAS = 200  # with findings. The protocol sends them all again whenever one changes.

_STEP = 25  # stanzas checked between two looks at what the user is doing
_TAGS_BY_CODE = {"label-duplicate": (), "label-is-synonym": (), "better-parent": ("is_a", "intersection_of")}


@dataclass(frozen=True, slots=True)
class Remark:
    """A finding on a line, which is counted from the start of its block."""

    line: int
    code: str
    severity: Severity
    message: str
    related: tuple[str, ...] = ()


class Findings:
    """Edited stanzas are checked first. The rest of the file follows, until MAX_STANZAS have findings."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._remarks: dict[Block, list[Remark]] = {}  # the latest edit last
        self._opinions: dict[Block, list[Remark]] = {}  # the models', from the last save
        self._urgent: dict[Block, None] = {}
        self._unchecked: dict[Block, None] = {}
        self._touched: set[str] = set()
        self.unsaved: dict[Block, None] = {}  # edited since the models last looked
        self.is_partial = False

    def start_over(self) -> None:
        self._urgent |= dict.fromkeys(self._remarks)
        self._unchecked = dict.fromkeys(reversed(self._document.buffer.blocks))

    def note(self, went: Sequence[Block], came: Sequence[Block], touched: set[str]) -> None:
        for block in went:
            for table in (self._remarks, self._opinions, self._urgent, self._unchecked, self.unsaved):
                table.pop(block, None)
        if len(came) > _STEP:  # a checkout or a replace-all, not typing
            self.start_over()
        else:
            self._urgent |= dict.fromkeys(came)
            self.unsaved |= dict.fromkeys(came)
        self._touched |= touched

    @property
    def is_done(self) -> bool:
        return not self._unchecked

    def check_edits(self) -> None:
        """Check the edited stanzas, and those that an edit may have put right or wrong."""
        document, touched = self._document, self._touched
        edited, self._urgent, self._touched = list(self._urgent), {}, set()
        others = {
            block: None
            for block, remarks in self._remarks.items()
            if any(not touched.isdisjoint(remark.related) for remark in remarks)
        }
        iris = list(islice(touched, _STEP))
        for block in edited:
            self._check(block)
            iris += [iri for remark in self._remarks.get(block, ()) for iri in remark.related]
        with document.graph.lock:
            iris += islice((child for iri in touched for child in document.graph.children(iri)), _STEP)
        others |= dict.fromkeys(block for iri in iris for block in document.blocks_of(iri))
        for block in others.keys() - edited:
            self._check(block)
        for block in edited:
            if block in self._remarks:
                self._remarks[block] = self._remarks.pop(block)
        for block in list(islice(self._remarks, max(0, len(self._remarks) - MAX_STANZAS))):
            del self._remarks[block]
            self.is_partial = True

    def check_more(self) -> None:
        for _ in range(min(_STEP, len(self._unchecked))):
            if len(self._remarks) >= MAX_STANZAS:
                self._unchecked.clear()
                self.is_partial = True
                return
            self._check(self._unchecked.popitem()[0])

    def add_opinions(self, block: Block, findings: Iterable[Finding]) -> None:
        self.unsaved.pop(block, None)
        if block.index >= 0:
            stanza = block.stanza()
            self._opinions[block] = [_placed(finding, stanza) for finding in findings if finding.guess]

    def shown(self) -> Iterator[tuple[int, str, Remark]]:
        """Each remark with the number and the text of its line."""
        for block in sorted(self._remarks.keys() | self._opinions.keys(), key=lambda block: block.index):
            start, lines = self._document.buffer.start_of(block), block.lines
            for remark in (*self._remarks.get(block, ()), *self._opinions.get(block, ())):
                yield start + remark.line, lines[remark.line], remark

    def _check(self, block: Block) -> None:
        if remarks := list(self._remarks_on(block)):
            self._remarks[block] = remarks
        else:
            self._remarks.pop(block, None)

    def _remarks_on(self, block: Block) -> Iterator[Remark]:
        document, stanza = self._document, block.stanza()
        for line, cause in _breakages(stanza):
            yield Remark(line, "broken-stanza", "error", cause)
        for line in stanza.strays:
            yield Remark(line, "unreadable-line", "warning", "Not a `tag: value` line, so it is left out.")
        if block.kind != "Term" or not stanza.clauses or not document.is_loaded:
            return
        if (id_line := stanza.first("id")) and document.twins_of(block):
            message = f"Another stanza has the id {block.id} too, so the two are read as one class."
            yield Remark(id_line[2], "repeated-id", "warning", message, (document.iri_named(block.id),))
        term = document.subject(block)
        if term is None:
            yield Remark(0, "broken-stanza", "error", f"A name is over the limit of {MAX_LABEL_LENGTH:,} characters.")
        elif not term.obsolete:
            try:
                found = check_term(document.ontology, term, rules_only=True)
            except OntodefError as error:
                yield Remark(0, "not-checked", "warning", str(error))
            else:
                yield from (_placed(finding, stanza) for finding in found)


def _placed(finding: Finding, stanza: Stanza) -> Remark:
    tags = (*_TAGS_BY_CODE.get(finding.code, ("def",)), "name", "id")
    line = next((clause[2] for tag in tags if (clause := stanza.first(tag))), 0)
    return Remark(line, finding.code, finding.severity, finding.message, finding.related)


def _breakages(stanza: Stanza) -> Iterator[tuple[int, str]]:
    """The line and the cause of whatever would stop the saved file from loading."""
    if stanza.kind != "Term":
        return
    ids = [clause for clause in stanza.clauses if clause[0] == "id"]
    if stanza.clauses and not (ids and plain(ids[0][1]).text):
        yield stanza.line, "This [Term] has no id."
    elif len(ids) > 1 and ids[1][1] != ids[0][1]:
        yield ids[1][2], "A second id in one stanza. Is a [Term] line missing?"
    for tag, raw, line in stanza.clauses:
        if tag == "def" and raw.startswith('"') and quoted(raw) is None:
            yield line, "The definition's closing quote is missing."
