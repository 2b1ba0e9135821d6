"""What the lines of an OBO file mean. Versions 1.0 to 1.4 are read alike."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ontodef.ontology.identifiers import OBO, expand, is_curie, is_iri
from ontodef.ontology.readers import vocabulary as v
from ontodef.ontology.readers.assemble import ReadOptions, TermMaker
from ontodef.ontology.readers.collector import OTHER, ClassExpression, Collector, Entry, Header, Notes
from ontodef.ontology.readers.files import Input, place
from ontodef.ontology.readers.obo_lines import Clause, Stanza, Value, plain, quoted, stanzas, xrefs_and_qualifiers
from ontodef.ontology.source import DEFINITION, Source
from ontodef.ontology.terms import Expression, Operator, Term
from ontodef.results import Notice
from ontodef.settings import GENERATED_MARK

_UNUSED_TAGS = frozenset({"namespace", "subset", "created_by", "creation_date", "consider", "replaced_by", "\n"})
_AXIOM_TAGS = frozenset({"relationship", "intersection_of", "union_of", "property_value"})
_SYNONYM_TAGS = {"exact_synonym": v.EXACT_SYNONYM} | dict.fromkeys(
    ("synonym", "narrow_synonym", "broad_synonym", "related_synonym"), v.RELATED_SYNONYM
)
_CARDINALITIES: dict[str, Operator] = {"cardinality": "exactly", "minCardinality": "min", "maxCardinality": "max"}
_QUALIFIER_PROPERTIES = {"comment": v.COMMENT, "xref": v.XREF, "def": DEFINITION}
_TAGGED = re.compile(r"\s*@([A-Za-z][\w-]*)")


def read_obo(source: Input, collector: Collector) -> Header:
    with source.text() as lines:
        stream = stanzas(lines, skip=_UNUSED_TAGS)
        header = read_header(next(stream), collector)
        reader = _Reader(collector, header.iri, None if source.lenient else source)
        for stanza in stream:
            reader.read(stanza)
    reader.finish()
    return header


def read_header(stanza: Stanza, collector: Collector) -> Header:
    header = Header("obo")
    for tag, raw, _ in stanza.clauses:
        words = plain(raw).text.split()
        if tag == "ontology" and words:
            header.iri = words[0] if is_iri(words[0]) else f"{OBO}{words[0].removesuffix('.obo')}.owl"
        elif tag == "idspace" and len(words) > 1:
            collector.add_prefix(words[0], words[1])
        elif tag == "import" and words:
            header.imports.append(plain(raw).text)
    return header


def term_of(same_id: Iterable[Stanza], source: Source, mark: str = GENERATED_MARK) -> Term | None:
    """The class of a [Term] stanza, or of several with one id, in the context of a loaded file. None without an id.

    It takes a half-typed stanza: a definition whose quote is still open runs to the end of its line.
    """
    collector = Collector(source.definition_property)
    collector.prefixes, collector.file = dict(source.prefixes), source.file
    reader = _Reader(collector, source.iri, None, source.aliases)
    iris = [reader.read(stanza) for stanza in same_id if stanza.kind == "Term"]
    iri = next(filter(None, iris), None)
    if iri is None:
        return None
    reader.finish()
    properties = (source.definition_property,)
    if source.definition_property in (*v.DEFINITIONS, v.ELUCIDATION):
        properties = (*v.DEFINITIONS, v.ELUCIDATION)  # type: ignore[assignment]
    maker = TermMaker(collector.prefixes, ReadOptions(source.language, mark=mark), properties)
    return maker.term(iri, collector.entries[iri])


def iri_of(obo_id: str, prefixes: Mapping[str, str], ontology_iri: str) -> str:
    if is_iri(obo_id):
        return obo_id
    prefix, colon, local = obo_id.partition(":")
    if not colon:
        return f"{ontology_iri.removesuffix('.owl') or OBO + 'TEMP'}#{obo_id}"
    if prefix not in prefixes and prefix in v.WELL_KNOWN:
        return v.WELL_KNOWN[prefix] + local
    return expand(obo_id, prefixes)


class _Reader:
    def __init__(
        self, collector: Collector, ontology: str, source: Input | None, aliases: Mapping[str, str] | None = None
    ) -> None:
        self._collector, self._ontology, self._source = collector, ontology, source
        self._aliases = collector.aliases if aliases is None else aliases
        self._iris: dict[str, str] = {}  # also makes every mention of a class share one string
        self._postponed: list[tuple[str, list[Clause]]] = []  # until the Typedefs, which come last, have been read
        self._metadata_tags: set[str] = set()
        self._comments: dict[str, tuple[str, str]] = {}  # filler -> (relation, comment)
        self._strays: list[int] = []

    def _iri(self, obo_id: str) -> str:
        iri = self._iris.get(obo_id)
        if iri is None:
            iri = self._iris[obo_id] = iri_of(obo_id, self._collector.prefixes, self._ontology)
        return iri

    def read(self, stanza: Stanza) -> str | None:
        if stanza.kind not in ("Term", "Typedef", "Instance"):
            return None
        ids = [clause for clause in stanza.clauses if clause[0] == "id"]
        obo_id = plain(ids[0][1]).text if ids else ""
        if stanza.kind == "Term" and self._source:
            if not obo_id and stanza.clauses:
                raise self._source.broken(stanza.line, "this [Term] has no id")
            if len(ids) > 1 and ids[1][1] != ids[0][1]:
                raise self._source.broken(ids[1][2], f"a second id in the stanza of {obo_id}. Is a [Term] line missing")
        if not obo_id:
            return None
        self._strays += stanza.strays
        iri = self._typedef(obo_id, stanza) if stanza.kind == "Typedef" else self._iri(obo_id)
        if stanza.kind == "Term":
            entry = self._collector.declare_class(iri, stanza.line)
            entry.id = entry.id or ("" if is_iri(obo_id) else obo_id)
            if ":" not in obo_id:
                self._collector.aliases[obo_id] = iri
            self._term(iri, entry, stanza)
        elif name := stanza.first("name"):
            self._collector.annotate(iri, (v.LABEL, plain(name[1], True).text, "", ()))
        return iri

    def _typedef(self, obo_id: str, stanza: Stanza) -> str:
        iri = self._iri(obo_id)
        if ":" not in obo_id:
            xrefs = [plain(raw).text.partition(" ")[0] for tag, raw, _ in stanza.clauses if tag.startswith("xref")]
            ranked = sorted(filter(is_curie, xrefs), key=lambda xref: not xref.startswith(("BFO:", "RO:")))
            iri = self._collector.aliases.setdefault(obo_id, self._iri(ranked[0]) if ranked else iri)
            self._collector.hints.setdefault(iri, obo_id.replace("_", " "))
        self._collector.declare_property(iri)
        if (flag := stanza.first("is_metadata_tag")) and flag[1].startswith("true"):
            self._metadata_tags.add(iri)
        return iri

    def _term(self, iri: str, entry: Entry, stanza: Stanza) -> None:
        annotations, later = entry.annotations, []
        for clause in stanza.clauses:
            tag, raw, line = clause
            if tag in _SYNONYM_TAGS:
                if parts := quoted(raw):
                    is_exact = parts[1].lstrip().startswith("EXACT")
                    annotations.append((v.EXACT_SYNONYM if is_exact else _SYNONYM_TAGS[tag], parts[0], "", ()))
            elif tag == "is_a":
                value = plain(raw)
                if value.text and not _is_conditional(value):
                    self._collector.add_superclass(iri, self._mention(value.text.split()[0], value), stanza.line)
            elif tag == "name":
                self._collector.annotate(iri, (v.LABEL, plain(raw, True).text, "", ()), stanza.line)
            elif tag == "def":
                self._definition(entry, raw, line)
            elif tag in _AXIOM_TAGS:
                later.append(clause)
            elif tag == "comment":
                value = plain(raw, True)
                annotations.append((v.COMMENT, value.text, "", self._notes(value.qualifiers)))
            elif tag == "is_obsolete":
                annotations.append((v.DEPRECATED, plain(raw).text, "", ()))
            elif tag == "alt_id":
                annotations.append((v.ALTERNATIVE_ID, plain(raw).text, "", ()))
        if later:
            self._postponed.append((iri, later))

    def _definition(self, entry: Entry, raw: str, line: int) -> None:
        parts = quoted(raw)
        if parts is None and raw.startswith('"'):
            if self._source:
                raise self._source.broken(line, "the definition's closing quote is missing")
            parts = raw[1:], ""
        elif parts is None:  # no quotes at all, as OBO 1.0 editors allowed
            text, bracket, rest = raw.rpartition("[") if raw.endswith("]") else (raw, "", "")
            parts = plain(text, True).text, bracket + rest
        xrefs, qualifiers = xrefs_and_qualifiers(parts[1])
        notes = tuple([(v.XREF, xref) for xref in xrefs]) + self._notes(qualifiers)
        entry.annotations.append((DEFINITION, parts[0], "", notes))

    def _notes(self, qualifiers: Notes) -> Notes:
        return qualifiers and tuple(
            (_QUALIFIER_PROPERTIES.get(key) or (self._iri(key) if ":" in key else v.OIO + key), value)
            for key, value in qualifiers
        )

    def _mention(self, obo_id: str, value: Value, relation: str = "") -> str:
        iri = self._iri(obo_id)
        if value.comment and iri not in self._collector.entries and not (relation and iri in self._comments):
            self._comments[iri] = (relation, value.comment) if value.comment != obo_id else ("", "")
        return iri

    def _relation(self, obo_id: str) -> str:
        iri = self._aliases.get(obo_id) or self._iri(obo_id)
        if not self._collector.entry(iri).is_property:
            self._collector.declare_property(iri)
            if ":" not in obo_id:
                self._collector.aliases[obo_id] = iri
                self._collector.hints.setdefault(iri, obo_id.replace("_", " "))
        return iri

    def finish(self) -> None:
        for iri, clauses in self._postponed:
            self._axioms(iri, clauses)
        self._name_from_comments()
        if self._strays and self._source:
            message = f"{place(self._source.name, self._strays[0])}: not a `tag: value` line, so it was left out"
            more = f" (and {len(self._strays) - 1:,} more)." if self._strays[1:] else "."
            self._collector.warnings.append(Notice("unreadable-line", "warning", message + more))

    def _axioms(self, iri: str, clauses: list[Clause]) -> None:
        intersection: list[ClassExpression] = []
        union: list[ClassExpression] = []
        for tag, raw, _ in clauses:
            if tag == "property_value":
                self._property_value(iri, raw)
                continue
            value = plain(raw)
            words = value.text.split()
            if not words or _is_conditional(value):
                continue
            if tag == "relationship":
                if len(words) > 1 and (relation := self._relation(words[0])) not in self._metadata_tags:
                    for restriction in _restrictions(relation, self._mention(words[1], value, relation), value):
                        self._collector.add_superclass(iri, restriction)
            elif len(words) == 1:
                (union if tag == "union_of" else intersection).append(self._mention(words[0], value))
            else:
                relation = self._relation(words[0])
                parts = _restrictions(relation, self._mention(words[1], value, relation), value)
                (union if tag == "union_of" else intersection).extend(parts)
        if intersection:
            self._collector.add_equivalent(iri, Expression("and", tuple(intersection)))
        if len(union) > 1:
            self._collector.add_equivalent(iri, Expression("or", tuple(union)))

    def _property_value(self, iri: str, raw: str) -> None:
        name, _, rest = raw.partition(" ")
        name, rest = name.removesuffix(":"), rest.lstrip()
        property_ = self._aliases.get(name) or self._iri(name)
        if rest and self._collector.uses(property_):
            text, tail = quoted(rest) or (plain(rest).text.partition(" ")[0], "")
            tag = _TAGGED.match(tail)
            notes = self._notes(plain(tail).qualifiers)
            self._collector.annotate(iri, (property_, text, tag[1] if tag else "", notes))

    def _name_from_comments(self) -> None:
        entries, hints = self._collector.entries, self._collector.hints
        for iri, (relation, comment) in self._comments.items():
            if relation:
                labels = [a[1] for a in entries[relation].annotations if a[0] == v.LABEL] or [hints.get(relation, "")]
                comment = next((comment[len(x) + 1 :] for x in labels if comment.startswith(x + " ")), comment)
            if comment and not is_curie(comment) and not is_iri(comment):
                hints.setdefault(iri, comment)


def _is_conditional(value: Value) -> bool:
    """With `{gci_relation=…}` a line is about the class in one taxon, say, and not about the class."""
    return bool(value.qualifiers) and any(key in ("gci_relation", "gci_filler") for key, _ in value.qualifiers)


def _restrictions(relation: str, filler: str, value: Value) -> Iterator[Expression]:
    qualifiers = dict(value.qualifiers)
    counted = [(operator, qualifiers[key]) for key, operator in _CARDINALITIES.items() if key in qualifiers]
    for operator, count in counted:
        yield Expression(operator, (filler,), relation, int(count)) if re.fullmatch("[0-9]{1,9}", count) else OTHER
    only = qualifiers.get("all_only") == "true"
    if only:
        yield Expression("only", (filler,), relation)
    if qualifiers.get("all_some") == "true" or not (only or counted):
        yield Expression("some", (filler,), relation)
