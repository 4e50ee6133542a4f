"""The Publications and Accounts pages, with no browser."""

import pytest
from in_process import as_a_server
from mail import FIVE
from streamlit.testing.v1 import AppTest

from crewroom.accounts import Accounts, LoginRefused
from crewroom.publish.drafts import discard, read_draft, start_draft
from crewroom.publish.publications import load_publication, publication_files
from crewroom.publish.subscribers import Subscribers
from crewroom.settings import load_settings
from crewroom.store.database import open_database
from crewroom.ui.visit import Visit


def publications_page():
    from crewroom.ui.publications.page import show_publications

    show_publications()


def accounts_page():
    from crewroom.ui.accounts_page import show_accounts

    show_accounts()


@pytest.fixture
def page(publication, monkeypatch):
    monkeypatch.delenv("CREWROOM_PUBLIC_URL")  # With it, the page would ask for a login.
    with as_a_server():
        yield AppTest.from_function(publications_page, default_timeout=60).run()


def press(page, label=None, key=None):
    [button] = [button for button in page.button if button.label == label or (key and button.key == key)]
    button.click().run()
    assert not page.exception


def type_into(page, label, text):
    [field] = [field for field in [*page.text_input, *page.text_area] if field.label == label]
    return field.input(text)


def shown(page):
    return " ".join(element.proto.body for element in page.get("html"))


def subscribed(name="ferry"):
    return [one.email.partition("@")[0] for one in Subscribers(open_database(load_settings()), name).read()]


def test_pause_resume_rename_and_delete(page):
    press(page, "Pause")
    assert load_publication("ferry").spec.paused and "It is paused" in shown(page)
    press(page, "Resume")
    assert not load_publication("ferry").spec.paused

    type_into(page, "The new name", "boats")
    press(page, "Rename the publication")
    assert list(publication_files()) == ["boats"] and subscribed("boats") == FIVE

    press(page, "Delete this publication for good")
    assert not publication_files() and subscribed("boats") == []


def test_a_list_without_its_file_is_shown_and_can_be_moved(page, workspace):
    (workspace / "config/publications/ferry.yaml").rename(workspace / "config/publications/boats.yaml")
    page = AppTest.from_function(publications_page, default_timeout=60).run()
    assert "ferry has 5 subscribers or past editions, but its file is gone" in shown(page)

    page.selectbox(key="home-of-ferry").select("boats").run()
    press(page, "Move the list there")

    assert subscribed("boats") == FIVE and "file is gone" not in shown(page)


def test_subscribers_are_paged_found_removed_brought_back_and_erased(page):
    type_into(page, "Addresses, one on each line", "\n".join(f"Reader {n} <r{n:02}@example.org>" for n in range(30)))
    press(page, "Add")
    assert "r14@" in shown(page) and "r15@" not in shown(page)
    [pages] = [field for field in page.number_input if field.label == "Page, of 2"]
    pages.set_value(2).run()
    assert "r15@" in shown(page) and "r14@" not in shown(page)
    type_into(page, "Find an address or a name", "READER 7").run()
    assert shown(page).count("@example.org") == 1

    press(page, key="out-ferry-r07@example.org")
    assert "r07" not in subscribed()
    press(page, "Undo")
    assert "r07" in subscribed()
    press(page, key="do-erase-ferry-r07@example.org")
    assert "r07" not in subscribed() and "r07" not in shown(page)


def test_a_readers_own_opt_out_cannot_be_undone(page):
    type_into(page, "Addresses, one on each line", "email,status\nbob@example.org,unsubscribed")
    press(page, "Add")

    assert "bob" not in subscribed() and "Undo" not in [button.label for button in page.button]


def test_an_unknown_column_is_asked_about_and_the_import_is_previewed(page):
    type_into(page, "Addresses, one on each line", "email,Nieuwsbrief\nflo@x.org,ja\ngus@x.org,nee")
    press(page, "Add")
    assert next(button for button in page.button if button.label == "Import").disabled

    page.multiselect[0].select("Nieuwsbrief: nee (1)").run()
    assert "1 will be mailed: flo@x.org" in shown(page) and subscribed() == FIVE
    press(page, "Import")

    assert subscribed() == [*FIVE, "flo"]


def test_marking_as_sent_asks_first_and_past_editions_show_their_counts(page, draft, cli, mail):
    mail.on_recipient = lambda to: {"bob": "550 5.1.1 No", "ed": "550 5.4.5 Limit"}.get(to.partition("@")[0])
    earlier = draft()["id"]
    cli("send", earlier, stdin="\ny\n")
    mail.on_recipient = lambda to: None
    assert cli("send", earlier).out.startswith("4 sent, 1 refused.")
    run_id = draft()["id"]
    page.run()

    assert any("4 sent, 1 refused" in fold.label for fold in page.expander)
    [question] = [popover for popover in page.get("popover") if popover.proto.popover.label == "Mark as sent…"]
    assert [button.label for button in question.button] == ["Yes, mark it as sent"]
    press(page, "Yes, mark it as sent")
    assert cli("send", run_id).out == "The edition is marked as sent.\n"


def test_accounts_tokens_and_ones_own_password(monkeypatch):
    database = open_database(load_settings())
    accounts = Accounts(database)
    ann = accounts.add("ann", "a long password", is_admin=True)
    monkeypatch.setattr("crewroom.ui.accounts_page.current_visit", lambda: Visit(database, ann))
    page = AppTest.from_function(accounts_page, default_timeout=60).run()

    type_into(page, "A new account's name", "bob")
    type_into(page, "Its password", "password of bob")
    press(page, "Add the account")
    press(page, "Make a member")
    assert "only admin" in shown(page) and not accounts.log_in("bob", "password of bob").is_admin
    press(page, "Make a token")
    token = page.code[0].value
    assert accounts.holder_of(token, "token") == ann

    for current in ("a wrong password", "a long password"):
        assert accounts.holder_of(token, "token")
        type_into(page, "Your password", current)
        type_into(page, "A new password", "another password")
        type_into(page, "The new password again", "another password")
        press(page, "Change my password")
    assert accounts.log_in("ann", "another password") and not accounts.holder_of(token, "token")
    with pytest.raises(LoginRefused):
        accounts.log_in("ann", "a long password")

    monkeypatch.setattr("crewroom.ui.accounts_page.current_visit", lambda: Visit(database, accounts.named("bob")))
    assert "Add the account" not in [button.label for button in page.run().button]


def test_an_unfinished_draft_beyond_those_shown_does_not_redraw_the_page_for_ever(page, monkeypatch):
    monkeypatch.setattr("crewroom.ui.publications.page._DRAFTS_A_PAGE", 1)
    settings = load_settings()
    database = open_database(settings)
    start_draft(settings, load_publication("ferry"))
    newer = start_draft(settings, load_publication("ferry"))
    discard(database, read_draft(database, newer.run_id))

    page.run(timeout=15)

    assert not page.exception and "Show older ones" in [button.label for button in page.button]
