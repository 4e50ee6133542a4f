"""A run's log as the chat reads it."""

from crewroom.engine.events import Answered, Message, TaskStarted, TextStreamed, ToolCalled
from crewroom.ui.chat.turns import Turn, group_into_turns

FIND = TaskStarted(task="find", agent="Sam", avatar="🔎")
WRITE = TaskStarted(task="write", agent="Pat", avatar="✍️")


def said_in(task, body):
    return Message(task=task.task, agent=task.agent, avatar=task.avatar, body=body)


def test_a_turn_opens_with_the_first_thing_to_show_and_an_answer_ends_it():
    search = ToolCalled(task="find", tool="search", arguments="", result="")
    found, draft, second_draft = said_in(FIND, "Found"), said_in(WRITE, "Draft"), said_in(WRITE, "Second draft")
    answer = Answered(task="write", change="Shorter")

    turns = group_into_turns([WRITE, FIND, search, found, draft, answer, WRITE, second_draft])

    assert turns == [
        Turn("Sam", "🔎", [search, found]),
        Turn("Pat", "✍️", [draft]),
        answer,
        Turn("Pat", "✍️", [second_draft]),
    ]


def test_streamed_text_is_kept_by_item_until_its_message_or_a_new_attempt():
    events = [
        WRITE,
        *(TextStreamed(task="write", item=item, text=text) for item, text in [(0, "A"), (1, "X"), (0, "B")]),
    ]
    first_item = said_in(WRITE, "AB").model_copy(update={"item": 0})

    assert group_into_turns(events)[0].unfinished_text == {0: "AB", 1: "X"}
    assert group_into_turns([*events, first_item])[0].unfinished_text == {1: "X"}
    assert group_into_turns([*events, WRITE])[0].unfinished_text == {}


def test_the_text_of_a_failed_call_is_taken_back():
    events = [
        TaskStarted(task="write", agent="Poet", avatar="🤖"),
        TextStreamed(task="write", text="Half a "),
        TextStreamed(task="write", text="", starts_over=True),
        TextStreamed(task="write", text="A whole "),
    ]

    [turn] = group_into_turns(events)

    assert turn.unfinished_text == {None: "A whole "}
