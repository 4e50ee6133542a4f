"""What model calls used and cost."""

from pydantic import BaseModel

from crewroom.models.choice import Model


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
