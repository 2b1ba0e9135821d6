# /// script
# requires-python = ">=3.11,<3.14"
# dependencies = ["grpcio-tools==1.70.0", "mypy-protobuf==3.6.0", "protobuf==5.29.5"]
# ///
"""Writes the Python stubs in sdk/ontodef/v1, or with --check, fails if they differ from what it would write.

Stubs refuse a runtime older than their generator, so the versions above are the oldest that pyproject.toml allows.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

PROTOS = Path(__file__).resolve().parent
STUBS = PROTOS.parent / "sdk" / "ontodef" / "v1"


def stubs_in(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*_pb2*.py*")}


def generated() -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        protoc = [sys.executable, "-m", "grpc_tools.protoc", "--proto_path=."]
        sources = sorted(path.relative_to(PROTOS).as_posix() for path in PROTOS.rglob("*.proto"))
        subprocess.run(
            [*protoc, f"--python_out={folder}", f"--mypy_out=quiet:{folder}", *sources], cwd=PROTOS, check=True
        )
        services = [f"--grpc_python_out={folder}", f"--mypy_grpc_out=quiet:{folder}", "ontodef/v1/service.proto"]
        subprocess.run([*protoc, *services], cwd=PROTOS, check=True)
        return stubs_in(Path(folder, "ontodef", "v1"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if the stubs are out of date")
    check = parser.parse_args().check
    wanted, present = generated(), stubs_in(STUBS)
    stale = sorted(name for name in wanted | present if wanted.get(name) != present.get(name))
    if check and stale:
        sys.exit(f"Out of date: {', '.join(stale)}. Run `make stubs`.")
    for name in stale:
        if name in wanted:
            (STUBS / name).write_text(wanted[name], encoding="utf-8", newline="\n")
        else:
            (STUBS / name).unlink()


if __name__ == "__main__":
    main()
