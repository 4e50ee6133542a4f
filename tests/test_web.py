"""The guarded HTTP client. Only the tests' own servers are ever contacted."""

import asyncio
import gzip
import threading
import time

import pytest
from fakes import Reply, ferry_page

import crewroom
from crewroom.errors import FetchError
from crewroom.research import wikipedia
from crewroom.settings import load_settings
from crewroom.web import MAX_BYTES, Web
from crewroom.web.client import PER_HOST
from crewroom.web.guard import is_permitted


def download(url):
    return asyncio.run(Web(load_settings()).download(url))


def redirect(url):
    return Reply(status=302, headers={"Location": url})


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "127.1", "[::ffff:127.0.0.1]"])
def test_a_private_host_is_refused_however_it_is_spelled(web, monkeypatch, host):
    monkeypatch.delenv("CREWROOM_ALLOW_HOSTS")

    with pytest.raises(FetchError, match=r"CREWROOM_ALLOW_HOSTS|cannot look up"):
        download(f"http://{host}:{web.port}/")
    assert web.requests == []


def test_an_unchanged_page_is_not_downloaded_again_and_a_changed_one_is(web, found):
    version = ["1"]

    def tagged(request):
        if request.headers["If-None-Match"] == version[0]:
            return Reply("", 304)
        return Reply(ferry_page(int(version[0])), headers={"ETag": version[0]})

    found(ferry_page(0), web.serve("/tagged", tagged))

    def headlines():
        return sorted(story["headline"] for story in crewroom.run("newsletter", topic="ferry").result["stories"])

    assert headlines() == headlines() == ["New ferry for Ashby", "New ferry for Brill"]
    version[0] = "2"
    assert headlines()[1] == "New ferry for Corran" and len(web.asked("/page/0")) == 1
    assert [request.headers["If-None-Match"] for request in web.asked("/tagged")] == [None, "1", "1"]


def test_which_addresses_count_as_public():
    private = ["10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.0.9", "100.64.0.1", "0.0.0.0", "224.0.0.1"]
    private += ["::1", "::", "fe80::1", "fd00::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"]

    assert [address for address in private if is_permitted(address, [])] == []
    assert is_permitted("93.184.216.34", []) and is_permitted("2606:2800::1", [])
    assert is_permitted("10.1.2.3", ["wiki", "10.0.0.0/8"])


def test_a_redirect_is_checked_like_the_first_address(web, monkeypatch):
    monkeypatch.setenv("CREWROOM_ALLOW_HOSTS", "localhost")
    web.serve("/out", redirect(web.serve("/inside", "private")))

    with pytest.raises(FetchError, match="private network"):
        download(f"http://localhost:{web.port}/out")
    assert web.asked("/out")[0].headers["Host"] == f"localhost:{web.port}"
    assert not web.asked("/inside")


def test_a_service_needs_no_entry_but_its_redirect_does_and_gets_no_key(web, monkeypatch):
    url = web.serve("/api", redirect(web.serve("/elsewhere", "{}")))

    def ask():
        return asyncio.run(Web(load_settings()).ask_service(url, headers={"X-Key": "k"}))

    ask()
    assert [request.headers["X-Key"] for request in web.requests] == ["k", None]
    monkeypatch.delenv("CREWROOM_ALLOW_HOSTS")
    with pytest.raises(FetchError, match="private network"):
        ask()
    assert len(web.asked("/api")) == 2


@pytest.mark.parametrize("target", ["file:///notes.txt", "http://[bad", "http://127.0.0.1:99999/"])
def test_a_redirect_to_no_web_address_is_refused(web, target):
    with pytest.raises(FetchError):
        download(web.serve("/page", redirect(target)))


