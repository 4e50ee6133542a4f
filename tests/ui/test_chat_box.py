"""Where a message in the chat goes, with no browser. Runs are executed here, in place of a worker."""

import pytest
from fakes import Reply, ferry_page
from in_process import as_a_server
from scripted import faithful, refusal
from streamlit.testing.v1 import AppTest

import crewroom
from crewroom.accounts import LOCAL_USER
from crewroom.crewfile.loading import load_listed_crew
from crewroom.crewfile.saving import Drafts
from crewroom.desk import edits
from crewroom.desk.versions import Versions
from crewroom.models.choice import Model
from crewroom.runs.control import create_run
from crewroom.runs.execution import execute
from crewroom.runs.options import SavedOptions
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

POEM = """
inputs: {topic: {}}
agents: {poet: {role: Poet, goal: Be brief, backstory: You rhyme.}}
tasks: {write: {agent: poet, description: "Write on {topic}.", expected_output: A line., human_input: true}}
"""


def chat_page():
    from crewroom.ui.chat.page import show_chat

    show_chat()


class Chat:
    def __init__(self, run_id):
        self.run_id = run_id
        self.database = open_database(load_settings())
        self.store = RunStore(self.database)
        self.page = AppTest.from_function(chat_page, default_timeout=60)
        self.page.query_params["run"] = run_id
        self.page.run()

    def type(self, text):
        self.page.chat_input[0].set_value(text).run()

    def send(self, text):
        self.type(text)
        self.work()

    def click(self, label):
        next(button for button in self.page.button if button.label == label).click().run()
        self.work()

    def work(self):
        for active in self.store.list_active():
            execute(self.database, active.ticket)
        self.page.run()
        assert not self.page.exception

    @property
    def run(self):
        return self.store.read(self.run_id)

    @property
    def towns(self):
        return "".join(story["headline"].split()[-1][0] for story in self.run.result["stories"])

    @property
    def topics(self):
        return [run.title for run in self.store.list_runs()]

    @property
    def text(self):
        return " ".join(element.proto.body for element in self.page.get("html"))


@pytest.fixture(autouse=True)
def server(monkeypatch):
    monkeypatch.setattr("crewroom.ui.visit.enqueue", lambda *_: None)
    with as_a_server():
        yield


@pytest.fixture
def chat(found, model):
    found(*map(ferry_page, range(3)))
    return Chat(crewroom.run("newsletter", topic="ferries", stories=3).id)


@pytest.fixture
def small_model(monkeypatch):
    monkeypatch.setattr(Model, "is_local", True)


def reading(*steps):
    return lambda request: {"steps": steps} if "Message: " in request.prompt else faithful(request)


def test_a_hosted_model_edits_at_once_with_undo_and_starts_only_a_clear_topic(chat, model):
    model.script = reading({"do": "drop", "stories": [3]})
    chat.send("ok, now drop the third")
    assert chat.towns == "AB"
    chat.click("Undo")
    assert chat.towns == "ABC"

    model.script = reading({"do": "unclear", "topic": "rough seas"})
    chat.send("rough seas")
    assert chat.topics == ["ferries"]
    assert "Shall I start a new edition on “rough seas”?" in chat.text

    model.script = reading({"do": "new_edition", "topic": "harbours"})
    chat.send("what is new in harbours?")
    assert chat.topics == ["harbours", "ferries"]


def test_a_small_models_reading_waits_for_a_click_and_is_not_read_again(chat, model, small_model):
    model.script = reading({"do": "drop", "stories": [3]})
    chat.send("ok, now drop the third")
    assert chat.towns == "ABC"
    assert "Drop 3 “New ferry for Corran”" in chat.text
    chat.click("Do it")
    assert chat.towns == "AB"
    assert len(model.asked("ok, now drop the third")) == 1

    model.script = reading({"do": "new_edition", "topic": "harbours"})
    chat.send("now harbours")
    assert chat.topics == ["ferries"]
    chat.send("yes")
    assert chat.topics == ["harbours", "ferries"]


def test_a_proposal_is_not_offered_once_the_edition_has_changed(chat, model, small_model):
    model.script = reading({"do": "drop", "stories": [1]})
    chat.send("lose the opener")
    versions = Versions(load_settings(), chat.run_id)
    seen = versions.read()
    versions.save(seen, *edits.move(seen.edition, 0, 2))

    chat.send("yes")

    assert chat.towns == "BCA"


def test_a_refused_message_is_put_back_in_the_box(chat):
    chat.type("drop the ninth")

    assert "has 3 stories" in chat.text
    assert chat.page.chat_input[0].proto.value == "drop the ninth"


