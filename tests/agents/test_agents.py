"""crewroom.Agent and crewroom.Action."""

import asyncio
import json
from datetime import date
from typing import Literal

import pytest
from pydantic import BaseModel, Field
from scripted import ToolUse, in_markdown, silent

import crewroom


class Question(BaseModel):
    city: str = Field(description="Where to go.")
    days: int = Field(2, ge=1)


class Stop(BaseModel):
    day: date
    kind: Literal["walk", "rest"]
    note: str | None = Field(None, max_length=20)


class Plan(BaseModel):
    stops: list[Stop] = Field(min_length=1)


class Shout(crewroom.Action):
    async def execute(self, agent, inputs):
        return {"city": inputs.city.upper()}


PLAN = {"stops": [{"day": "2026-05-01", "kind": "walk"}]}
SHOUT = Shout(name="shout", inputs=Question, outputs=Question)


def weather(city: str) -> str:
    """The forecast."""
    return f"Rain in {city}"


@pytest.fixture
def agent(model):
    plan = crewroom.Action(
        name="plan", description="Plan a trip.", prompt="Plan {city}.", inputs=Question, outputs=Plan
    )
    return crewroom.Agent(name="Pia", role="a guide", goal="Plan", backstory="You travel.", actions=[plan, SHOUT])


def test_an_action_is_a_typed_function_also_inside_a_running_loop(agent, model):
    model.says(PLAN)

    async def inside():
        return [agent("plan", city="{days}"), await agent.acall("plan", city="Rome"), agent("shout", city="Rome")]

    first, second, third = asyncio.run(inside())

    assert first == second == Plan(**PLAN) and third.city == "ROME"
    assert "Plan {days}.\n\ndays: 2" in model.requests[0].prompt and "Pia, a guide" in model.requests[0].prompt


def test_a_reply_that_does_not_fit_is_retried_once(agent, model):
    model.says({"stops": []}, PLAN, "No.")
    assert agent("plan", city="Rome").stops
    assert "stops: List should have at least 1 item" in model.requests[1].prompt

    with pytest.raises(crewroom.OutputError):
        agent("plan", city="Rome")
    assert len(model.requests) == 4


def test_outputs_in_a_code_fence_need_no_retry(agent, model):
    model.script = in_markdown(lambda _request: PLAN)

    assert agent("plan", city="Rome") == Plan(**PLAN)
    assert len(model.requests) == 1


def test_a_silent_model_raises_and_leaves_the_conversation_as_it_was(agent, model):
    model.script = silent

    with pytest.raises(crewroom.RunError):
        agent.chat("Hello?")
    with pytest.raises(crewroom.RunError):
        agent("plan", city="Rome")
    assert agent.messages() == []


def test_an_override_can_build_on_the_default_execute_with_the_profiles_knowledge(model, write):
    class FirstStop(crewroom.Action):
        def execute(self, agent, inputs):
            return {"stops": super().execute(agent, inputs).stops[:1]}

    write("rome.txt", "In Rome, the museums close on Mondays.")
    write("config/agents/guide.yaml", "{persona: You travel., knowledge: rome.txt}")
    action = FirstStop(name="plan", prompt="Plan {city}.", inputs=Question, outputs=Plan)
    model.says({"stops": PLAN["stops"] * 2})

    assert crewroom.Agent.from_profile("guide", actions=[action])("plan", city="Rome") == Plan(**PLAN)
    assert "close on Mondays" in model.requests[0].prompt


def test_only_the_documented_names_are_public(agent):
    def public(value):
        return " ".join(name for name in dir(value) if not name.startswith("_"))

    assert public(SHOUT) == "description execute inputs name outputs prompt system_prompt tools"
    assert public(agent) == (
        "acall achat actions backstory chat clear derive_inputs from_profile get_prompt get_prompts goal load messages "
        "model name profile render role save set_prompt set_prompts system_prompt tools"
    )


@pytest.mark.parametrize(
    ("action", "inputs", "cause"),
    [("pan", {}, "mean 'plan'"), ("plan", {"days": 0, "city": "x"}, "Bad days"), ("plan", {}, "no conversation")],
)
def test_bad_calls_cost_nothing(agent, model, action, inputs, cause):
    with pytest.raises(crewroom.InputError, match=cause):
        agent(action, **inputs)
    assert not model.requests


def test_chat_uses_tools_and_gives_an_action_its_inputs(agent, model):
    agent.tools = [weather]
    model.says(ToolUse("weather", {"city": "Oslo"}), "It rains.", {"city": "Oslo", "days": None}, PLAN)

    assert agent.chat("I am off to Oslo.") == "It rains."
    assert agent.messages(1) == [{"role": "assistant", "content": "It rains."}]
    agent("plan")

    assert "Rain in Oslo" in model.requests[1].prompt and "I am off to Oslo." in model.requests[2].prompt
    assert "Plan Oslo." in model.requests[3].prompt and len(agent.messages()) == 4
    agent.clear()
    assert agent.messages() == []


def test_prompts_are_read_set_and_rendered(agent, model):
    agent.set_prompts({"plan": {"prompt": "{days} days in {city}", "system_prompt": "Be brief."}})
    model.says(PLAN)
    agent("plan", city="Rome")

    assert agent.render("plan", city="Rome") == "2 days in Rome"
    assert model.requests[0].prompt.startswith("Be brief.\n2 days in Rome")
    assert "Pia" in agent.get_prompts()["shout"]["system_prompt"]
    assert "Input city (str): Where to go." in agent.profile() and "shout" not in agent.profile(["plan"])
    with pytest.raises(crewroom.InputError, match="mean 'city'"):
        agent.set_prompt("plan", "{cty}")


def test_a_saved_agent_comes_back_whole_and_without_its_key(agent, model, monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    agent.tools = [weather, "read_page"]
    agent.backstory = "Your key is sk-test-0123456789."
    agent.save("a.json")
    loaded = crewroom.Agent.load("a.json", model="openai/other", tools=[weather])
    model.says(PLAN)

    assert loaded("plan", city="Rome").stops[0].day == date(2026, 5, 1)
    assert model.requests[0].json["model"] == "other" and len(model.requests[0].json["tools"]) == 2
    assert loaded.actions["plan"].outputs.model_json_schema() == Plan.model_json_schema()
    assert "sk-test" not in (tmp_path / "a.json").read_text()
    with pytest.raises(crewroom.InputError, match="its own `execute`"):
        loaded("shout", city="Rome")
    assert crewroom.Agent.load("a.json", actions=[SHOUT])("shout", city="Rome").city == "ROME"


@pytest.mark.parametrize("part", [{"type": "CODE"}, {"$ref": "CODE"}, {"anyOf": ["CODE"]}, {"enum": ["CODE"]}, "CODE"])
def test_loading_never_runs_code(agent, tmp_path, part):
    agent.save("a.json")
    saved = json.loads((tmp_path / "a.json").read_text())
    saved["actions"][0]["inputs"]["properties"]["city"] = part
    (tmp_path / "a.json").write_text(json.dumps(saved).replace("CODE", "open('ran', 'w')"))

    try:
        assert "city" in crewroom.Agent.load("a.json").profile()
    except crewroom.InputError as error:
        assert "not a saved agent" in str(error)
    assert not (tmp_path / "ran").exists()


def test_a_crews_events_can_be_iterated():
    *events, last = crewroom.stream("newsletter", topic="space", source="sample", stories=1)

    assert events[0]["type"] == "task_started" and last["run"].status == "done"
    assert sum(event["type"] == "message" for event in events) == len(last["run"].messages)
