"""An HTTP proxy and a SOCKS5 proxy on loopback. Whatever host is asked for, they connect to the test's server."""

import selectors
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """`hosts` lists the names asked for. With `refuses`, the proxy connects to none."""

    def __init__(self, scheme, server_port, login=None):
        self.server_port = server_port
        self.login = login
        self.hosts = []
        self.refuses = False
        handler = {"http": _HttpHandler, "socks5": _SocksHandler}[scheme]
        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler)
        self._server.daemon_threads = True
        self._server.owner = self
        self.address = f"127.0.0.1:{self._server.server_address[1]}"
        self.url = f"{scheme}://{self.address}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(socketserver.StreamRequestHandler):
    rbufsize = 0  # What follows the handshake has to stay in the socket, to be relayed.

    def relay(self, first=b""):
        with (
            suppress(ConnectionError),
            socket.create_connection(("127.0.0.1", self.server.owner.server_port)) as upstream,
            selectors.DefaultSelector() as selector,
        ):
            upstream.sendall(first)
            selector.register(upstream, selectors.EVENT_READ, self.request)
            selector.register(self.request, selectors.EVENT_READ, upstream)
            while True:
                for key, _ in selector.select():
                    data = key.fileobj.recv(65_536)
                    if not data:
                        return
                    key.data.sendall(data)


class _HttpHandler(_Handler):
    def handle(self):
        proxy = self.server.owner
        method, target, version = self.rfile.readline().decode().split()
        url = urlsplit(f"//{target}" if method == "CONNECT" else target)
        proxy.hosts.append(url.hostname)
        if method != "CONNECT":
            self.relay(f"{method} {url.path}?{url.query} {version}\r\n".encode())
            return

        while self.rfile.readline().strip():
            pass
        if proxy.refuses:
            self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            return
        self.wfile.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        self.relay()


class _SocksHandler(_Handler):
    """RFC 1928, and RFC 1929 for the login."""

    def handle(self):
        proxy = self.server.owner
        self.rfile.read(1)
        self.read_field()  # The methods offered.
        self.wfile.write(b"\x05\x02" if proxy.login else b"\x05\x00")
        if proxy.login and not self.accept_login(proxy.login):
            return

        is_a_name = self.rfile.read(4)[3] == 3
        proxy.hosts.append(self.read_field().decode() if is_a_name else socket.inet_ntoa(self.rfile.read(4)))
        self.rfile.read(2)  # The port.
        self.wfile.write(bytes([5, 2 if proxy.refuses else 0, 0, 1, 0, 0, 0, 0, 0, 0]))
        if not proxy.refuses:
            self.relay()

    def accept_login(self, login):
        self.rfile.read(1)
        is_right = f"{self.read_field().decode()}:{self.read_field().decode()}" == login
        self.wfile.write(b"\x01\x00" if is_right else b"\x01\x01")
        return is_right

    def read_field(self):
        return self.rfile.read(self.rfile.read(1)[0])
