"""The bots, with their real libraries, against services on loopback."""

from contextlib import closing

import pytest
from chat_services import ANN, BOB, CHANNEL, STRANGER, Discord, Slack
from scripted import faithful

POEM = """
inputs: {topic: {}}
agents: {poet: {role: Poet, goal: g, backstory: b}}
tasks: {write: {agent: poet, description: "Write on {topic}.", expected_output: e, human_input: {approvers: [bob]}}}
"""
PINGS = "@everyone <!channel> <@601> " + "la " * 1000


@pytest.mark.parametrize("kind", [Slack, Discord])
def test_a_bot_carries_a_newsletter_an_approval_and_a_talk(kind, write, model, ferries, cli, processes, monkeypatch):
    write("crews/poem.yaml", POEM)
    for name in ("admin", "bob"):
        cli("users", "add", name, stdin=f"password of {name}\n")
    with closing(kind()) as chat:
        variables = {
            f"CREWROOM_{kind.__name__.upper()}_URL": chat.http.url,
            "CREWROOM_BOT_ALLOW": f"{CHANNEL}, {BOB}=bob",
        }
        for name, value in (chat.variables | variables).items():
            monkeypatch.setenv(name, value)
        processes.start("bot", kind.__name__.lower())

        chat.wait_for(chat.mention(STRANGER, "poem owls", channel="501"), "CREWROOM_BOT_ALLOW")
        chat.wait_for(chat.mention(ANN, "hello"), "- newsletter: Finds the news")
        assert cli("runs", "--json").json == []

        thread = chat.mention(ANN, "Newsletter ferries stories=2")
        chat.wait_for(thread, "is done")
        speakers = {post.text.partition(":")[0] for post in chat.posts[thread]}
        assert {"Search Agent", "Download Agent", "Newsletter Agent"} <= speakers
        assert ferries[1] in chat.wait_for(thread, "Along the coast").text

        model.says(PINGS, "Hoot.")
        thread = chat.mention(ANN, "poem owls")
        first = chat.wait_for(thread, "waits for approval")
        assert not any(post.could_ping or "@everyone" in post.text for post in chat.posts[thread])
        chat.click(STRANGER, thread, first.buttons["Approve"])
        chat.wait_for(thread, "not among those who may decide")
        seen = len(chat.posts[thread])
        chat.mention(ANN, "shorter", thread)
        second = chat.wait_for(thread, "waits for approval", seen)
        chat.click(BOB, thread, first.buttons["Approve"])
        chat.wait_for(thread, "answered meanwhile")
        chat.click(BOB, thread, second.buttons["Approve"])
        chat.wait_for(thread, "is done")
        record = cli("show", cli("runs", "--json").json[0]["id"], "--json").json
        assert (record["result"], record["decisions"][-1]["by"]) == ("Hoot.", "bob")

        model.script = lambda request: (
            "Yes, Rex." if "name?" in request.prompt and "Rex" in request.prompt else faithful(request)
        )
        thread = chat.mention(ANN, "assistant My dog is Rex.")
        chat.wait_for(thread, "An answer.")
        chat.mention(ANN, "Do you know its name?", thread)
        chat.wait_for(thread, "Yes, Rex.")


def test_a_bot_does_not_start_without_its_token_and_a_list_of_whom_to_work_for(cli, monkeypatch):
    monkeypatch.delenv("DISCORD_BOT_TOKEN", raising=False)
    assert "needs DISCORD_BOT_TOKEN" in cli("bot", "discord").err

    monkeypatch.setenv("DISCORD_BOT_TOKEN", "token")
    assert "CREWROOM_BOT_ALLOW" in cli("bot", "discord").err
    monkeypatch.setenv("CREWROOM_BOT_ALLOW", CHANNEL)
    assert "Discord cannot be reached" in cli("bot", "discord").err
