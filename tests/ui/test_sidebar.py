"""Options, Retry, the history and the buttons that remove things, with no browser and no worker."""

import pytest
from in_process import as_a_server
from scripted import refusal
from streamlit.testing.v1 import AppTest

from crewroom.accounts import LOCAL_USER, User
from crewroom.crewfile.loading import load_crew
from crewroom.knowledge.store import KnowledgeStore
from crewroom.runs.control import create_run
from crewroom.runs.execution import execute
from crewroom.runs.options import SavedOptions
from crewroom.runs.store import RunStore
from crewroom.runs.threads import Threads
from crewroom.settings import load_settings
from crewroom.store.database import open_database

TRIP = """
    inputs:
      city: {}
      nights: {type: integer, default: 2, max: 9}
      notes: {type: list, default: [], uploads: true}
      stops: {type: list, default: [], fields: {place: {}, hours: {type: integer, default: 1}}}
    agents: {guide: {role: Guide, goal: g, backstory: b}}
    tasks: {plan: {agent: guide, description: "{nights} nights in {city}, by {stops}", expected_output: A plan.}}
"""


@pytest.fixture(autouse=True)
def server(monkeypatch, write):
    write("crews/trip.yaml", TRIP)
    monkeypatch.setattr("crewroom.ui.visit.enqueue", execute)
    with as_a_server():
        yield


def chat_page():
    from crewroom.ui.chat.page import show_chat

    show_chat()


def memory_page():
    from crewroom.ui.memory_page import show_memory

    show_memory()


def open_chat(address):
    """A new visit, as after a reload."""
    page = AppTest.from_function(chat_page, default_timeout=60)
    page.query_params.update(address)
    return page.run()


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def store():
    return RunStore(open_database(load_settings()))


def failed_trip(model, uploads=None, **inputs):
    model.says(refusal(400), "A plan.")
    ticket = create_run(load_settings(), load_crew("trip"), {"city": "Oslo", **inputs}, uploads=uploads)
    execute(open_database(load_settings()), ticket)
    return ticket.run_id


def test_options_outlast_a_reload_even_if_invalid_until_they_are_reset():
    page = open_chat({"with": "trip"})
    labelled(page.number_input, "nights").set_value(99).run()
    labelled(page.button, "Add one").click().run()
    labelled(page.number_input, "hours").set_value(4).run()

    page = open_chat(page.query_params)
    assert [field.value for field in page.number_input] == [99, 4]
    assert SavedOptions(load_settings(), User("b2", "bob", False), "trip").read() == {}

    labelled(page.button, "Reset").click().run()
    assert [field.value for field in page.number_input] == [2]
    assert [field.value for field in open_chat(page.query_params).number_input] == [2]


def test_a_stored_option_that_no_longer_suits_the_crew_file_gives_way_to_the_default():
    SavedOptions(load_settings(), LOCAL_USER, "trip").save({"nights": "many", "stops": ["Bergen"], "gone": 1})

    page = open_chat({"with": "trip"})

    assert not page.exception and [field.value for field in page.number_input] == [2]


def test_retry_uses_the_options_set_since_and_keeps_the_other_inputs_and_the_uploads(model):
    uploads = {"upload:a.txt": b"No boats."}
    run_id = failed_trip(model, uploads, nights=5, notes=list(uploads))
    page = open_chat({"run": run_id})
    labelled(page.text_area, "notes").set_value("No cars.").run()
    labelled(page.button, "Add one").click().run()
    labelled(page.text_input, "place").set_value("Bergen").run()

    labelled(open_chat({"run": run_id}).button, "Retry").click().run()

    new = store().read(store().list_runs()[0].id)
    stops = [{"place": "Bergen", "hours": 1}]
    assert new.inputs == {"city": "Oslo", "nights": 5, "notes": ["No cars.", "upload:a.txt"], "stops": stops}
    assert (new.status, store().uploads(new), store().read(run_id).status) == ("done", uploads, "failed")


def test_retry_resumes_the_same_run_if_no_option_has_changed_since(model):
    SavedOptions(load_settings(), LOCAL_USER, "trip").save({"nights": 7})
    page = open_chat({"run": failed_trip(model)})
    labelled(page.text_area, "notes").set_value("No cars.").run()
    labelled(page.text_area, "notes").set_value("").run()

    labelled(page.button, "Retry").click().run()

    assert [run.status for run in store().list_runs()] == ["done"]
    assert "2 nights" in model.requests[-1].prompt


@pytest.mark.parametrize("tools", [None, ["read_page"]])
def test_retry_in_a_thread_uses_its_model_and_tools_as_they_are_now(model, tools):
    threads = Threads(load_settings(), LOCAL_USER)
    thread = threads.start("keeper")
    model.says(refusal(400), "Fog.")
    execute(open_database(load_settings()), threads.say(thread, "Weather?"))
    threads.change(thread, model="openai/other", tools=tools)

    labelled(open_chat({"thread": thread.id}).button, "Retry").click().run()

    sent = model.requests[-1].json
    assert (sent["model"], [tool["function"]["name"] for tool in sent.get("tools", [])]) == ("other", tools or [])
    assert [(turn.title, turn.result) for turn in threads.turns(thread)] == [("Weather?", "Fog.")]


def test_a_run_is_renamed_found_and_deleted_from_the_page(model):
    failed_trip(model, city="Riga")
    run_id = failed_trip(model)
    page = open_chat({"run": run_id})

    labelled(page.text_input, "Title").set_value("Fjords")
    labelled(page.button, "Save the title").click().run()
    labelled(page.text_input, "Search runs and threads").set_value("fjord").run()
    assert [button.label.split()[0] for button in page.button if str(button.key).startswith("run-")] == ["Fjords"]

    labelled(page.button, "Delete this run for good").click().run()
    assert [run.title for run in store().list_runs()] == ["Riga"]


def test_removing_what_is_already_gone_is_no_error():
    knowledge = KnowledgeStore(load_settings(), None)
    knowledge.remember(["Likes owls."], "Likes owls.", "Pia")
    knowledge.upload("keeper", "a.txt", b"Owls.")
    memory = AppTest.from_function(memory_page, default_timeout=60).run()
    chat = open_chat({"with": "keeper (agent)"})
    knowledge.forget(knowledge.memories()[0].id)
    knowledge.remove_upload("keeper", "a.txt")

    assert not labelled(memory.button, "Forget").click().run().exception
    assert not labelled(chat.button, "Remove").click().run().exception
