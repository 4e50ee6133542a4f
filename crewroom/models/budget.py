"""A run's cap on tokens and cost."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from crewroom.errors import CapReached, InputError
from crewroom.models.choice import Model
from crewroom.models.usage import Usage, usage_of_call
from crewroom.settings import Settings


def check_cap_can_hold(model: Model, settings: Settings) -> None:
    if settings.max_cost and model.provider != "none" and usage_of_call(model, 1, 1).cost is None:
        raise InputError(f"CREWROOM_MAX_COST is set, but the price of {model} is unknown. Use CREWROOM_MAX_TOKENS.")


@dataclass
class Reservation:
    """Set `used` when the call has answered. A call that fails is not paid for."""

    used: Usage | None = None


class Budget:
    """Counts what a run has used. Calls run side by side, so each is charged an estimate before it starts."""

    def __init__(self, settings: Settings, used: Usage) -> None:
        self._max_tokens = settings.max_tokens
        self._max_cost = settings.max_cost
        self._tokens = _tokens(used)
        self._cost = used.cost or 0
        self._lock = threading.Lock()

    @contextmanager
    def reserve(self, model: Model, tokens: int) -> Iterator[Reservation]:
        """Charge for a prompt, or raise CapReached. Afterwards the real usage, if known, replaces the estimate."""
        cost = (usage_of_call(model, tokens, 0).cost or 0) if self._max_cost else 0
        with self._lock:
            if self._max_tokens and self._tokens + tokens > self._max_tokens:
                cap = f"{self._max_tokens:,} tokens"
                raise CapReached(f"Stopped at the cap of {cap}. Raise CREWROOM_MAX_TOKENS to go on.")
            if self._max_cost and self._cost + cost > self._max_cost:
                raise CapReached(f"Stopped at the cap of ${self._max_cost:g}. Raise CREWROOM_MAX_COST to go on.")
            self._tokens += tokens
            self._cost += cost

        reservation = Reservation()
        try:
            yield reservation
        finally:
            with self._lock:
                self._tokens -= tokens
                self._cost -= cost
                if reservation.used:
                    self._tokens += _tokens(reservation.used) or tokens
                    self._cost += reservation.used.cost or cost


def _tokens(used: Usage) -> int:
    return (used.prompt_tokens or 0) + (used.completion_tokens or 0)
