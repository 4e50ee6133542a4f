"""A user's program that uses every exported name. It runs in this release's workspace, with `script` as the model."""

import asyncio
from pathlib import Path

from pydantic import BaseModel

from crewroom import (
    Action,
    Agent,
    Context,
    CrewroomError,
    InputError,
    OutputError,
    Run,
    RunError,
    arun,
    run,
    stream,
    tool,
)
from crewroom.news import Article, Check, Hit, check_claim, extract_article, group_stories, read_feed


class Trip(BaseModel):
    city: str


class Advice(BaseModel):
    pack: list[str]


class Unanswerable(BaseModel):
    nonsense: int


@tool
def weather(city: str, ctx: Context) -> str:
    """Tomorrow's weather in a city."""
    ctx.say(f"Looking at {city}.")
    return "rain"


def raised(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except CrewroomError as error:
        return error
    raise AssertionError("nothing was raised")


def crews():
    done = run("motto", place="Holm")
    assert isinstance(done, Run)
    assert (done.crew, done.status, done.error, done.result, done.files) == ("motto", "done", None, "An answer.", [])
    assert [(said.agent, said.task, said.text) for said in done.messages] == [("Poet", "motto", "An answer.")]
    assert (done.usage.calls, done.usage.completion_tokens, done.usage.cost) == (1, 10, None)
    assert done.usage.prompt_tokens > 0

    assert asyncio.run(arun("motto", model="none", place="Holm")).status == "failed"
    assert isinstance(raised(run, "motto"), InputError)

    *events, last = stream("forecast")
    assert last["run"].result == {"run": last["run"].id, "is_context": True}
    assert last["run"].files == ["forecast.txt"]
    kinds = [event.get("kind", event["type"]) for event in events]
    assert kinds == ["task_started", "data", "notice", "previewed", "file", "task_finished"]


def agents():
    pack = Action(
        name="pack",
        description="What to take.",
        prompt="What do I pack for {city}?",
        inputs=Trip,
        outputs=Advice,
        tools=[weather],
        system_prompt="Be brief.",
    )
    odd = Action(name="odd", prompt="Guess for {city}.", inputs=Trip, outputs=Unanswerable)
    guide = Agent(
        name="Pia",
        role="a guide",
        goal="Travel light.",
        backstory="You walk a lot.",
        model=None,
        tools=["opening_of"],
        actions=[pack, odd],
        system_prompt="",
    )
    assert guide("pack", city="Bergen") == Advice(pack=["boots"])
    assert asyncio.run(guide.acall("pack", city="Oslo")).pack == ["boots"]
    assert guide.chat("I am going to Oslo.") == asyncio.run(guide.achat("Soon.")) == "An answer."
    assert guide.messages(last=1) == [{"role": "assistant", "content": "An answer."}]
    assert guide.derive_inputs("pack") == Trip(city="Oslo")
    guide.clear()
    assert guide.messages() == []

    error = raised(guide, "odd", city="Oslo")
    assert isinstance(error, OutputError)
    assert isinstance(error, RunError)

    guide.set_prompt("pack", "Pack for {city}.", system_prompt="Be kind.")
    assert guide.get_prompt("pack") == {"prompt": "Pack for {city}.", "system_prompt": "Be kind."}
    guide.set_prompts(guide.get_prompts())
    assert "What to take." in guide.profile(actions=["pack"])
    guide.save("guide.json")
    for path in ("guide.json", Path(__file__).with_name("saved_agent.json")):
        assert Agent.load(path, model=None, tools=[weather], actions=[]).render("pack", city="Rome") == "Pack for Rome."
    assert Agent.from_profile("skipper", model=None, actions=[]).name == "Skipper"


def news():
    text = "The harbour of Ashby opened a new ferry route on Monday, and the crossing takes 21 minutes. " * 4
    html = f"<html><head><title>New ferry</title></head><body><article><p>{text}</p></article></body></html>"
    article = extract_article(html=html.encode(), url="https://example.org/ferry")
    assert (article.title, article.url, article.published) == ("New ferry", "https://example.org/ferry", None)
    assert article.text == text.strip()

    feed = "<rss version='2.0'><channel><item><title>Ferry</title><link>/ferry</link></item></channel></rss>"
    assert read_feed(data=feed.encode(), url="https://example.org/feed") == [
        Hit(title="Ferry", url="https://example.org/ferry", published=None, snippet="")
    ]

    check = check_claim(claim="The crossing takes 35 minutes.", source=text)
    assert isinstance(check, Check)
    assert not check.supported
    assert "35" in str(check.lacking)
    assert "21 minutes" in check.evidence
    assert 0 <= check.score < check_claim("The crossing takes 21 minutes.", text).score <= 1

    other = Article(title="Owls", text="Barn owls hunt mice at night.", url="https://example.org/owls", outlet="Owls")
    assert group_stories(articles=[article, other]) == [[article], [other]]


crews()
agents()
news()
