agents: {pilot: {role: Pilot, goal: Steer, backstory: You know the sea.}}
tasks:
  forecast: {agent: pilot, run: all_of_context}
