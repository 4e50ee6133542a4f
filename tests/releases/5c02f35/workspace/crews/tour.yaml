# Every kind of stored step, so that a changed step name shows as a call that is paid for again.
inputs:
  towns: {type: list, default: [Ashby, Brill]}
agents:
  guide:
    role: Guide
    goal: Plan a tour
    backstory: You know the coast.
    tools: [tide, "crew:motto"]
    allow_delegation: true
  pilot: {role: Pilot, goal: Steer, backstory: You know the sea.}
  clerk: {role: Clerk, goal: File, backstory: You keep notes., reasoning: true, memory: true, knowledge: notes}
tasks:
  ask_around: {agent: guide, description: Use all your tools., expected_output: A line.}
  stops:
    agent: pilot
    for_each: towns
    description: "Describe {item}."
    expected_output: A line.
    guardrail: It is polite.
  slogan: {agent: pilot, run: slogan, with: {town: Corran}}
  mottoes: {agent: pilot, run: two_mottoes}
  report: {agent: clerk, description: When does the ferry leave?, expected_output: A line., output_file: report.md}