def test_with_no_model_other_messages_get_the_commands_and_a_way_to_start(found):
    found(*map(ferry_page, range(3)))
    chat = Chat(crewroom.run("newsletter", topic="ferries", stories=3).id)

    chat.type("harbours")
    assert "“drop the third”" in chat.text
    assert chat.topics == ["ferries"]
    chat.click("I meant a new edition on this")
    assert chat.topics == ["harbours", "ferries"]


def test_a_run_at_work_is_stopped_and_retried_by_message_and_a_remark_starts_no_other(found, model):
    found(*map(ferry_page, range(3)))
    chat = Chat(create_run(load_settings(), load_listed_crew("newsletter"), {"topic": "ferries"}).run_id)

    chat.type("this takes ages")
    assert "Shall I start a new run on this?" in chat.text
    chat.type("Stop!")
    assert chat.run.status == "cancelled"
    chat.send("try again")
    assert chat.run.status == "done"
    assert chat.topics == ["ferries"]


def test_try_again_goes_on_with_a_message_that_failed(chat, model):
    model.says(refusal(401))
    chat.send("the third can go")
    model.script = reading({"do": "drop", "stories": [3]})

    chat.send("try again")

    assert chat.towns == "AB"


def meaning(meant, reply=None):
    return lambda request: {"meant": meant, "reply": reply} if "Now the user types" in request.prompt else "A line."


def test_a_draft_is_approved_by_a_yes_and_what_is_unclear_is_asked_about(write, model):
    write("crews/poem.yaml", POEM)
    chat = Chat(crewroom.run("poem", topic="owls").id)
    model.script = meaning("unclear")

    chat.type("no")
    assert "Say what to change, or press" in chat.text and len(model.requests) == 1
    chat.send("Looks good but too long")
    chat.click("It is a change")
    assert "too long" in model.requests[-1].prompt
    model.script = meaning("change")
    chat.send("more owls")
    assert "more owls" in model.requests[-1].prompt and chat.run.status == "waiting"

    chat.send("Looks good")
    assert chat.run.status == "done"


def test_words_under_a_failed_or_finished_run_do_what_was_meant_and_a_result_downloads(write, model):
    write("crews/poem.yaml", POEM.replace(", human_input: true", ""))
    model.says(refusal(402))
    chat = Chat(crewroom.run("poem", topic="owls").id)

    model.script = meaning("retry")
    chat.send("I topped up the account, please retry")
    assert chat.run.status == "done"
    model.script = meaning("talk", "That is all there is.")
    chat.type("tell me more")
    assert "That is all there is." in chat.text and chat.topics == ["owls"]
    assert [button.proto.label for button in chat.page.get("download_button")] == ["Markdown", "HTML", "Word"]
    model.script = meaning("new_run")
    chat.send("larks")
    assert chat.topics == ["larks", "owls"]


def test_links_in_a_sentence_are_added_and_start_nothing(chat, model, web):
    links = [web.serve(f"/more/{number}", ferry_page(number)) for number in (5, 6)]
    model.script = reading({"do": "add_links", "section": None})

    chat.send(f"can you add these two as well? {links[0]} and {links[1]}")

    assert (chat.towns, chat.topics) == ("ABCFG", ["ferries"])


def test_what_was_declined_stays_declined_after_a_reload(chat, model):
    model.script = reading({"do": "unclear", "topic": "rough seas"})
    chat.send("rough seas")
    chat.click("No")

    reloaded = Chat(chat.run_id)
    reloaded.send("looks good")

    assert reloaded.topics == ["ferries"]


def test_a_rule_for_an_edition_in_no_series_offers_to_start_one(chat, model, cli):
    model.script = reading({"do": "add_rule", "text": "listings always lead"})

    chat.send("listings always lead")
    chat.click("Start a series")

    assert cli("series", "ferries", "--json").json["rules"] == ["listings always lead"]


def test_a_typed_topic_outranks_saved_sections_and_an_error_names_the_option(found, model):
    found(ferry_page(0))
    saved = SavedOptions(load_settings(), LOCAL_USER, "newsletter")
    saved.save({"sections": [{"title": "Space", "topic": "space"}, {"topic": "owls"}, {"stories": 2}]})
    chat = Chat("")
    chat.type("ferries")
    assert "Under Options, at “Sections, each under its own heading”: entry 2 has no title." in chat.text

    saved.save({"sections": [{"title": "Space", "topic": "space"}]})
    chat = Chat("")
    chat.send("ferries")

    [run] = chat.store.list_runs()
    assert chat.store.read(run.id).inputs["sections"] == []