def test_robots_rules_apply_to_pages_and_redirects(web):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: crewroom\nDisallow: /*/private$\n"
    web.serve("/robots.txt", Reply(rules, kind="text/plain"))
    forbidden = web.serve("/news/private", "no")

    assert download(web.serve("/news/open", "yes")).body == b"yes"
    for url in (forbidden, web.serve("/short", redirect(forbidden))):
        with pytest.raises(FetchError, match=r"robots\.txt forbids"):
            download(url)
    assert not web.asked("/news/private")
    assert web.requests[0].headers["User-Agent"].startswith("Crewroom/")


@pytest.mark.parametrize("kind", ["application/octet-stream", "text/x-robots", "image/gif", "text/html"])
def test_robots_rules_count_whatever_type_they_are_served_as(web, kind):
    web.serve("/robots.txt", Reply("User-agent: *\nDisallow: /private\n", kind=kind))

    assert download(web.serve("/open", "yes")).body == b"yes"
    with pytest.raises(FetchError, match=r"robots\.txt forbids"):
        download(web.serve("/private", "no"))


def test_cookies_last_for_the_redirects_of_one_download(web, monkeypatch):
    def article(request):
        return "text" if request.headers["Cookie"] == "seen=1" else redirect("/gate")

    monkeypatch.setenv("CREWROOM_ALLOW_HOSTS", "localhost")
    web.serve("/robots.txt", Reply("", headers={"Set-Cookie": "robot=1"}))
    web.serve("/gate", Reply(status=302, headers={"Location": "/article", "Set-Cookie": "seen=1; Path=/; HttpOnly"}))
    web.serve("/article", article)

    async def download_twice():
        client = Web(load_settings())
        return [(await client.download(f"http://localhost:{web.port}/article")).body for _ in range(2)]

    assert asyncio.run(download_twice()) == [b"text", b"text"]
    assert [request.headers["Cookie"] for request in web.asked("/article")] == [None, "seen=1", None, "seen=1"]


def test_a_cookie_does_not_go_to_another_host_at_the_same_address(web):
    onward = {"Location": web.serve("/other", "text"), "Set-Cookie": "seen=1"}
    web.serve("/first", Reply(status=302, headers=onward))

    asyncio.run(Web(load_settings()).ask_service(f"http://localhost:{web.port}/first"))

    assert web.asked("/other")[0].headers["Cookie"] is None


@pytest.mark.parametrize("cookie", ["name=Zo\xeb", "=", "a=1; Expires=never; Max-Age=x; Domain=."])
def test_an_odd_cookie_does_not_spoil_a_download(web, cookie):
    onward = {"Location": web.serve("/page", "text"), "Set-Cookie": cookie}

    assert download(web.serve("/first", Reply(status=302, headers=onward))).body == b"text"


def test_the_public_address_is_the_contact_and_wikipedias_refusal_names_it(web, monkeypatch):
    def api(request):
        return {"query": {"search": []}} if "https://" in request.headers["User-Agent"] else Reply("", 403)

    monkeypatch.setenv("CREWROOM_WIKIPEDIA_URL", web.url)
    web.serve("/w/api.php", api)
    with pytest.raises(FetchError, match=r"HTTP 403.*CREWROOM_PUBLIC_URL"):
        asyncio.run(wikipedia.search("Ada", 1, load_settings()))

    monkeypatch.setenv("CREWROOM_PUBLIC_URL", "https://news.example.org")
    assert asyncio.run(wikipedia.search("Ada", 1, load_settings())) == []
    assert "(+https://news.example.org;" in web.requests[-1].headers["User-Agent"]


def test_a_failing_robots_file_allows_nothing(web):
    web.serve("/robots.txt", Reply("", 503))

    with pytest.raises(FetchError, match="HTTP 503"):
        download(web.serve("/page", "text"))


def test_the_size_limit_counts_decompressed_bytes(web):
    def zipped(size):
        return web.serve(f"/{size}", Reply(gzip.compress(b"a" * size), headers={"Content-Encoding": "gzip"}))

    assert len(download(zipped(MAX_BYTES)).body) == MAX_BYTES
    with pytest.raises(FetchError, match="limit of 5 MB"):
        download(zipped(MAX_BYTES + 1))


def test_the_deadline_covers_a_body_that_trickles(web, monkeypatch):
    def trickle():
        while not web.closing.wait(0.05):
            yield b"x"

    monkeypatch.setenv("CREWROOM_WEB_TIMEOUT", "0.5")

    with pytest.raises(FetchError, match="timed out"):
        download(web.serve("/slow", Reply(trickle())))


def test_one_host_gets_a_few_requests_at_once_and_one_for_robots(web):
    together = threading.Barrier(PER_HOST, timeout=10)
    inside = []
    at_once = []

    def slow(request):
        inside.append(request)
        together.wait()
        time.sleep(0.05)
        at_once.append(len(inside))
        inside.remove(request)
        return "page"

    async def fetch_all():
        client = Web(load_settings())
        await asyncio.gather(*(client.download(web.serve(f"/{number}", slow)) for number in range(3 * PER_HOST)))

    asyncio.run(fetch_all())

    assert max(at_once) == PER_HOST
    assert len(web.asked("/robots.txt")) == 1
