"""A run's cap on tokens and cost."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from crewroom.errors import CapReached, InputError
from crewroom.models.choice import Model
from crewroom.models.usage import Usage, usage_of_call
from crewroom.settings import Settings


def check_cap_can_hold(model: Model, settings: Settings) -> None:
    if settings.max_cost and model.provider != "none" and usage_of_call(model, 1, 1).cost is None:
        raise InputError(f"CREWROOM_MAX_COST is set, but the price of {model} is unknown. Use CREWROOM_MAX_TOKENS.")


class Budget:
    """Calls run side by side, so each is charged an estimate before it starts."""

    def __init__(self, settings: Settings, used: Usage) -> None:
        self._settings = settings
        self._tokens, self._cost = _tokens(used), used.cost or 0
        self._lock = threading.Lock()

    @contextmanager
    def call(self, model: Model, prompt_tokens: int) -> Iterator[Callable[[Usage], None]]:
        """Yields a function that takes what the call really used. If that is not reported, the estimate stands."""
        most_tokens, most_cost = self._settings.max_tokens, self._settings.max_cost
        cost = (most_cost and usage_of_call(model, prompt_tokens, 0).cost) or 0
        with self._lock:
            if most_tokens and self._tokens + prompt_tokens > most_tokens:
                raise CapReached(f"Stopped at the cap of {most_tokens:,} tokens. Raise CREWROOM_MAX_TOKENS to go on.")
            if most_cost and self._cost + cost > most_cost:
                raise CapReached(f"Stopped at the cap of ${most_cost:g}. Raise CREWROOM_MAX_COST to go on.")
            self._tokens, self._cost = self._tokens + prompt_tokens, self._cost + cost
        charged = [(0, 0.0)]  # A call that fails is not paid for.
        try:
            yield lambda used: charged.append((_tokens(used) or prompt_tokens, used.cost or cost))
        finally:
            with self._lock:
                self._tokens += charged[-1][0] - prompt_tokens
                self._cost += charged[-1][1] - cost


def _tokens(used: Usage) -> int:
    return (used.prompt_tokens or 0) + (used.completion_tokens or 0)
