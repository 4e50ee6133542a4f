"""A web on loopback, and pages, feeds and files to serve from it."""

import json
import socket
import textwrap
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: object
    json: object
    body: bytes = b""
    time: float = field(default_factory=time.monotonic)

    @property
    def prompt(self):
        return "\n".join(str(message.get("content") or "") for message in self.json["messages"])


@dataclass
class Reply:
    """`body` is bytes, text, JSON data, or a generator of chunks."""

    body: object = ""
    status: int = 200
    kind: str = "text/html"
    headers: dict = field(default_factory=dict)


class Server:
    """`routes` maps a path to a Reply, a body, or a function from the Request to either."""

    def __init__(self, host="127.0.0.1", tls=None):
        self.routes = {}
        self.requests = []
        self.closing = threading.Event()
        self._server = type("Listener", (ThreadingHTTPServer,), {"request_queue_size": 128})((host, 0), _Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self._server.owner = self
        self.port = self._server.server_port
        self.url = f"http://{host}:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def serve(self, path, reply):
        self.routes[path] = reply
        return self.url + path

    def asked(self, path):
        return [request for request in self.requests if request.path == path]

    def stall(self, _request=None):
        self.closing.wait(120)
        return ""

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        length = int(self.headers.get("Content-Length", 0))
        parts, sent = urlsplit(self.path), self.rfile.read(length)
        if len(sent) < length:
            return  # Its sender was killed halfway, so nothing was asked.
        data = json.loads(sent) if sent.startswith((b"{", b"[")) else None
        request = Request(self.command, parts.path, dict(parse_qsl(parts.query)), self.headers, data, sent)
        self.server.owner.requests.append(request)
        reply = self.server.owner.routes.get(parts.path, Reply("Not found", 404))
        reply = reply(request) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        body, kind = reply.body, reply.kind
        if isinstance(body, dict | list):
            body, kind = json.dumps(body), "application/json"
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Type": kind, **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [body] if isinstance(body, str | bytes) else body:
                self.wfile.write(chunk.encode() if isinstance(chunk, str) else chunk)

    do_POST = do_PUT = do_HEAD = do_GET

    def log_message(self, *_):
        pass


def closed_port_url():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"http://127.0.0.1:{listener.getsockname()[1]}"


TOWNS = ["Ashby", "Brill", "Corran", "Dunwell", "Eskdale", "Farley", "Garrick", "Holm", "Iver", "Jarrow"]


def story(number):
    town = TOWNS[number]
    return [
        f"The harbour of {town} opened a new ferry route on Monday. The crossing takes {number + 21} minutes.",
        f"The council of {town} paid for the boat, which carries 120 passengers and runs on batteries.",
        '"We have waited a long time for this," said the harbour master, Edda Marsh, at the opening.',
        "Tickets are sold on the quay, and the timetable will be reviewed after the first winter of service.",
    ]


def page(title, paragraphs, published=None, head=""):
    date = f'<meta property="article:published_time" content="{published}">' if published else ""
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return (
        f"<html><head>{head}<title>{title}</title>{date}</head><body><nav><a href='/'>Home</a></nav>"
        f"<article><h1>{title}</h1>{body}</article><footer>Copyright 2011</footer></body></html>"
    )


def ferry_page(number, **options):
    return page(f"New ferry for {TOWNS[number]}", story(number), **options)


def rss(*items):
    """Each item is (title, link, description) or that and a date."""
    entries = "".join(
        f"<item><title>{title}</title><link>{link}</link><description>{text}</description>"
        f"{''.join(f'<pubDate>{date}</pubDate>' for date in dates)}</item>"
        for title, link, text, *dates in items
    )
    return f'<rss version="2.0"><channel><title>News</title>{entries}</channel></rss>'


def pdf(*pages):
    """One line of text on each page."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    font = "/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
    objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>"]
    for text in pages:
        drawn = f"BT /F 12 Tf 20 50 Td ({text}) Tj ET"
        objects += [
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 600 100] {font} /Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode()


def typeset_pdf(*pages, title="", is_locked=False):
    """Each page is a list of (font size, paragraph), which is wrapped into lines."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    font = "/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>>>>>>"
    objects = ["<</Type /Catalog /Pages 2 0 R>>", f"<</Type /Pages /Kids [{kids}] /Count {len(pages)}>>"]
    for paragraphs in pages:
        drawn = "BT 50 800 Td "
        for size, paragraph in paragraphs:
            lines = "".join(f"({line}) ' " for line in textwrap.wrap(paragraph, 600 // size))
            drawn += f"/F {size} Tf {1.25 * size} TL 0 -8 Td {lines}"
        objects += [
            f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 600 840] {font} /Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(drawn) + 2}>>\nstream\n{drawn}ET\nendstream",
        ]
    objects.append(f"<</Title ({title})>>")
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    key = "x" * 32
    lock = f"/ID [(a) (a)] /Encrypt <</Filter /Standard /V 1 /R 2 /P -1 /O ({key}) /U ({key})>>" if is_locked else ""
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R /Info {len(objects)} 0 R {lock}>>\n%%EOF".encode()
