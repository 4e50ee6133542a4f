"""Whatever a run holds, its record and its events can be served."""

from in_process import as_a_server, client

import crewroom

TOOL = """
import crewroom

@crewroom.tool
def half(ctx: crewroom.Context) -> dict:
    ctx.say("said \\ud83e", heading="\\udd89", data={"half": "\\ud83e"})
    ctx.skip("\\ud83e", "it is half an owl")
    return {"line \\ud83e": ["owl \\ud83e"]}
"""


def test_a_run_with_lone_surrogates_is_served(write):
    write("tools/half.py", TOOL)
    crew = write("half.yaml", "agents: {a: {role: r, goal: g, backstory: b}}\ntasks: {one: {agent: a, run: half}}")
    run = crewroom.run(crew)

    with as_a_server():
        record = client().get(f"/api/runs/{run.id}").json()
        events = client().get(f"/api/runs/{run.id}/events")

    assert record["result"] == {"line \ufffd": ["owl \ufffd"]}
    assert record["messages"][0]["text"] == "\ufffd\nsaid \ufffd"
    assert "half an owl" in events.text
