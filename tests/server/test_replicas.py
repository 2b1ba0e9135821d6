"""Two servers behind nginx."""

import socket
import subprocess
from contextlib import ExitStack

import pytest

from ontodef import sdk

CONFIG = """
user {user} {group}; daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    upstream ontodef {{ {policy} server {first}; server {second}; }}
    server {{
        listen 127.0.0.1:{port};
        http2 on;
        client_max_body_size 0;
        location / {{ grpc_pass grpc://ontodef; grpc_read_timeout 10m; }}
    }}
}}
"""


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("policy", ["hash $http_ontodef_affinity consistent;", ""], ids=["affinity", "round robin"])
def test_clients_keep_their_edits_when_a_replica_goes(serve, program, example, tmp_path, eventually, policy):
    nginx = program("nginx")
    replicas = [serve([example]), serve([example])]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = tmp_path / "nginx.conf"
    addresses = {"first": replicas[0].address, "second": replicas[1].address, "port": port}
    config.write_text(CONFIG.format(policy=policy, user=tmp_path.owner(), group=tmp_path.group(), **addresses))
    with ExitStack() as stack:
        balancer = stack.enter_context(subprocess.Popen([nginx, "-p", tmp_path, "-e", "error.log", "-c", config]))
        stack.callback(balancer.kill)
        eventually(lambda: is_listening(port))
        curators = []

        def handles(replica):
            return replica.server._library.store.origins()[0].users

        while len(curators) < 4 or not all(map(handles, replicas)):
            assert len(curators) < 64, "one replica has all the clients"
            client = stack.enter_context(sdk.connect(f"127.0.0.1:{port}", retry_for=120))
            if len(curators) % 2:
                sdk.connect(f"127.0.0.1:{port}").close()  # moves a round robin on
            ontology = client.load_ontology(example)
            ontology.put(sdk.Term("NEW:1", label=f"bed {len(curators)}", parents=("garden bed",)))
            curators.append((client, ontology))

        def labels():
            return [client.suggest_definition(ontology, "NEW:1").label for client, ontology in curators]

        expected = [f"bed {number}" for number in range(len(curators))]
        assert labels() == expected
        replicas[0].stop()
        assert labels() == expected
        assert handles(replicas[1]) >= len(curators)
