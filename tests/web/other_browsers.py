"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, and nginx as the operator's guide has it.

Each browser is a function that takes one of the WebDriver `_COMMANDS` and its parameters.
"""

import json
import os
import re
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import trustme

from tests.support.post_offices import HOST, eventually, free_port

PROGRAMS = ("firefox-esr", "WebKitWebDriver", "xvfb-run", "/usr/sbin/nginx")
_COMMANDS = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions"}
"""As Firefox's Marionette names them, and as WebDriver's HTTP does."""
_CAPABILITIES = {"acceptInsecureCerts": True}
_OFF_THE_NETWORK = {"network.dns.disabled": True, "network.trr.mode": 5}
_GUIDE = Path(__file__).parents[2] / "docs" / "operators.md"


@contextmanager
def _running(command, port, folder):
    """Waits until the program listens. At the end, stops it and whatever it has started."""

    def listens():
        assert process.poll() is None, Path(log.name).read_text()
        with suppress(ConnectionError), socket.create_connection((HOST, port)):
            return True

    with (folder / f"{Path(command[0]).name}.log").open("w") as log:
        home = os.environ | {"HOME": str(folder)}
        with subprocess.Popen(command, env=home, stdout=log, stderr=log, start_new_session=True) as process:
            try:
                eventually(listens, seconds=120)
                yield
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def nginx(folder, port, judges_port):
    """Serves the judge at https://127.0.0.1:PORT/titan/, with a certificate from `ca.pem`."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(pem := folder / "site.pem")
    location = re.search(r"```nginx\n(.*?)```", _GUIDE.read_text(), re.DOTALL)[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (config := folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            server {{
                listen {HOST}:{port} ssl; ssl_certificate {pem}; ssl_certificate_key {pem};
                {location.replace(":8080", f":{judges_port}")}
            }}
        }}""")
    with _running(["/usr/sbin/nginx", "-e", "stderr", "-c", config], port, folder):
        yield


@contextmanager
def firefox(folder):
    """Debian has no geckodriver, so this speaks to Firefox itself: JSON, after its length and a colon."""
    port = free_port()
    preferences = _OFF_THE_NETWORK | {"marionette.port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    with (
        _running(["firefox-esr", "--headless", "--marionette", "--profile", folder], port, folder),
        socket.create_connection((HOST, port), timeout=120) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def send(command, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = receive()
            assert not error, error
            return (result or {}).get("value")

        receive()  # its greeting
        send("NewSession", **_CAPABILITIES)
        yield send


@contextmanager
def webkit(folder):
    port = free_port()

    def post(path, **parameters):
        with closing(HTTPConnection(HOST, port, timeout=120)) as connection:
            connection.request("POST", path, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    with _running([*screen, "WebKitWebDriver", f"--host={HOST}", f"--port={port}"], port, folder):
        session = post("/session", capabilities={"alwaysMatch": _CAPABILITIES})["sessionId"]
        yield lambda command, **parameters: post(f"/session/{session}/{_COMMANDS[command]}", **parameters)
