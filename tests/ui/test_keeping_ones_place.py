"""In a browser at a phone's width: what is new is in view, and nothing that was open or attached is lost."""

import pytest
from browser import expect, send
from fakes import ferry_page

import crewroom

pytestmark = pytest.mark.browser
PHONE = {"width": 390, "height": 780}


def test_the_edition_and_each_reply_come_into_view_and_a_rule_shows_on_its_page(open_chat, model, found, cli):
    found(*map(ferry_page, range(6)))
    run = crewroom.run("newsletter", topic="ferries", stories=6, series="Weekly")
    cli("series", "weekly", "--add", "Owls lead")
    tab = open_chat()
    tab.set_viewport_size(PHONE)
    tab.goto(f"{tab.url}?run={run.id}")
    expect(tab.locator(".cr-status")).to_be_in_viewport()

    tab.mouse.move(200, 300)
    tab.mouse.wheel(0, -5000)
    send(tab, "drop the third")
    expect(tab.locator(".cr-text", has_text="Dropped “New ferry for Corran”")).to_be_in_viewport()

    tab.set_viewport_size({"width": 1400, "height": 800})
    tab.get_by_role("link", name="Series").click()
    expect(tab.get_by_text("Dropped: New ferry for Corran")).to_be_visible()
    tab.get_by_role("button", name="Remove").first.click()
    expect(tab.get_by_text("Owls lead")).to_have_count(0)
    tab.get_by_role("link", name="Chat").click()
    expect(tab.get_by_role("button", name="Open the desk")).to_be_visible()


def test_a_file_that_is_sent_before_its_text_is_kept(open_chat, cli):
    tab = open_chat("/?with=crypto")
    prices = {"name": "btc.csv", "mimeType": "text/csv", "buffer": b"Date,Close\n2024-01-01,5\n2024-01-02,6.5"}
    tab.get_by_test_id("stChatInput").locator("input[type=file]").set_input_files(prices)
    tab.get_by_test_id("stChatInputSubmitButton").click()
    expect(tab.get_by_text("btc.csv is kept for your next message")).to_be_visible()

    send(tab, "BTC")

    expect(tab.get_by_text("Uploaded: btc.csv")).to_be_visible()
