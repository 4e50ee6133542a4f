"""What a tool may do in the run that calls it. The engine implements this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, overload

from pydantic import BaseModel

from crewroom.settings import Settings

Answer = TypeVar("Answer", bound=BaseModel)
Prompt = str | list[dict[str, Any]]


class Context(ABC):
    """A tool gets one by taking `ctx: crewroom.Context`. Models and crew files never see that argument."""

    run_id: str | None
    """The run's id. None for a tool that is tried alone."""
    owner: str | None
    """The id of the run's account, if it has one."""
    settings: Settings
    """As they were when this attempt at the run began."""
    model_is_local: bool
    """Whether the model runs on this machine, where a long prompt is slow."""
    model_can_judge: bool
    """Whether the model is any but `embedded` and `none`, which are not fit to choose or to check."""

    fallback_reason: str
    """In a fallback, why the model's answer is missing or was refused."""
    earlier_result: Any
    """In a rerun of what failed, this task's result in the earlier run. Otherwise None."""

    @property
    @abstractmethod
    def is_stopped(self) -> bool:
        """Whether the run was cancelled or taken over. A tool that works for long should look now and then."""

    @abstractmethod
    def say(
        self,
        text: str,
        *,
        heading: str = "",
        links: Iterable[tuple[str, str]] = (),
        note: str = "",
        data: Any = None,
        markdown: bool = False,
    ) -> None:
        """Post as the task's agent, in place of the step's result. A link is (title, url).

        All of it is plain text, but with `markdown` the text is rendered.
        """

    @abstractmethod
    def skip(self, what: str, reason: str, *, is_needed: bool = False) -> None:
        """Tell the user about something that was left out. If it `is_needed`, the run is partial."""

    @abstractmethod
    def preview(self, data: Any) -> None:
        """Give the chat something to show in place of the result while the embedded model gets ready and writes."""

    @abstractmethod
    def attach(self, name: str, content: str | bytes, *, hidden: bool = False) -> None:
        """Keep a file with the run, as a download unless hidden. It replaces an earlier one of the same name."""

    @abstractmethod
    def read_upload(self, entry: str) -> bytes:
        """The content of a file that the run was given. `entry` is how an input names it: upload:NAME."""

    @overload
    def ask(self, prompt: Prompt, output: None = None) -> str: ...
    @overload
    def ask(self, prompt: Prompt, output: type[Answer]) -> Answer: ...
    @abstractmethod
    def ask(self, prompt: Prompt, output: type[BaseModel] | None = None) -> Any:
        """Ask the agent's model, with a text or a list of messages. The answer is text, or an instance of `output`."""

    @abstractmethod
    def once(self, what: str, act: Callable[[], Any]) -> Any:
        """Do what must not be done twice, such as "The payment to Ann". For the same `what`, it gives the first result.

        If `act` raises a RunError, it counts as not done. After any other end, its outcome is reported as unknown.
        """

    @abstractmethod
    def run_crew(self, crew: str, /, **inputs: Any) -> Any:
        """Run another crew as part of this run, and return its result."""
