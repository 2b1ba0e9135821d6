"""`python -m ontodef` is the `ontodef` command."""

from ontodef.cli.main import main

if __name__ == "__main__":
    main(prog_name="ontodef")
