"""Gets an answer that can be used: in the shape asked for, past the task's check, its guardrails and its review."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from crewroom.engine import llm
from crewroom.engine.agent import Prompt, answer
from crewroom.engine.state import Step
from crewroom.errors import AnswerRefused
from crewroom.models.answers import parse_answer, validation_errors
from crewroom.toolkit.results import as_text

Check = Callable[[Any], list[str]]
_JUDGE = "You judge an answer by the rules that you are given, and by nothing else."
_JUDGEMENT = """\
<task>
{description}

{context}
</task>

<answer>
{reply}
</answer>

Does the answer meet each of these rules?
{rules}

Reply with one JSON object: "feedback" (one sentence on which rule it breaks and how, if any) \
and "valid" (true or false)."""


class _Verdict(BaseModel):
    feedback: str
    valid: bool


def no_objections(_answer: Any) -> list[str]:
    return []


def checked_answer(step: Step, prompt: Prompt, check: Check = no_objections, review: Check = no_objections) -> Any:
    """Ask until there is no objection. Each new try has the whole prompt, and what was wrong with the last.

    The review sees only answers that are otherwise sound, and counts its own rounds.
    """
    if step.agent.reasoning:
        prompt = replace(prompt, description=f"{prompt.description}\n\nFollow your plan:\n{_plan(step, prompt)}")

    asked = prompt.description
    advice = ""
    refusals = 0
    while refusals <= prompt.retries:
        reply = answer(step, replace(prompt, description=asked + advice))
        result, objections = _parse(prompt, reply)
        objections = objections or check(result) or _broken_rules(step, prompt, reply)
        if objections:
            refusals += 1
            # The refused answer is not repeated: small models copy it.
            advice = f"\n\nAn earlier answer was refused. Avoid its faults:\n{as_text(objections)}"
        elif objections := review(result):
            asked = f"{prompt.description}\n\nYour last draft was:\n{reply}\n\nMend it. The reviewer objects:\n"
            asked += as_text(objections)
            advice = ""
        else:
            return prompt.cite(result) if prompt.cite else result

    if prompt.conversation:
        prompt.conversation.was_refused = True
    raise AnswerRefused(objections, 1 + prompt.retries)


def _plan(step: Step, prompt: Prompt) -> str:
    order = "Plan the task below, but do not do it yet."
    if prompt.tools:
        order += f" You will have these tools: {', '.join(tool.name for tool in prompt.tools)}."
    description = f"{order}\n\n{prompt.description}\n\nThe result is to be: {prompt.expected_output}"
    plan = answer(step, Prompt(description, "Up to five short steps.", prompt.context))
    step.run.log.emit(step.message(plan, kind="notice", heading="Plan", is_markdown=True))
    return plan


def _parse(prompt: Prompt, reply: str) -> tuple[Any, list[str]]:
    """The reply as the task's result, or else the objections to its shape."""
    if not prompt.shape:
        return reply, []
    parsed = parse_answer(reply, prompt.shape)
    if not parsed:
        return None, ["It was not a JSON object with the keys asked for.", *validation_errors(reply, prompt.shape)]
    if prompt.conversation:
        prompt.conversation.parsed = parsed
    return parsed.model_dump(mode="json"), []


def _broken_rules(step: Step, prompt: Prompt, reply: str) -> list[str]:
    """Have the model judge its reply by the guardrails, and return the objections."""
    if not prompt.rules:
        return []
    rules = as_text(prompt.rules)
    question = _JUDGEMENT.format(description=prompt.description, context=prompt.context, reply=reply, rules=rules)
    messages = [{"role": "system", "content": _JUDGE}, {"role": "user", "content": question}]
    verdict = llm.complete(step, messages, _Verdict)
    if verdict.valid:
        return []
    step.notify(f"The guardrail refused an answer: {verdict.feedback}")
    return [verdict.feedback, *(f"The rule is: {rule}" for rule in prompt.rules)]
