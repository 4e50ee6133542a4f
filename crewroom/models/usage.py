"""What model calls used and cost, and a run's cap on that."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import BaseModel

from crewroom.errors import CapReached, InputError
from crewroom.models.choice import Model
from crewroom.settings import Settings


class Usage(BaseModel):
    """Calls, tokens and cost. None means unknown, which is not zero. Cost is in US dollars."""

    calls: int = 0
    prompt_tokens: int | None = 0
    completion_tokens: int | None = 0
    cost: float | None = 0

    def __add__(self, other: "Usage") -> "Usage":
        totals = {}
        for name, own in self:
            theirs = getattr(other, name)
            totals[name] = None if own is None or theirs is None else round(own + theirs, 8)
        return Usage.model_validate(totals)

    def __str__(self) -> str:
        if not self.calls:
            return "No model calls"
        calls = "1 model call" if self.calls == 1 else f"{self.calls} model calls"
        tokens = "tokens not reported"
        if self.prompt_tokens is not None and self.completion_tokens is not None:
            tokens = f"{self.prompt_tokens:,} tokens in, {self.completion_tokens:,} out"
        if self.cost is None:
            return f"{calls}, {tokens}, cost unknown"
        cost = f"${self.cost:.4f}" if self.cost else "free"
        return f"{calls}, {tokens}, {cost}"


def usage_of_call(model: Model, prompt_tokens: int, completion_tokens: int) -> Usage:
    if not prompt_tokens:
        return Usage(calls=1, prompt_tokens=None, completion_tokens=None, cost=0 if model.is_local else None)
    cost = 0 if model.is_local else _list_price(model, prompt_tokens, completion_tokens)
    return Usage(calls=1, prompt_tokens=prompt_tokens, completion_tokens=completion_tokens, cost=cost)


def _list_price(model: Model, prompt_tokens: int, completion_tokens: int) -> float | None:
    import genai_prices  # noqa: PLC0415  Slow to import, and most commands never get here.

    used = genai_prices.Usage(input_tokens=prompt_tokens, output_tokens=completion_tokens)
    provider = "google" if model.provider == "gemini" else model.provider
    try:
        return float(genai_prices.calc_price(used, model.name, provider_id=provider).total_price)
    except LookupError:
        return None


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
