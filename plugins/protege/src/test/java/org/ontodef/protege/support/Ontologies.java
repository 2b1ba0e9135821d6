package org.ontodef.protege.support;

import java.nio.file.Path;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.formats.OBODocumentFormat;
import org.semanticweb.owlapi.io.FileDocumentSource;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLDocumentFormat;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyIRIMapper;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** The example garden, and small ontologies in functional syntax. */
public final class Ontologies {
  public static final Path GARDEN =
      Path.of("../../examples/garden.obo").toAbsolutePath().normalize();
  public static final String EX = "http://example.org/";
  public static final String OBO = "http://purl.obolibrary.org/obo/";
  public static final String BILLHOOK = OBO + "GARDEN_0000006";
  public static final String ROSE_BED = OBO + "GARDEN_0000021";
  public static final String TOMATO_BED = OBO + "GARDEN_0000024";
  public static final String TOMATO_BED_TEXT =
      "A garden bed that is planted mainly with tomato plants.";

  private static final String PREFIXES =
      "Prefix(:=<"
          + EX
          + ">)\nPrefix(obo:=<"
          + OBO
          + ">)\n"
          + "Prefix(oio:=<http://www.geneontology.org/formats/oboInOwl#>)\n"
          + "Prefix(rdfs:=<http://www.w3.org/2000/01/rdf-schema#>)\n"
          + "Prefix(owl:=<http://www.w3.org/2002/07/owl#>)\n"
          + "Prefix(xsd:=<http://www.w3.org/2001/XMLSchema#>)\n"
          + "Prefix(skos:=<http://www.w3.org/2004/02/skos/core#>)\n"
          + "Prefix(dcterms:=<http://purl.org/dc/terms/>)\n";

  private Ontologies() {}

  /** A whole document. Single quotes stand for double ones. */
  public static String document(String name, String... axioms) {
    return PREFIXES
        + "Ontology(<"
        + EX
        + name
        + ">\n"
        + String.join("\n", axioms).replace('\'', '"')
        + "\n)\n";
  }

  public static OWLOntology of(String... axioms) throws OWLOntologyCreationException {
    return manager()
        .loadOntologyFromOntologyDocument(
            new StringDocumentSource(
                document("main", axioms),
                IRI.create("string:main"),
                new FunctionalSyntaxDocumentFormat(),
                null));
  }

  /** The last file is the main one, and may import the others. */
  public static OWLOntology load(Path... files) throws OWLOntologyCreationException {
    OWLOntologyManager manager = manager();
    // Or OWLAPI would look on the web for an import that it does not hold.
    manager.getIRIMappers().add((OWLOntologyIRIMapper) iri -> IRI.create(files[0].toFile()));
    OWLOntology last = null;
    for (Path file : files) {
      OWLDocumentFormat format =
          file.toString().endsWith(".obo")
              ? new OBODocumentFormat()
              : new FunctionalSyntaxDocumentFormat();
      last =
          manager.loadOntologyFromOntologyDocument(new FileDocumentSource(file.toFile(), format));
    }
    return last;
  }

  /** The kind that Protégé uses. */
  private static OWLOntologyManager manager() {
    return OWLManager.createConcurrentOWLOntologyManager();
  }
}
