"""The ways in which a model call fails, by what is to be done: try again, change the request, or stop."""

from crewroom.errors import RunError


class ModelError(RunError):
    """One call gave no usable answer."""


class ModelRefused(RunError):
    """No call can succeed until the user mends a key, an account or a setting, or the provider is back."""


class ModelUnavailable(RunError):
    """There is no model to ask."""


class NoNativeTools(Exception):
    """The model cannot call tools by itself."""


class TryLater(ModelError):
    """The call may succeed after a pause. `seconds` is the one that the server asked for."""

    def __init__(self, message: str, seconds: float | None = None) -> None:
        super().__init__(message)
        self.seconds = seconds


class RateLimited(TryLater):
    """The provider takes no more calls for now."""


class ServerDown(TryLater):
    """The server is overloaded or out of reach, whatever it is asked."""


class TimedOut(TryLater):
    """The answer did not come in time."""


class BrokenOff(TryLater):
    """A stream ended before the server said that the answer was complete."""


class ParameterRejected(ModelError):
    """The call may succeed without an optional parameter. `is_sure` if the server says that it is never taken."""

    def __init__(self, message: str, parameter: str, is_sure: bool = False) -> None:
        super().__init__(message)
        self.parameter = parameter
        self.is_sure = is_sure


class TooManyTokens(ModelRefused):
    """The credit does not cover the longest answer that the model could give, but only so many tokens."""

    def __init__(self, message: str, affordable: int) -> None:
        super().__init__(message)
        self.affordable = affordable
