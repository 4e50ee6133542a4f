"""Who is at work in a run, and the time left, from events with known times."""

import crewroom
from crewroom.engine.events import Interrupted, ItemFinished, ItemsStarted, ModelProgress, TaskFinished, TaskStarted
from crewroom.runs.progress import Activity, RunProgress, usual_seconds
from crewroom.runs.store import RunStore
from crewroom.settings import load_settings
from crewroom.store.database import open_database

WRITE = TaskStarted(task="write", agent="Pat", avatar="✍️", title="Writing")
FIND = TaskStarted(task="find", agent="Sam", avatar="🔎", title="Searching")
CREW = """
inputs: {topic: {prompt: Which}, pages: {type: list, default: [a, b]}}
agents: {scout: {name: Sam, role: Scout, goal: Find, backstory: You read.}}
tasks:
  first_look: {agent: scout, description: Look, expected_output: It.}
  read: {agent: scout, title: "Reading about {topic}", for_each: pages, description: "{item}", expected_output: It.}
"""


def items(count, at_once=1, replayed=0):
    return ItemsStarted(task="write", count=count, at_once=at_once, replayed=replayed)


def item(index):
    return ItemFinished(task="write", item=index, of=0)


def report(text, fraction=None):
    return ModelProgress(task="write", text=text, fraction=fraction)


def after(log, usual=None):
    progress = RunProgress(usual)
    for time, event in log:
        progress.add(event, time)
    return progress


def shown(log, now, usual=None):
    [activity] = after(log, usual).activities(now)
    return activity.status, activity.fraction


def test_tasks_side_by_side_each_show_until_they_finish_or_are_interrupted():
    log = [(0, WRITE), (0, FIND)]
    searching = Activity("Sam", "🔎", "Searching", "", None)

    assert [activity.agent for activity in after(log).activities(1)] == ["Pat", "Sam"]
    assert after([*log, (1, TaskFinished(task="write"))]).activities(2) == [searching]
    assert after([*log, (1, Interrupted(task="", cause="It died"))]).activities(2) == []


def test_one_at_a_time_the_finished_items_give_the_time_left():
    log = [(0, WRITE), (0, items(5)), (30, item(0)), (60, item(1))]

    assert shown(log, 60) == ("2 of 5 done · about 2 min left", 0.4)
    assert shown([*log, (90, item(2)), (120, item(3))], 130) == ("4 of 5 done · about 20 s left", 0.8)


def test_items_side_by_side_take_one_items_time_a_round():
    assert shown([(0, WRITE), (0, items(16, at_once=8)), (20, item(0))], 20)[0] == "1 of 16 done · about 20 s left"


def test_a_resumed_run_counts_what_it_replays_and_an_item_tried_twice_counts_once():
    log = [(0, WRITE), (0, items(4)), (10, item(0)), (500, WRITE), (500, items(4, replayed=1)), (510, item(1))]

    assert shown([*log, (510, item(1))], 510) == ("2 of 4 done · about 20 s left", 0.5)


def test_a_single_call_goes_by_the_last_run_and_promises_nothing_once_it_is_late():
    assert shown([(0, WRITE)], 10) == ("10 s so far", None)
    assert shown([(0, WRITE)], 10, {"write": 40}) == ("about 30 s left", 0.25)
    assert shown([(0, WRITE)], 75, {"write": 40}) == ("1 min 15 s so far", None)


def test_a_download_has_its_own_time_left_and_does_not_count_as_the_models():
    log = [(0, WRITE), (0, items(2)), (1, report("Downloading", 0.25)), (61, report("Downloading", 0.5))]
    later = [*log, (200, report("")), (210, item(0)), (210, FIND), (210, TaskFinished(task="find"))]

    assert shown(log, 61) == ("Downloading · 50% · about 2 min left", 0.5)
    assert shown(later, 210) == ("1 of 2 done · about 10 s left", 0.5)


def test_a_real_run_logs_its_titles_and_items_and_is_the_measure_for_the_next(write, model):
    write("crews/mine.yaml", CREW)
    store = RunStore(open_database(load_settings()))

    run = store.read(crewroom.run("mine", topic="owls").id)

    titles = [event.title for event in run.events if isinstance(event, TaskStarted)]
    assert titles == ["First look", "Reading about owls"]
    assert [event.count for event in run.events if isinstance(event, ItemsStarted)] == [2]
    assert usual_seconds(store, "mine", run.model).keys() == {"first_look", "read"}
    assert usual_seconds(store, "mine", "openai/another") == {}
