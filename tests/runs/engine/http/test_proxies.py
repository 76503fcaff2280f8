import select
import socket
import socketserver
import ssl
import threading
from contextlib import contextmanager, suppress

import pytest
import trustme

from runs.engine.messages import RequestReport
from tests.support.engine import run_job
from tests.support.providers import Answer, StandIn
from tests.support.resolver import Resolver

URL = "HARVESTVIEW_SOURCE_CRTSH_URL"


class _Relay(socketserver.BaseRequestHandler):
    """Speaks HTTP or SOCKS 5, notes where it was asked to go, and always goes to the stand-in."""

    def handle(self):
        client, first = self.request, self.request.recv(65536)
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream, suppress(OSError):
            if first[0] == 5:
                client.sendall(b"\5\0")
                self.server.asked.append(client.recv(512)[5:-2].decode())
                client.sendall(b"\5\0\0\1" + bytes(6))
            elif first.startswith(b"CONNECT"):
                while not first.endswith(b"\r\n\r\n"):
                    first += client.recv(65536)
                self.server.asked.append(first.split()[1].decode().partition(":")[0])
                client.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            else:
                self.server.asked.append(first.split(b"/")[2].decode())
                upstream.sendall(first)
            while data := (ready := select.select([client, upstream], [], [])[0][0]).recv(65536):
                (upstream if ready is client else client).sendall(data)


@contextmanager
def proxy_to(providers):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as server:
        server.upstream, server.asked = providers.port, []
        server.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(autouse=True)
def resolver(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", resolver := Resolver())
    return resolver


@pytest.fixture
def proxy(providers):
    with proxy_to(providers) as server:
        yield server


@pytest.mark.parametrize("kind", ["http", "socks5h"])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_run_with_proxies_leaves_even_the_name_to_the_proxy(kind, scheme, tmp_path, resolver):
    authority = trustme.CA()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("mirror.example").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with StandIn(tls=context if scheme == "https" else None) as providers, proxy_to(providers) as proxy:
        environment = {
            URL: f"{scheme}://mirror.example/crtsh",
            "HARVESTVIEW_PROXIES": f"{kind}://{proxy.address}",
            "REQUESTS_CA_BUNDLE": str(tmp_path / "ca.pem"),
        }
        transcript = run_job(sources=["crtsh"], proxies=True, environment=environment)
    assert transcript.outcome("crtsh") == ("completed", None)
    assert (proxy.asked, resolver.asked) == (["mirror.example"], [])


def test_the_total_limit_holds_through_a_socks_proxy(providers, proxy, ask):
    providers.script("crtsh", Answer(drip=0.02))
    settings = {
        URL: "http://mirror.example/crtsh",
        "HARVESTVIEW_PROXIES": f"socks5h://{proxy.address}",
        "HARVESTVIEW_REQUEST_SECONDS": "0.3",
    }
    assert ask("crtsh", settings, proxies=True).finished["crtsh"].error_type in ("TimeoutError", "ProxyError")


def test_a_run_that_wants_proxies_and_has_none_contacts_nobody(providers, ask):
    assert ask("crtsh", proxies=True).outcome("crtsh") == ("failed", "proxy-unavailable")
    assert providers.requests == []


@pytest.mark.parametrize("kind", ["http", "socks5h"])
def test_a_dead_proxy_is_not_bypassed_or_held_against_the_provider(kind, providers, ask):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = {"HARVESTVIEW_PROXIES": f"{kind}://amy:s3cret@127.0.0.1:{deaf.getsockname()[1]}"}
        transcript = ask("crtsh", settings, proxies=True)
    assert (transcript.finished["crtsh"].error_type, providers.requests) == ("ProxyError", [])
    assert "failed" not in [report.outcome for report in transcript.of(RequestReport)]
    assert "s3cret" not in repr(transcript.messages)


def test_configured_proxies_are_only_for_runs_that_ask(proxy, ask):
    transcript = ask("crtsh", {"HARVESTVIEW_PROXIES": proxy.address})
    assert (transcript.outcome("crtsh"), proxy.asked) == (("completed", None), [])


def test_the_standard_variables_serve_providers(proxy, ask):
    transcript = ask("crtsh", {URL: "http://mirror.example/crtsh", "HTTP_PROXY": f"http://{proxy.address}"})
    assert (transcript.outcome("crtsh"), proxy.asked) == (("completed", None), ["mirror.example"])


@pytest.mark.parametrize("host", ["127.0.0.1", "mirror.example"])
def test_the_standard_variables_spare_loopback_and_no_proxy(host, providers, proxy, ask, resolver):
    resolver.names["mirror.example"] = "127.0.0.1"
    settings = {
        URL: f"http://{host}:{providers.port}/crtsh",
        "all_proxy": proxy.address,
        "no_proxy": ".example",
    }
    assert (ask("crtsh", settings).outcome("crtsh"), proxy.asked) == (("completed", None), [])
