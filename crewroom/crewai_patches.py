"""Every patch to CrewAI, and every use of its private names. tests/test_crewai_patches.py has a test for each.

Import this before anything of CrewAI's: its telemetry, questions and .env loading have to be off by then.
"""

import logging
import os
from collections.abc import AsyncIterator, Callable, Coroutine
from functools import partial
from typing import Any

import click
from platformdirs import user_cache_path
from pydantic import PrivateAttr

os.environ["CREWAI_DISABLE_TELEMETRY"] = "true"
os.environ["CREWAI_TRACING_ENABLED"] = "false"
os.environ["CREWAI_DISABLE_VERSION_CHECK"] = "true"
os.environ.setdefault("CREWAI_STORAGE_DIR", str(user_cache_path("crewroom", appauthor=False) / "crewai"))

# CrewAI would copy the nearest .env into the environment, where it outranks later edits of ours.
_dotenv_was_on = "PYTHON_DOTENV_DISABLED" not in os.environ
os.environ.setdefault("PYTHON_DOTENV_DISABLED", "true")
try:
    import crewai
    from crewai.agents.agent_executor import AgentExecutor
    from crewai.events.types import agent_events
    from crewai.llms import retry
    from crewai.llms.providers.openai.completion import OpenAICompletion
    from crewai.utilities import agent_utils, file_store
finally:
    if _dotenv_was_on:
        del os.environ["PYTHON_DOTENV_DISABLED"]

_DISGUISED_BRACE = "\ufdd0"  # A noncharacter, which no text may hold.
_AGAINST_SUMMARIES = "\nyou MUST return the actual complete content as the final answer, not a summary."
_tools_need_no_reasoning: set[tuple[str | None, str]] = set()


class _NoTaskDatabase:
    def reset(self) -> None: ...

    def update(self, *_: Any) -> None: ...


class Crew(crewai.Crew):
    """A crew that stores nothing. CrewAI keeps outputs in a database that all crews share and each kickoff wipes."""

    _task_output_handler: Any = PrivateAttr(default_factory=_NoTaskDatabase)


class AgentWithoutExecutor(crewai.Agent):
    """The base of an agent that has its own `execute_task`. It saves the time that building an executor takes."""

    def create_agent_executor(self, *_: Any, **__: Any) -> None: ...


def hide_braces(text: str) -> str:
    """Prepare text for a prompt. CrewAI replaces {tools}, {role} and the like anywhere, also in an article."""
    return text.replace(_DISGUISED_BRACE, "").replace("{", _DISGUISED_BRACE)


def restore_prompt(text: str) -> str:
    """Undo `hide_braces`, and remove a line that CrewAI adds to every task, also to one that asks for a summary."""
    return text.replace(_DISGUISED_BRACE, "{").replace(_AGAINST_SUMMARIES, "")


def description_of(tool: Any) -> str:
    """A CrewAI tool's description as its author wrote it, without the name and schema that CrewAI may put first."""
    return agent_utils.strip_composite_description_prefix(tool.description)  # type: ignore[attr-defined]


def refuse_installs() -> None:
    """Answer no when a class of crewai-tools asks on the terminal whether to install a package that it lacks."""
    click.confirm = lambda *_, **__: False


def switch_off_retries() -> None:
    """In the current context, keep CrewAI from retrying a call after a rate limit. models/retries.py does that."""
    retry._active_llm_rate_limit_retry.set(True)


def use_http_client(llm: Any, http_client: Any) -> None:
    """Have an LLM of OpenAI's or Anthropic's kind send its requests with this client. CrewAI has no option for that."""
    llm._async_client = llm._get_async_client().copy(http_client=http_client)


def ask_for_json(llm: Any, schema: dict[str, Any]) -> None:
    """Have an LLM of Anthropic's or Gemini's kind send a schema, and return the answer as text.

    CrewAI sends Anthropic a beta's parameter, and moves a schema's choices into its descriptions.
    """
    if llm.provider != "gemini":
        messages = llm._get_async_client().messages
        output_config = {"format": {"type": "json_schema", "schema": schema}}
        messages.create = partial(messages.create, extra_body={"output_config": output_config})
        return

    prepare = llm._prepare_generation_config
    as_json = {"response_mime_type": "application/json", "response_json_schema": schema}
    object.__setattr__(llm, "_prepare_generation_config", lambda *given: prepare(*given).model_copy(update=as_json))


def keep_tools_as_given(llm: crewai.BaseLLM) -> None:
    """CrewAI makes the schemas of OpenAI's tools strict, which requires each argument and empties each dict."""
    if isinstance(llm, OpenAICompletion):
        object.__setattr__(llm, "_convert_tools_for_interference", list)


def remember_reasoning_effort(llm: crewai.BaseLLM) -> None:
    """Some models take tools only with no reasoning. CrewAI finds that out anew for each call, by a refusal."""
    if not isinstance(llm, OpenAICompletion):
        return
    completions = llm._get_async_client().chat.completions
    create = completions.create
    model = (llm.base_url, llm.model)

    async def remembering(**parameters: Any) -> Any:
        if parameters.get("tools") and model in _tools_need_no_reasoning:
            parameters["reasoning_effort"] = "none"
        reply = await create(**parameters)
        if parameters.get("reasoning_effort") == "none":
            _tools_need_no_reasoning.add(model)
        return reply

    completions.create = remembering


def watch_replies(llm: crewai.BaseLLM, on_message: Callable[[dict[str, Any]], None]) -> None:
    """Pass on each message of an OpenAI-compatible server, or each piece of one, with the fields that CrewAI drops.

    It also mends streams: CrewAI ignores the text and finish reason of a chunk with usage, such as DeepSeek's last.
    """
    if not isinstance(llm, OpenAICompletion):
        return
    completions = llm._get_async_client().chat.completions
    create = completions.create

    async def usage_apart(stream: Any) -> AsyncIterator[Any]:
        async with stream:
            async for chunk in stream:
                if chunk.choices and chunk.choices[0].delta:
                    on_message(chunk.choices[0].delta.to_dict(warnings=False))
                    yield chunk.model_copy(update={"usage": None})
                if chunk.usage:
                    yield chunk

    async def watched(**parameters: Any) -> Any:
        reply = await create(**parameters)
        if parameters.get("stream"):
            return usage_apart(reply)
        for choice in reply.http_response.json().get("choices") or []:
            on_message(choice.get("message") or {})
        return reply

    completions.create = watched


def _silence_logs() -> None:
    """CrewAI logs providers' errors word for word, keys and all. We report each one ourselves, redacted."""
    folder = crewai.__path__[0]
    logging.getLogger().addFilter(lambda record: not record.pathname.startswith(folder))
    logging.getLogger("crewai").addHandler(logging.NullHandler())
    logging.getLogger("crewai").propagate = False


def _build_lazy_classes() -> None:
    """Do now what CrewAI leaves for its first agent, because it is not safe from several threads."""
    AgentExecutor.flow_definition()
    agent_events.AgentExecutionStartedEvent.model_rebuild()
    agent_events.AgentExecutionCompletedEvent.model_rebuild()
    agent_events.AgentExecutionErrorEvent.model_rebuild()


def _skip_the_file_store() -> None:
    """Save several event loops a task. CrewAI starts one for each look into its file store, even if it has none."""

    def skip(coroutine: Coroutine[None, None, Any]) -> Any:
        coroutine.close()

    if file_store._file_store is None:
        file_store._run_sync = skip  # type: ignore[assignment]


_silence_logs()
_build_lazy_classes()
_skip_the_file_store()
