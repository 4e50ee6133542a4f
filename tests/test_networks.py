"""Proxies, VPNs and certificates. Names are resolved by a table, and only loopback is ever connected to."""

import asyncio
import platform
import socket
import ssl
import time

import pytest
import trustme
from fakes import Reply, Server, closed_port_url
from proxies import Proxy

import crewroom
from crewroom.errors import FetchError
from crewroom.settings import load_settings
from crewroom.web import Web
from crewroom.web.connection import _ssl_context

PUBLIC = "93.184.216.34"
each_proxy = pytest.mark.parametrize("scheme", ["http", "socks5"])


def download(url):
    return asyncio.run(Web(load_settings()).download(url)).body


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The names that this machine can look up. Connecting to anything but loopback fails the test."""
    table = {"127.0.0.1": "127.0.0.1"}
    connect = socket.socket.connect

    def look_up(host, port, *_, **__):
        address = table.get(host.decode() if isinstance(host, bytes) else host)
        if callable(address):
            address = address()
        if not address:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port or 0))]

    def connect_to_loopback(self, address):
        assert address[0] == "127.0.0.1"
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket.socket, "connect", connect_to_loopback)
    return table


@pytest.fixture
def start_proxy(monkeypatch):
    started = []

    def start(scheme, server, variable="ALL_PROXY", login=None):
        started.append(Proxy(scheme, server.port, login))
        monkeypatch.setenv(variable, started[-1].url)
        return started[-1]

    yield start
    for proxy in started:
        proxy.close()


@pytest.fixture
def authority(tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    return authority


@pytest.fixture
def secure_web(authority):
    """Serves https://news.example/page, with a certificate from `authority`."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("news.example").configure_cert(tls)
    server = Server(tls=tls)
    server.serve("/page", "text")
    yield server
    server.close()


