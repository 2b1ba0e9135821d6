import importlib.util
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from cli.batches import write_beds

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("ray"), reason="needs the ray extra")

# Ray looks for its own address, and for a cloud's metadata service, outside the machine. In these namespaces it has
# only loopback, and its processes end with the scenario.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]
ISOLATED += ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def test_a_cluster_gives_a_plain_runs_output_though_a_worker_is_killed(ontodef, example, tmp_path):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("needs unshare, ip and the right to make a network namespace")
    folder = tmp_path / "in"
    folder.mkdir()
    write_beds(folder / "a.obo", example, 150)
    (folder / "b.owl").write_text("<rdf:RDF><unclosed>")
    write_beds(folder / "c.obo", example, 40)

    scenario = [sys.executable, Path(__file__).with_name("ray_scenario.py"), folder, tmp_path / "ray"]
    result = subprocess.run([*ISOLATED, *scenario], capture_output=True, text=True, timeout=900)
    assert "killed a worker" in result.stdout, result.stderr
    assert f"1 of 3 files failed: {folder / 'b.owl'}" in result.stderr

    ontodef("batch", folder, "-o", tmp_path / "plain", "--model", "none", "--workers", 1, status=1)
    on_ray, plain = ({p.name: p.read_text() for p in (tmp_path / name).glob("*.tsv")} for name in ("ray", "plain"))
    assert set(plain) == {"a.obo.tsv", "c.obo.tsv"}
    assert on_ray == plain


def test_a_wrong_address_is_refused_at_once(ontodef, example):
    with socket.socket() as reserved:  # bound, so that it is nobody else's, but not listening
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        assert (
            f"Cannot reach a Ray cluster at {address}" in ontodef("batch", example, "--ray", address, status=1).stderr
        )
    assert "HOST:PORT" in ontodef("batch", example, "--ray", "local", status=1).stderr
