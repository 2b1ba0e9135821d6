"""The largest input that ontodef takes. All are above what ChEBI and NCBITaxon need."""

MAX_FILE_BYTES = 4 * 1024**3  # after unzipping
MAX_NESTING = 100
MAX_LABEL_LENGTH = 20_000
MAX_NOTES_LENGTH = 20_000
