import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontodef.errors import InputError
from ontodef.ontology.load import load_ontology
from ontodef.ontology.ontology import graph_of
from ontodef.tables import format_row
from ontodef_training.gig.annotations import annotate
from ontodef_training.gig.sources import Annotation, Gene, read_annotations, read_genes

ONTOLOGY = """format-version: 1.2

[Term]
id: GO:1
name: whole

[Term]
id: GO:2
name: part
relationship: part_of GO:1

[Term]
id: GO:3
name: kind of part
is_a: GO:2
relationship: regulates GO:4

[Term]
id: GO:4
name: regulated
"""


def gaf(version, *qualifiers):
    rows = (f"DB\t7\tABC\t{q}\tGO:3\tREF:1\tIDA\t\tP\t\t\tprotein\ttaxon:1\t20200101\tDB\t\t\n" for q in qualifiers)
    return f"!gaf-version: {version}\n" + "".join(rows)


ANNOTATIONS = {
    "GAF 2.1": gaf("2.1", "", "NOT"),
    "GAF 2.2": gaf("2.2", "involved_in", "NOT|involved_in"),
    "gene2go": "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\n1\t7\tGO:3\tIDA\tenables\n1\t7\tGO:3\tIDA\tNOT enables\n",
    "Excel": '\ufeffMy genes;;\r\n\r\nGene ID;GO ID;Qualifier\r\n7;"GO:3";\r\n;;\r\n 7.0 ;GO:3;not\r\n',
}


@pytest.mark.parametrize("compress", [bytes, gzip.compress])
@pytest.mark.parametrize("kind", ANNOTATIONS)
def test_annotation_formats(tmp_path, kind, compress):
    (tmp_path / "file").write_bytes(compress(ANNOTATIONS[kind].encode()))
    rows = [row._replace(symbol="") for row in read_annotations(tmp_path / "file")]
    assert rows == [Annotation("7", "", "GO:3", False), Annotation("7", "", "GO:3", True)]


def test_uniprots_export_loses_its_citations(tmp_path):
    (tmp_path / "genes.tsv").write_text(
        "Entry\tGene Names\tProtein names\tFunction [CC]\n"
        "P1\tABC DEF\tMotor (EC 1.1)\tFUNCTION: Moves actin (PubMed:1). {ECO:0000269|PubMed:1}.\n"
    )
    assert list(read_genes(tmp_path / "genes.tsv")) == [Gene("ABC", ("P1",), "Motor. Moves actin .")]


@given(st.text("aβ ,;\"'", min_size=1).map(lambda text: f"x{text}x"), st.sampled_from("\t,;"))
def test_a_genes_text_comes_back_as_written(tmp_path_factory, text, delimiter):
    path = tmp_path_factory.getbasetemp() / "any-genes"
    path.write_text(format_row(("symbol", "summary"), delimiter) + format_row(("ABC", text), delimiter), "utf-8")
    assert list(read_genes(path)) == [Gene("ABC", (), " ".join(text.split()))]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "needs a header"),
        (b"symbol\tcolour\nABC\tred\n", "needs a header"),
        (b"symbol,go_id\nABC,GO:1,GO:2\n", "line 2: 3 cells"),
        (b'symbol,go_id\n"ABC,GO:1\n', "quote left open"),
        (b'go_id\tsymbol\nGO:1\t"AB\nC"\n', "line 2: a quoted cell"),
        ("symbol\tgo_id\n".encode("utf-16"), "not UTF-8"),
        (gzip.compress(b"symbol\tgo_id\nABC\tGO:1\n", mtime=0)[:-9], "cut short"),
        ((gaf("2.2", "enables") + "DB\t7\n").encode(), "line 3: a GAF row"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_annotations(tmp_path / "file"))


def annotated(folder, annotations):
    for name, text in {"go.obo": ONTOLOGY, "a": annotations, "g": "symbol,summary\nABC,Moves.\nDEF,Binds.\n"}.items():
        (folder / name).write_text(text)
    return annotate(graph_of(load_ontology(folder / "go.obo")), folder / "a", folder / "g")


def test_genes_pass_up_is_a_and_part_of_and_every_row_is_counted(tmp_path):
    found = annotated(tmp_path, "symbol,go_id,qualifier\nabc,GO:3\nDEF,GO:1\nDEF,GO:4,NOT\nDEF,GO:9\nXYZ,GO:1\n")
    members = {iri[-1]: [found.genes[gene].symbol for gene in genes] for iri, genes in found.members.items()}
    assert members == {"1": ["ABC", "DEF"], "2": ["ABC"], "3": ["ABC"]}
    assert found.summary.startswith("2 of 5 annotation rows matched. Dropped: 1 with NOT, 1 whose term is unknown")


def test_files_that_share_no_gene_are_refused(tmp_path):
    with pytest.raises(InputError, match="name genes alike"):
        annotated(tmp_path, "symbol,go_id\nXYZ,GO:1\n")


def test_a_published_gaf(shared):
    path = shared / "data/go/goa_yeast-sample.gaf"
    rows = list(read_annotations(path))
    assert len(rows) == sum(not line.startswith("!") for line in path.read_text().splitlines())
    assert rows[0] == Annotation("A0A023PXA5", "YAL019W-A", "GO:0003674", False)
