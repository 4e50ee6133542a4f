from pathlib import Path

import crewroom


@crewroom.tool
def tide(town: str) -> str:
    """The time of high water."""
    Path("tide was asked").touch()
    return f"High water in {town} is at noon."


@crewroom.tool
def slogan(town: str) -> str:
    """Find a slogan.

    System: You write slogans.
    User: Give one for {{town}}.
    """


@crewroom.tool(timeout=120, hidden=True)
def two_mottoes(ctx: crewroom.Context) -> list[str]:
    return [ctx.run_crew("motto", place=place) for place in ("Holm", "Iver")]


@crewroom.tool
def all_of_context(ctx: crewroom.Context) -> dict:
    ctx.say("Calm seas.", heading="Forecast", links=[("Chart", "https://example.org/chart")], note="Old.", data=[1])
    ctx.skip("the north", "no station")
    ctx.preview({"soon": True})
    ctx.attach("forecast.txt", "Calm.")
    ctx.attach("raw.bin", b"1", hidden=True)
    if ctx.is_stopped or ctx.model_is_local or ctx.fallback_reason or ctx.owner:
        raise crewroom.RunError("The context is not as documented.")
    return {"run": ctx.run_id, "is_context": isinstance(ctx, crewroom.Context)}
