"""A run's log in a terminal."""

from crewroom.cli.progress import Display, ReplyDisplay
from crewroom.engine.events import Message, ModelProgress, TaskStarted, TextStreamed, ToolCalled


def test_an_agent_is_named_once_and_escape_sequences_are_dropped(capsys):
    Display().show(
        [
            TaskStarted(task="find", agent="Sam", avatar="sam.png"),
            ToolCalled(task="find", tool="search", arguments="owls", result="No luck", failed=True),
            Message(task="find", agent="Sam", avatar="sam.png", body="Found\x1b[2J none."),
        ]
    )

    assert capsys.readouterr().err == "\n🤖 Sam\n  search(owls): No luck\n  Found[2J none.\n"


def test_without_a_bar_a_download_gives_a_line_for_every_ten_per_cent(capsys):
    Display().show(ModelProgress(task="", text="Fetching", fraction=fraction) for fraction in (0.01, 0.09, 0.15, 0.19))

    assert capsys.readouterr().err == "  Fetching: 0%\n  Fetching: 10%\n"


def test_a_streamed_reply_is_not_printed_twice(capsys):
    ReplyDisplay().show(
        [
            TaskStarted(task="reply", agent="Sam", avatar="🔎"),
            TextStreamed(task="reply", text="At "),
            TextStreamed(task="reply", text="nine [1]."),
            Message(task="reply", agent="Sam", avatar="🔎", body="At nine [1].\n\n[1] times.txt"),
        ]
    )

    assert capsys.readouterr() == ("At nine [1].\n\n[1] times.txt\n", "")