@each_proxy
@pytest.mark.parametrize("variable", ["ALL_PROXY", "https_proxy"])
def test_a_download_goes_through_the_proxy(scheme, variable, start_proxy, secure_web, names, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    names |= {"news.example": PUBLIC, "other.example": PUBLIC}
    proxy = start_proxy(scheme, secure_web, variable)

    assert download("https://news.example/page") == b"text"
    assert proxy.hosts == ["news.example", "news.example"]  # The first was for robots.txt.
    with pytest.raises(FetchError, match="invalid certificate"):
        download("https://other.example/page")

    proxy.refuses = True
    with pytest.raises(FetchError, match=r"^the proxy did not connect to news\.example"):
        download("https://news.example/page")


@pytest.mark.parametrize("spelling", ["socks5", "socks5h", "socks"])
def test_a_socks_proxy_takes_a_login_and_any_spelling(spelling, start_proxy, web, names, monkeypatch):
    names["news.example"] = PUBLIC
    web.serve("/page", "text")
    proxy = start_proxy("socks5", web, login="ada:sesame")

    monkeypatch.setenv("ALL_PROXY", f"{spelling}://ada:sesame@{proxy.address}")
    assert download("http://news.example/page") == b"text"
    monkeypatch.setenv("ALL_PROXY", f"{spelling}://ada:wrong@{proxy.address}")
    with pytest.raises(FetchError, match="Invalid username/password"):
        download("http://news.example/page")


@each_proxy
def test_a_model_is_reached_through_the_proxy(scheme, start_proxy, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_MODEL_URL", "http://model.example/v1")
    proxy = start_proxy(scheme, model.server)

    run = crewroom.run("newsletter", topic="space", source="sample", stories=1)

    assert run.status == "done", run.error
    assert model.requests and "model.example" in proxy.hosts  # The embedding model may be asked for too.


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks4"])
def test_a_proxy_that_cannot_be_used_is_named_without_its_password(scheme, names, monkeypatch):
    names["news.example"] = PUBLIC
    monkeypatch.setenv("ALL_PROXY", closed_port_url().replace("http://", f"{scheme}://ada:sesame@"))

    with pytest.raises(FetchError, match=r"check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY") as error:
        download("http://news.example/page")
    assert "sesame" not in str(error.value)


@each_proxy
def test_where_only_the_proxy_knows_names_the_error_names_the_setting(scheme, start_proxy, web, monkeypatch):
    web.serve("/page", "text")
    proxy = start_proxy(scheme, web)

    with pytest.raises(FetchError, match="set CREWROOM_PROXY_DNS=true"):
        download("http://news.example/page")
    assert proxy.hosts == []
    assert asyncio.run(Web(load_settings()).ask_service("http://search.example/page")).body == b"text"

    monkeypatch.setenv("CREWROOM_PROXY_DNS", "true")
    assert download("http://news.example/page") == b"text"
    monkeypatch.setenv("NO_PROXY", "news.example")
    with pytest.raises(FetchError, match=r"^cannot look up news\.example$"):
        download("http://news.example/page")


@pytest.mark.slow
def test_a_lookup_that_hangs_is_left_to_the_proxy(start_proxy, web, names, monkeypatch):
    monkeypatch.setenv("CREWROOM_PROXY_DNS", "true")
    monkeypatch.setenv("CREWROOM_WEB_TIMEOUT", "2")
    names["news.example"] = lambda: time.sleep(2.5)
    start_proxy("http", web)

    assert asyncio.run(Web(load_settings()).check_permitted("http://news.example/page")) is None


@pytest.mark.parametrize("host", ["10.0.0.7", "10.0.0.7.", "inside.example", "wiki", "wiki.lan", "wiki.internal."])
def test_leaving_names_to_the_proxy_opens_no_private_host(host, start_proxy, web, names, monkeypatch):
    monkeypatch.setenv("CREWROOM_PROXY_DNS", "true")
    names |= {"10.0.0.7": "10.0.0.7", "inside.example": "10.0.0.7"}
    web.serve("/out", Reply(status=302, headers={"Location": f"http://{host}/page"}))
    web.serve("/page", "text")
    proxy = start_proxy("http", web)

    with pytest.raises(FetchError, match="CREWROOM_ALLOW_HOSTS"):
        download("http://news.example/out")
    assert set(proxy.hosts) == {"news.example"}

    monkeypatch.setenv("CREWROOM_ALLOW_HOSTS", host)
    assert download("http://news.example/out") == b"text"


def test_a_vpns_stand_in_addresses_are_explained_and_allowing_them_allows_no_others(names, monkeypatch):
    def check(url):
        asyncio.run(Web(load_settings()).check_permitted(url))

    names |= {"news.example": "198.19.0.7", "inside.example": "10.0.0.7"}
    with pytest.raises(FetchError, match=r"VPN.*list 198\.18\.0\.0/15 in CREWROOM_ALLOW_HOSTS"):
        check("https://news.example/")

    monkeypatch.setenv("CREWROOM_ALLOW_HOSTS", "198.18.0.0/15")
    check("https://news.example/")
    with pytest.raises(FetchError, match="private network"):
        check("https://inside.example/")


@pytest.fixture
def secure_page(secure_web, names, monkeypatch):
    """A page on a machine that names no certificates of its own."""
    names["news.example"] = "127.0.0.1"
    monkeypatch.delenv("SSL_CERT_DIR")
    monkeypatch.setattr("crewroom.web.connection._ssl_context", _ssl_context.__wrapped__)  # Without its cache.
    return f"https://news.example:{secure_web.port}/page"


@pytest.mark.skipif(platform.system() != "Linux", reason="It stands in for OpenSSL's store of authorities.")
@pytest.mark.parametrize("system", ["Linux", "Darwin"], ids=["openssl", "truststore"])
def test_an_authority_that_the_system_trusts_is_trusted(system, secure_page, authority, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: system)
    with pytest.raises(FetchError, match=r"invalid certificate.*SSL_CERT_FILE"):
        download(secure_page)

    monkeypatch.setattr(ssl.SSLContext, "set_default_verify_paths", lambda context: authority.configure_trust(context))
    assert download(secure_page) == b"text"


def test_ssl_cert_file_names_the_authorities(secure_page, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert download(secure_page) == b"text"

    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    with pytest.raises(FetchError, match="SSL_CERT_FILE does not name"):
        download(secure_page)
