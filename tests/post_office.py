"""A real SMTP server on loopback."""

import socket
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller


class PostOffice:
    def __init__(self):
        self.letters = []
        self.refusal = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"smtp://127.0.0.1:{self.port}"

    def __enter__(self):
        self.open()
        return self

    def __exit__(self, *_):
        self.close()

    def open(self):
        self._server = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self._server.start()

    def close(self):
        self._server.stop(no_assert=True)

    async def handle_DATA(self, server, session, envelope):
        if not self.refusal:
            self.letters.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.refusal or "250 OK"