def test_a_question_asked_in_the_chat_is_not_shown_at_the_desk_without_its_buttons(chat, model):
    model.script = reading({"do": "unclear", "topic": "rough seas"})
    chat.send("rough seas")

    chat.page.query_params["desk"] = "open"
    chat.page.run()

    assert "Back to the chat" in [button.label for button in chat.page.button]
    assert "Shall I start" not in chat.text


def test_a_loaded_embedded_model_reads_the_desks_examples_once_while_the_edition_is_read(found, model, monkeypatch):
    endpoint = Model("embedded", "small", load_settings().model_url, "key")
    monkeypatch.setattr("crewroom.models.local.embedded._servers", {"small": (None, endpoint)})
    monkeypatch.setattr("crewroom.ui.chat.edition.in_background", lambda work: work())
    found(ferry_page(0))
    run = crewroom.run("newsletter", topic="ferries", stories=1, model="embedded/small")
    before = len(model.requests)

    Chat(run.id).page.run()

    [request] = model.requests[before:]
    assert "1. New ferry for Ashby" in str(request.json["messages"])


def test_a_draft_can_be_replaced_or_rejected(write, model):
    write("crews/poem.yaml", POEM)
    chat = Chat(crewroom.run("poem", topic="owls").id)
    chat.click("Reject")
    assert chat.run.status == "cancelled" and "Rejected." in chat.text

    chat.click("Retry")
    [own] = [area for area in chat.page.text_area if area.label == "The draft, which you may edit"]
    own.set_value("Hoot.")
    chat.click("Approve")
    assert chat.run.result == "Hoot."


def test_approving_a_draft_that_was_answered_meanwhile_says_so(write, model, cli):
    write("crews/poem.yaml", POEM)
    chat = Chat(crewroom.run("poem", topic="owls").id)
    cli("answer", chat.run.id, "Make it shorter")

    next(button for button in chat.page.button if button.label == "Approve").click().run()

    assert chat.run.status == "waiting" and "Nothing was done" in chat.text


def test_a_post_that_was_redirected_is_sent_again_only_on_request(write, web, model):
    url = web.serve("/replies", Reply(status=302, headers={"Location": "/login"}))
    write(
        "crews/poem.yaml",
        POEM.replace(
            "human_input: true}}", f"quiet: true}}, post: {{agent: poet, run: http, with: {{url: '{url}', json: 1}}}}}}"
        ),
    )
    chat = Chat(crewroom.run("poem", topic="owls").id)
    assert "outcome is unknown" in chat.text and "Retry" not in [button.label for button in chat.page.button]

    web.serve("/replies", "Thanks.")
    chat.click("It did not: do it again")

    assert chat.store.read(chat.store.list_runs()[0].id).result == {"status": 200, "body": "Thanks."}


def test_retry_uses_the_crew_that_was_mended_meanwhile(write, model):
    crew = POEM.replace("human_input: true}}", "quiet: true}, post: {agent: poet, run: read_page, with: {url: URL}}}")
    write("crews/poem.yaml", crew.replace("URL", "'{write}'"))
    chat = Chat(crewroom.run("poem", topic="owls").id)
    assert "1 model call" in chat.text and "saved crew" not in chat.text

    write("crews/poem.yaml", crew.replace("run: read_page, with: {url: URL}", "run: opening_of, with: {text: Mended.}"))
    chat.page.run()
    assert "Retry uses the saved crew" in chat.text
    chat.click("Retry")

    assert chat.store.read(chat.store.list_runs()[0].id).result == "Mended." and len(model.requests) == 1


def test_a_rerun_asks_about_changes_that_are_not_saved(write, model):
    crew = POEM.replace(", human_input: true", "")
    write("crews/poem.yaml", crew)
    chat = Chat(crewroom.run("poem", topic="owls").id)
    Drafts("local").keep("poem", crew.replace("Write on", "Sing of"), crew)

    def click(label):
        chat.page.session_state[f"trace-{chat.run_id}"] = True
        [button] = [button for button in chat.page.button if button.label == label]
        button.click().run()

    chat.page.session_state[f"trace-{chat.run_id}"] = True
    chat.page.run()
    click("Rerun from here")
    assert "not saved" in chat.text and len(chat.store.list_runs()) == 1
    click("Use my changes")
    chat.work()

    assert "Sing of owls" in model.requests[-1].prompt
