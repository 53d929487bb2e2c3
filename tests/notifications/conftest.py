"""A receiver of webhooks on loopback, and a network in which nothing else can be reached."""

import json
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Event, Thread

import pytest

from notifications.webhooks import addresses
from tests.certificates import write_certificate
from tests.working import work


@dataclass
class Call:
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append(Call(self.path, self.headers, body))
        if self.server.trickles:
            with suppress(OSError):
                while not self.server.closing.wait(0.01):
                    self.wfile.write(b"H")
            return
        self.send_response(self.server.status)
        for header in self.server.headers.items():
            self.send_header(*header)
        self.end_headers()

    do_GET = do_POST

    def log_message(self, *args):
        pass


class Receiver(ThreadingHTTPServer):
    """Set `status` and `headers` to its answer, or `trickles` for one that never ends."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.status, self.headers, self.trickles = 204, {}, False
        self.calls, self.closing = [], Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def use_tls(self, folder):
        """Returns its certificate, which is for 127.0.0.1."""
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate := write_certificate(folder / "receiver.pem"))
        self.get_request = lambda: (tls.wrap_socket(self.socket.accept()[0], True), ("", 0))
        self.url = self.url.replace("http:", "https:")
        return certificate

    def add(self, player, format="standard", path="/hook"):
        answer = player.post("/webhooks", {"url": self.url + path, "format": format})
        assert answer.status == 201, answer.body
        return answer.body

    def received(self):
        """All the calls so far, once the worker has caught up."""
        work("webhooks")
        return self.calls

    def kinds(self):
        return [call.json["type"] for call in self.received()]


@pytest.fixture
def receiver(settings, monkeypatch, later):
    """`names` is all that the resolver knows. `dialled` lists the connections that were wanted."""

    def look_up(host, port, *args, **options):
        try:
            ip = ip_address(server.names.get(host, host))
        except ValueError:
            raise socket.gaierror(socket.EAI_NONAME, "Not known") from None
        family = socket.AF_INET if ip.version == 4 else socket.AF_INET6
        return [(family, socket.SOCK_STREAM, 0, "", (str(ip), port))]

    def connect(to, *args, really=socket.create_connection):
        server.dialled.append(to)
        if (server.names.get(to[0], to[0]), to[1]) != server.server_address:
            raise ConnectionRefusedError
        return really(server.server_address, *args)

    with Receiver() as server, monkeypatch.context() as patch:
        server.names, server.dialled = {}, []
        settings.WEBHOOK_HOSTS = {server.server_address}
        patch.setattr(socket, "getaddrinfo", look_up)
        patch.setattr(socket, "create_connection", connect)
        patch.setattr(addresses, "LOOKUP_SECONDS_IN_A_TRANSACTION", 60)
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()
