"""A server on an address that is not loopback, in a network namespace that nothing else can reach."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ADDRESS = "192.0.2.1"  # reserved for documentation
SET_UP = f"ip link set lo up && ip address add {ADDRESS}/32 dev lo"


@pytest.fixture
def session(program, example, tmp_path):
    """Runs `ontodef serve` with some flags, and then `ontodef suggest` against it."""
    isolated = [program("unshare"), "--net", "--map-root-user", "sh", "-c"]
    if subprocess.run([*isolated, SET_UP], capture_output=True, check=False).returncode:
        pytest.skip("needs `ip`, and the right to make a network namespace")
    ontodef = str(Path(sys.executable).with_name("ontodef"))

    def run(flags, scheme="", **variables):
        serve = [ontodef, "serve", example, "--model", "none", "--host", ADDRESS, "--exit-with-stdin", *flags]
        suggest = [ontodef, "suggest", example, "billhook", "--server", f"{scheme}{ADDRESS}:7327"]
        serve, suggest = (shlex.join(map(str, command)) for command in (serve, suggest))
        # The client holds the server's stdin open, through the named pipe, until it is done.
        script = f"{SET_UP} && mkfifo pipe && {serve} <pipe | (read line && echo $line && {suggest}) 3>pipe"
        env = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")} | variables
        done = subprocess.run([*isolated, script], cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
        return done.stdout + done.stderr

    return run


def test_it_is_refused_without_tls_and_a_token(session):
    output = session([], ONTODEF_TOKEN="sesame")
    assert "needs TLS" in output
    assert "Listening" not in output


def test_with_tls_and_a_token(session, tls):
    ca_file, certificate, key = tls
    output = session(
        ["--tls-cert", certificate, "--tls-key", key], ONTODEF_TOKEN="sesame", ONTODEF_CA_FILE=str(ca_file)
    )
    assert f"Listening on {ADDRESS}:7327" in output
    assert "A cutting tool that" in output


def test_insecure(session):
    assert "A cutting tool that" in session(["--insecure"], "grpc://")
