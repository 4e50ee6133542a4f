"""The chat, in Chromium, served by `streamlit run app.py`."""

import threading
from html import escape

import pytest
from browser import expect, send, turn
from drills import REVIEWED
from fakes import Reply, ferry_page, page, story
from processes import until
from scripted import faithful, role_of

from crewroom.models.local.weights import DEFAULT_MODEL, REVISIONS

pytestmark = pytest.mark.browser
NASTY = "Fares rose from $4 to $6 <b>now</b> ![x](x.png) {braces} :smile: *all* year."


def test_agents_post_in_turn_through_a_reload_and_the_edition_downloads(open_chat, model, found, cli):
    found(page("Fares in Jarrow", [escape(NASTY), *story(9)]), Reply("Gone", 404), *map(ferry_page, range(4)))
    summaries, intro = threading.Event(), threading.Event()

    def slow(request):
        if gate := {"write": summaries, "open": intro}.get(role_of(request)):
            gate.wait(80)
        return faithful(request)

    model.script = slow
    tab = open_chat()
    send(tab, "x" * 400)
    expect(tab.get_by_role("alert")).to_contain_text("over the limit of 300")
    box = tab.get_by_test_id("stChatInputTextArea")
    expect(box).to_have_value("x" * 400)
    box.clear()
    submit = tab.get_by_test_id("stChatInputSubmitButton")
    expect(submit).to_be_disabled()
    tab.locator("input[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": b"PNG\0"})
    submit.click()  # It waits for the upload.
    expect(tab.get_by_role("alert")).to_contain_text("a.png: it is not a feed")
    topic = "$4 to $6 ![ferry](x) :boat: *harbour-route-council*"
    send(tab, topic)

    expect(turn(tab, "Search Agent")).to_contain_text("Found 6 articles")
    expect(turn(tab, "Search Agent")).to_contain_text("🔎")
    expect(turn(tab, "Download Agent").first).to_contain_text("HTTP 404")
    assert "The crossing takes" not in tab.inner_text("body")
    tab.reload()
    expect(turn(tab, "Download Agent").first).to_contain_text("Read 5 articles")
    summaries.set()
    expect(turn(tab, "Download Agent").last).to_contain_text("The crossing takes 24 minutes.")
    assert tab.locator(".cr-edition").count() == 0
    intro.set()

    expect(turn(tab, "Newsletter Agent").locator(".cr-edition article")).to_have_count(5)
    expect(tab.get_by_text("9 model calls")).to_be_visible()
    expect(tab.locator(".cr-edition")).to_contain_text(NASTY)
    assert tab.locator(".katex, .cr-edition b, img[src*='x']").count() == 0
    for label, opening in {
        "Markdown": "# Along the coast",
        "HTML": "<!doctype html>",
        "Text": "Along the coast",
    }.items():
        with tab.expect_download() as download:
            tab.get_by_role("button", name=label).click()
        assert download.value.path().read_text(encoding="utf-8").startswith(opening)
    assert (len(cli("runs", "--json").json), len(model.requests)) == (1, 9)

    tab.get_by_role("button", name="New chat").click()
    expect(tab.locator(".cr-edition")).to_have_count(0)
    past_run = tab.locator(".st-key-history button:visible")
    assert topic[:36] in past_run.inner_text().replace("\u2060", "")
    past_run.click()
    expect(tab.locator(".cr-edition")).to_contain_text("Along the coast")


