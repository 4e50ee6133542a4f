"""Gets an answer that can be used: planned if the agent reasons, in shape, and past its check and guardrails."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from crewroom.engine.agent_loop import Prompt, answer
from crewroom.engine.context import Context
from crewroom.errors import Refused
from crewroom.models.answers import misfits, parse_answer
from crewroom.toolkit.results import as_text


class _Verdict(BaseModel):
    feedback: str
    valid: bool


def write(ctx: Context, prompt: Prompt, check: Callable[[Any], list[str]], rules: list[str], retries: int) -> Any:
    """On objections the model tries again, with all that it had the first time."""
    if ctx._agent.reasoning:
        prompt = replace(prompt, description=f"{prompt.description}\n\nFollow your plan:\n{_plan(ctx, prompt)}")
    asked, talk = prompt, ctx._run.conversation if prompt.opening else None
    for _ in range(1 + retries):
        reply = answer(ctx, asked)
        parsed = parse_answer(reply, prompt.shape) if prompt.shape else None
        if prompt.shape and not parsed:
            objections = ["It was not a JSON object with the keys asked for.", *misfits(reply, prompt.shape)]
        else:
            result = parsed.model_dump(mode="json") if parsed else reply
            if talk:
                talk.parsed = parsed
            if not (objections := check(result) or _broken_rules(ctx, prompt, reply, rules)):
                return result
        # The refused answer is not repeated: small models copy it.
        faults = f"An earlier answer was refused. Avoid its faults:\n{as_text(objections)}"
        asked = replace(prompt, description=f"{prompt.description}\n\n{faults}")
    if talk:
        talk.was_refused = True
    raise Refused(objections, 1 + retries)


def _plan(ctx: Context, prompt: Prompt) -> str:
    tools = f" You will have these tools: {', '.join(tool.name for tool in prompt.tools)}." if prompt.tools else ""
    task = f"{prompt.description}\n\nThe result is to be: {prompt.expected_output}"
    plan = answer(
        ctx,
        Prompt(
            f"Plan the task below, but do not do it yet.{tools}\n\n{task}", "Up to five short steps.", prompt.context
        ),
    )
    ctx._post(kind="notice", heading="Plan", body=plan)
    return plan


def _broken_rules(ctx: Context, prompt: Prompt, reply: str, rules: list[str]) -> list[str]:
    if not rules:
        return []
    question = (
        f"<task>\n{prompt.description}\n\n{prompt.context}\n</task>\n\n<answer>\n{reply}\n</answer>\n\n"
        f"Does the answer meet each of these rules?\n{as_text(rules)}\n\n"
        'Reply with one JSON object: "feedback" (one sentence on which rule it breaks and how, if any) '
        'and "valid" (true or false).'
    )
    system = "You judge an answer by the rules that you are given, and by nothing else."
    verdict = ctx._speaker().complete(
        [{"role": "system", "content": system}, {"role": "user", "content": question}], _Verdict
    )
    if not verdict.valid:
        ctx._post(kind="notice", body=f"The guardrail refused an answer: {verdict.feedback}")
    return [] if verdict.valid else [verdict.feedback, *(f"The rule is: {rule}" for rule in rules)]
