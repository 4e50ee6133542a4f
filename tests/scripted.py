"""A scripted model on loopback, and the habits of real ones: paraphrase, Markdown, rounding, silence, breaking off.

A script maps a Request to an answer. To make the model stall, use `model.script = model.server.stall`.
"""

import json
import re
from dataclasses import dataclass

from fakes import Reply

_OTHER_WORDS = {
    "opened": "launched",
    "route": "service",
    "crossing": "trip",
    "takes": "lasts",
    "paid for": "funded",
    "boat": "vessel",
    "carries": "holds",
    "runs on": "is powered by",
}


class Model:
    """An OpenAI-compatible server. Its `script` may give text, JSON data, ToolUses or a Reply."""

    def __init__(self, server):
        self.server = server
        self.script = faithful
        self.prompt_tokens = lambda request: len(request.prompt) // 4
        server.serve("/v1/chat/completions", self._complete)

    @property
    def requests(self):
        return self.server.asked("/v1/chat/completions")

    def asked(self, part):
        """The prompts that hold this. Those of calls side by side come in any order."""
        return [request.prompt for request in self.requests if part in request.prompt]

    def asked_to(self, role):
        """The prompts of one of the newsletter's calls."""
        return [request.prompt for request in self.requests if role_of(request) == role]

    def says(self, *answers):
        """Each in turn, then the last again and again."""
        left = list(answers)
        self.script = lambda _: left.pop(0) if len(left) > 1 else left[0]

    def _complete(self, request):
        answer = self.script(request)
        if isinstance(answer, Reply):
            return answer
        message = _message(answer)
        finish = "length" if isinstance(answer, CutOff) else "stop"
        tokens = self.prompt_tokens(request)
        usage = tokens and {"prompt_tokens": tokens, "completion_tokens": 10, "total_tokens": tokens + 10}
        head = {"id": "1", "created": 0, "model": request.json["model"]}

        if not request.json.get("stream"):
            body = head | {"choices": [{"index": 0, "message": message, "finish_reason": finish}], "usage": usage}
            if isinstance(answer, BrokenOff):
                text = json.dumps(body)
                return Reply(text[: len(text) // 2], kind="application/json", headers={"Content-Length": len(text)})
            return body

        chunks = [
            {"choices": [{"index": 0, "delta": message, "finish_reason": None}]},
            {"choices": [{"index": 0, "delta": {}, "finish_reason": finish}]},
            {"choices": [], "usage": usage},
        ]
        lines = [*(json.dumps(head | chunk) for chunk in chunks), "[DONE]"]
        if isinstance(answer, BrokenOff):
            lines = lines[:1]
        return Reply("".join(f"data: {line}\n\n" for line in lines), kind="text/event-stream")


@dataclass
class ToolUse:
    name: str
    arguments: dict


class CutOff(str):
    """An answer that reaches the model's length limit."""


class BrokenOff(str):
    """An answer whose connection closes before the server has said that it is complete."""


def refusal(status, headers=None, **error):
    return Reply({"error": {"message": "No.", **error}}, status, headers=headers or {})


def role_of(request):
    """Which of the newsletter's calls this is, by the keys of the answer that it asks for."""
    keys = request.json.get("response_format", {}).get("json_schema", {}).get("schema", {}).get("properties", {})
    roles = {"leave_out": "plan", "stories": "choose", "headline": "write", "intro": "open", "verdicts": "verify"}
    return next((roles[key] for key in roles if key in keys), None)


def candidates_in(request):
    """The number of each candidate in an editor's prompt, by its title."""
    return {title: int(number) for number, title in re.findall(r"(?m)^\[(\d+)\] (.+)", request.prompt)}


def verdicts_on(request, is_supported=lambda sentence: True):
    lines = re.findall(r"(?m)^Sentence (\d+): (.+)", request.prompt)
    return {"verdicts": [{"sentence": int(number), "supported": is_supported(text)} for number, text in lines]}


def faithful(request):
    """Chooses the articles in their order, tells each by its first two sentences, and supports every sentence."""
    match role_of(request):
        case "plan":
            return {"topic": "", "leave_out": [], "queries": []}
        case "choose":
            numbers = re.findall(r"(?m)^\[(\d+)\] ", request.prompt)
            return {"stories": [{"articles": [int(number)], "angle": "It is new."} for number in numbers]}
        case "write":
            passages = re.findall(r"(?m)^(\[\d+\]) (.*)", request.prompt)
            cited = [f"{text} {mark}" for mark, passage in passages for text in re.split(r"(?<=\.) ", passage)]
            return {"headline": re.search(r"(?m)^From .*?: (.*)", request.prompt)[1], "summary": " ".join(cited[:2])}
        case "verify":
            return verdicts_on(request)
    if "response_format" in request.json:
        return {"title": "Along the coast", "intro": "The harbour has a new ferry."}
    return "An answer."


def newsroom(**scripts):
    """As `faithful`, but for the roles named. Each gets a script, or its one answer."""

    def answer(request):
        script = scripts.get(role_of(request), faithful)
        return script(request) if callable(script) else script

    return answer


def with_a_checker(script):
    """The script for every call but the checker's, which supports all."""
    return lambda request: verdicts_on(request) if role_of(request) == "verify" else script(request)


def is_writing_on(request, words):
    return role_of(request) == "write" and words in request.prompt


def silent(_request):
    return ""


def paraphrasing(script=faithful):
    """Says the same in other words and another order."""

    def reword(text):
        text = re.sub(r"The (\w+) of ([A-Z]\w+)", r"\2's \1", text)
        text = re.sub(r"([^.\s][^.]*) on (\w+day)\.", r"On \2, \1.", text)
        return re.sub(rf"\b({'|'.join(_OTHER_WORDS)})\b", lambda word: _OTHER_WORDS[word[0]], text)

    return lambda request: _in_each_text(script(request), reword)


def rounding(script=faithful):
    """Gives each number of two or more digits roughly, and misleadingly: 21 becomes "nearly 20"."""

    def roughly(number):
        return f"nearly {round(int(number[0]), 1 - len(number[0]))}"

    return lambda request: _in_each_text(script(request), lambda text: re.sub(r"\b\d{2,}\b", roughly, text))


def in_markdown(script=faithful):
    """Puts numbers in bold, and JSON in a code fence between remarks."""

    def answer(request):
        said = _in_each_text(script(request), lambda text: re.sub(r"\d+ \w+", r"**\g<0>**", text))
        if isinstance(said, dict):
            return f"Sure! Here it is:\n\n```json\n{json.dumps(said, indent=2)}\n```\n\nAnything else?"
        return said

    return answer


def breaking_off(script=faithful):
    """Loses the connection halfway through each answer."""

    def answer(request):
        text = _message(script(request))["content"]
        return BrokenOff(text[: len(text) // 2])

    return answer


def _in_each_text(answer, change):
    if isinstance(answer, dict):
        return {key: _in_each_text(value, change) for key, value in answer.items()}
    return change(answer) if isinstance(answer, str) else answer


def _message(answer):
    if isinstance(answer, ToolUse):
        answer = (answer,)
    if isinstance(answer, tuple):
        functions = [{"name": use.name, "arguments": json.dumps(use.arguments)} for use in answer]
        calls = [
            {"index": index, "id": f"c{index}", "type": "function", "function": function}
            for index, function in enumerate(functions)
        ]
        return {"role": "assistant", "content": None, "tool_calls": calls}
    return {"role": "assistant", "content": answer if isinstance(answer, str) else json.dumps(answer)}
