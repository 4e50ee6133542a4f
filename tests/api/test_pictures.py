"""Our pages show outlets' pictures through our own route."""

import io
from urllib.parse import urljoin

import lxml.html
import pytest
from fakes import Reply, ferry_page
from in_process import URL, as_a_server, client
from mail import PUBLICATION
from PIL import Image

from crewroom.api.pictures import picture_path
from crewroom.publish.approval import approve, proof_of
from crewroom.publish.drafts import read_draft
from crewroom.settings import load_settings
from crewroom.store.database import open_database


@pytest.fixture
def visitor():
    with as_a_server():
        yield client()


def picture(size=(2400, 600), kind="PNG"):
    file = io.BytesIO()
    Image.new("L", size).save(file, kind)
    return Reply(file.getvalue(), kind="image/png")


def size_of(response):
    return Image.open(io.BytesIO(response.content)).size


def test_a_picture_is_scaled_down_and_fetched_once(visitor, web):
    path = picture_path(web.serve("/boat.png", picture()))

    assert size_of(visitor.get(path)) == size_of(visitor.get(path)) == (1200, 300)
    assert len(web.asked("/boat.png")) == 1


def test_a_link_that_we_did_not_sign_fetches_nothing(visitor, web):
    signed = picture_path(web.serve("/boat.png", picture())).rpartition("/")[0]
    other = picture_path(web.serve("/other.png", picture())).rpartition("/")[2]

    assert visitor.get(f"{signed}/{other}").status_code == visitor.get("/p/_picture/é/é").status_code == 404
    assert not web.asked("/other.png")


@pytest.mark.parametrize(
    "reply",
    [
        Reply('<svg xmlns="http://www.w3.org/2000/svg"/>', kind="image/svg+xml"),
        Reply(picture().body[:200], kind="image/png"),
        Reply(picture().body + bytes(5_000_000), kind="image/png"),
        picture(kind="TIFF"),
        picture((6000, 5000)),
        Reply("", 404),
    ],
)
def test_what_is_no_usable_picture_becomes_a_clear_pixel(visitor, web, reply):
    assert size_of(visitor.get(picture_path(web.serve("/boat.png", reply)))) == (1, 1)


def test_a_private_host_is_not_asked(visitor, web, monkeypatch):
    monkeypatch.delenv("CREWROOM_ALLOW_HOSTS")

    assert size_of(visitor.get(picture_path(web.serve("/boat.png", picture())))) == (1, 1)
    assert not web.asked("/boat.png")


def test_the_archive_serves_the_pictures_and_keeps_the_look_of_the_approval(visitor, web, found, write, cli):
    links = [web.serve("/boat.png", picture()), web.serve("/gone.png", Reply("", 404))]
    found(*(ferry_page(n, head=f'<meta property="og:image" content="{link}">') for n, link in enumerate(links)))
    write("config/publications/ferry.yaml", PUBLICATION + "archive: true\nlook: {footer: As approved}\n")
    run_id = cli("draft", "ferry", "--json").json["id"]
    settings = load_settings()
    proof = proof_of(settings, read_draft(open_database(settings), run_id))
    approve(settings, proof, is_sent_elsewhere=True)
    write("config/publications/ferry.yaml", PUBLICATION + "archive: true\nlook: {footer: Changed, pictures: no}\n")

    address = f"{URL}/p/ferry/editions/{run_id}"
    page = lxml.html.document_fromstring(visitor.get(address).text)

    [shown] = (urljoin(address, source) for source in page.xpath("//img/@src"))
    assert shown.startswith(URL) and size_of(visitor.get(shown)) == (1200, 300)
    assert page.text_content().count("Picture:") == 1
    assert all(link in proof.letter.html for link in links)
    assert "As approved" in page.text_content() and "As approved" in cli("show", run_id).out