def test_offline_one_button_gives_the_samples_and_a_key_ends_the_wait_for_the_model(
    open_chat, model, web, workspace, monkeypatch, cli
):
    monkeypatch.delenv("CREWROOM_MODEL")
    monkeypatch.delenv("CREWROOM_MODEL_URL")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.server.url}/v1")
    monkeypatch.setenv("HF_ENDPOINT", web.url)

    def hub(request):
        def trickle():
            while request.method == "GET" and not web.closing.wait(0.1):
                yield bytes(1_000_000)

        return Reply(trickle(), headers={"Content-Length": "1545000000", "ETag": '"1"', "X-Repo-Commit": "a" * 40})

    repository = f"{DEFAULT_MODEL}-GGUF"
    web.serve(f"/{repository}/resolve/{REVISIONS[repository]}/granite-3.3-2b-instruct-Q4_K_M.gguf", hub)
    tab = open_chat()
    send(tab, "opera")
    expect(tab.get_by_role("alert")).to_contain_text("no source answered")
    tab.get_by_role("button", name="Use the sample articles on space").click()

    expect(tab.get_by_text("1.5 GB, once")).to_be_visible()
    expect(tab.get_by_role("progressbar")).not_to_have_attribute("aria-valuenow", "0")
    expect(tab.locator(".cr-excerpt")).to_have_text(["Excerpt:"] * 5)
    tab.get_by_label("API key", exact=True).press_sequentially("sk-test-0123456789", delay=80)
    tab.get_by_role("button", name="Use this key").click()

    expect(tab.get_by_role("button", name="Markdown")).to_be_visible()
    assert model.requests[0].headers["Authorization"] == "Bearer sk-test-0123456789"
    assert (workspace / ".env").stat().st_mode & 0o777 == 0o600
    assert [run["status"] for run in cli("runs", "--json").json] == ["done", "failed"]


def log_in(tab, name, password):
    tab.get_by_label("Name").fill(name)
    tab.get_by_label("Password").fill(password)
    tab.get_by_role("button").click()


def test_a_team_member_logs_in_stops_and_answers_runs_that_nobody_else_sees(open_chat, model, write, cli):
    write("crews/newsletter.yaml", REVIEWED)
    cli("users", "add", "ann", stdin="ann's password\n")
    cli("users", "registration", "open")
    model.script = model.server.stall
    tab = open_chat()
    log_in(tab, "ann", "not her password")
    expect(tab.get_by_role("alert")).to_have_text("Wrong name or password.")
    log_in(tab, "Ann", "ann's password")
    send(tab, "owls")
    until(lambda: model.requests)
    tab.reload()

    tab.get_by_role("button", name="Stop").click()
    expect(tab.get_by_role("alert")).to_contain_text("Stopped")
    model.says("First draft", '{"meant": "change", "reply": null}', "Second draft", "All done")
    tab.get_by_role("button", name="Retry").click()
    expect(tab.get_by_placeholder("Say what to change")).to_be_visible()
    send(tab, "Make it rhyme")
    expect(tab.get_by_label("The draft, which you may edit")).to_have_value("Second draft")
    tab.get_by_role("button", name="Approve").click()
    expect(tab.get_by_text("All done")).to_be_visible()
    expect(tab.get_by_text("3 model calls")).to_be_visible()
    assert "Make it rhyme" in model.requests[3].prompt
    assert "crewroom" not in tab.evaluate("document.cookie")

    link = "/?" + tab.url.partition("?")[2]
    other = open_chat("/register" + link[1:])
    log_in(other, "bob", "bob's password")
    expect(other.get_by_role("alert")).to_contain_text("There is no run")
    assert "owls" not in other.inner_text("body")
    other.get_by_role("link", name="Usage").click()
    expect(other.get_by_text("No model calls in this period")).to_be_visible()
    cli("users", "remove", "bob")
    other.get_by_role("link", name="Chat").click()
    expect(other.get_by_text("You are not logged in")).to_be_visible()

    tab.get_by_role("link", name="Usage").click()
    expect(tab.get_by_role("row", name="newsletter").get_by_role("cell").nth(1)).to_have_text("3")
    tab.get_by_role("link", name="Chat").click()
    tab.locator(".st-key-history button:visible").click()
    tab.get_by_role("button", name="Delete").click()
    tab.get_by_role("button", name="Delete this run for good").click()
    until(lambda: cli("runs", "--json").json == [])
    [cookie] = [cookie for cookie in tab.context.cookies() if cookie["name"] == "crewroom"]
    tab.get_by_role("button", name="Log out").click()
    expect(tab.get_by_label("Password")).to_be_visible()
    tab.context.add_cookies([cookie])
    tab.goto(tab.url.removesuffix("/login"))
    expect(tab.get_by_label("Password")).to_be_visible()
