"""Pages keep what was typed, in Chromium."""

from contextlib import closing

import pytest
from browser import choose, expect
from mail import PUBLICATION
from newsletter_services import KEYS, Service
from processes import until

from crewroom.environment import read_dotenv
from crewroom.publish.publications import load_publication


def saved(name):
    return read_dotenv().get(name, [None])[0]


def test_settings_are_saved_without_enter_and_a_password_is_kept_for_its_host(open_chat, monkeypatch):
    monkeypatch.delenv("CREWROOM_MODEL")
    tab = open_chat("/settings")
    save_mail = tab.get_by_role("button", name="Save and test the mail server")
    server = tab.get_by_label("Mail server", exact=True)

    server.fill("127.0.0.1:1")
    tab.get_by_label("User name").fill("ann")
    tab.get_by_label("Password", exact=True).press_sequentially("s3cret")
    tab.keyboard.press("Tab")
    save_mail.click()
    until(lambda: saved("CREWROOM_SMTP_URL") == "smtp+starttls://ann:s3cret@127.0.0.1:1")

    tab.reload()
    server.fill("127.0.0.1:2")
    save_mail.click()
    until(lambda: saved("CREWROOM_SMTP_URL") == "smtp+starttls://ann:s3cret@127.0.0.1:2")
    tab.reload()
    server.fill("127.0.0.2:2")
    save_mail.click()
    expect(tab.get_by_text("type its password")).to_be_visible()
    assert saved("CREWROOM_SMTP_URL").endswith("s3cret@127.0.0.1:2")

    tab.get_by_label("Model", exact=True).press_sequentially("anthropic/any")
    tab.get_by_role("button", name="Save", exact=True).click()
    expect(tab.get_by_text("anthropic/any needs a key for Anthropic")).to_be_visible()
    tab.get_by_label("API key", exact=True).fill("sk-ant-0123456789")
    tab.get_by_role("button", name="Save the key").click()
    until(lambda: (saved("CREWROOM_MODEL"), saved("ANTHROPIC_API_KEY")) == ("anthropic/any", "sk-ant-0123456789"))


def test_the_publications_page_follows_picks_reloads_and_new_drafts(open_chat, write, ferries, cli, monkeypatch):
    monkeypatch.delenv("CREWROOM_GHOST_URL")
    for name in "abc":
        write(f"config/publications/{name}.yaml", PUBLICATION.replace("Ferry", f"Ferry {name}", 1) + "max_per_day: 5\n")
    tab = open_chat("/publications")

    for name in "bcab":
        choose(tab, "Publication", f"({name})")
        expect(tab.get_by_role("heading", name=f"Ferry {name}")).to_be_visible()
    tab.reload()
    expect(tab.get_by_role("heading", name="Ferry b")).to_be_visible()

    tab.get_by_role("button", name="Rename").click()
    tab.get_by_label("The new name").fill("two words")
    tab.get_by_role("button", name="Rename the publication").click()
    expect(tab.get_by_test_id("stPopoverBody").get_by_text("up to 64 letters")).to_be_visible()
    tab.keyboard.press("Escape")

    tab.get_by_role("button", name="Pause").click()
    expect(tab.get_by_text("It is paused")).to_be_visible()
    cli("draft", "b")
    expect(tab.get_by_text("is paused, so this cannot be approved")).to_be_visible()

    with closing(Service("ghost")) as ghost:
        tab.get_by_role("button", name="Resume").click()
        expect(tab.get_by_role("button", name="Pause")).to_be_visible()
        tab.get_by_role("tab", name="Settings").click()
        tab.get_by_label("Most mails a day", exact=True).fill("")
        choose(tab, "Hand off to a service", "Ghost")
        tab.get_by_label("Or a cron rule", exact=True).fill("30 6 1 1 *")
        tab.get_by_label("Its address").fill(ghost.url)
        tab.get_by_label("Its key").fill(KEYS["ghost"])
        tab.get_by_role("button", name="Save", exact=True).click()
        expect(tab.get_by_text("it accepted the key")).to_be_visible()
        expect(tab.get_by_label("Its key")).to_have_count(1)
        expect(tab.get_by_label("Its key")).to_be_empty()
        spec = load_publication("b").spec
        assert (spec.max_per_day, spec.schedule.cron) == (None, "30 6 1 1 *")

        tab.get_by_role("tab", name="Drafts").click()
        tab.get_by_role("button", name="Approve…").click()
        tab.get_by_role("button", name="Approve and make a draft in Ghost").click()
        link = tab.get_by_role("link", name="Open the draft")
        expect(link).to_have_attribute("href", f"{ghost.url}/ghost/#/editor/post/1")


@pytest.mark.browser
def test_a_login_leads_to_the_page_asked_for_and_back_after_a_logout_to_the_login(open_chat, cli):
    cli("users", "add", "ann", stdin="password of ann\n")
    tab = open_chat("/publications")
    tab.get_by_label("Name").fill("ann")
    tab.get_by_label("Password").fill("password of ann")
    tab.get_by_role("button", name="Log in").click()
    expect(tab.get_by_role("heading", name="Publications")).to_be_visible()

    tab.get_by_role("button", name="Log out").click()
    tab.wait_for_url("**/login")
    tab.go_back()

    expect(tab.get_by_role("button", name="Log in")).to_be_visible()
