"""A TCP relay on loopback, which makes the server behind it seem down or hanging."""

import socket
from contextlib import suppress
from threading import Event, Thread

from tests.support.processes import free_port


class Relay:
    def __init__(self, target):
        """`target` is a host and a port, or the path of a Unix socket."""
        self.target, self.port = target, free_port()
        self.flowing, self.listener, self.sockets = Event(), None, []
        self.messages = 0  # from clients
        self.last_message = None
        self.recover()

    @property
    def is_hanging(self):
        return not self.flowing.is_set()

    def hang(self):
        """Connections are accepted and stay open, but nothing passes."""
        self.flowing.clear()

    def hang_after(self, messages):
        self.last_message = self.messages + messages

    def down(self):
        """Connections are cut, and new ones refused."""
        for each in filter(None, [self.listener, *self.sockets]):
            cut(each)
            each.close()
        self.listener, self.sockets = None, []
        self.flowing.set()

    def recover(self):
        if not self.listener:
            self.listener = socket.create_server(("127.0.0.1", self.port))
            Thread(target=self._accept, args=[self.listener], daemon=True).start()
        self.last_message = None
        self.flowing.set()

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                client, _ = listener.accept()
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                server = socket.socket(socket.AF_UNIX if isinstance(self.target, str) else socket.AF_INET)
                self.sockets += [client, server]
                server.connect_ex(self.target)  # if it fails, so does the first read
                for route in ((client, server, True), (server, client, False)):
                    Thread(target=self._pass_on, args=route, daemon=True).start()

    def _pass_on(self, source, sink, counted):
        with suppress(OSError):
            while data := source.recv(2**16):
                self.flowing.wait()
                self.messages += counted
                if counted and self.messages == self.last_message:
                    self.hang()  # the server gets this one, and the client no answer
                sink.sendall(data)
        cut(sink)


def cut(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
