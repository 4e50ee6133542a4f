# yaml-language-server: $schema=../config/crew.schema.json
# Check this file with `crewroom check`, and run it with `crewroom run NAME "a topic"` or from the chat.
title: TITLE

# The first input takes the chat message. Any others become a form, and flags such as --audience.
inputs:
  topic: {prompt: "Which topic?"}
  audience: {prompt: "For whom?", default: curious beginners}

# The model is told its agent's role, goal and backstory. {topic} stands for that input.
agents:
  researcher:
    avatar: 🔎
    role: Researcher
    goal: Find what matters most about {topic}.
    backstory: You are careful, and you say so when you are not sure.
    # tools: [search_wikipedia]     # `crewroom tools` lists what there is.
    # model: openai/gpt-6-luna    # Without this, the run's model.
  writer:
    avatar: ✍️
    role: Writer
    goal: Make {topic} clear to {audience}.
    backstory: You like short words and good examples.

# Tasks run in this order. The last one's result is the run's.
tasks:
  research:
    agent: researcher
    description: List the most important facts about {topic}.
    expected_output: Five short points.
  write:
    agent: writer
    context: [research]  # These results join the prompt.
    description: Explain {topic} to {audience}, from the research.
    expected_output: One paragraph.
    # guardrail: It has no jargon.    # A model judges the answer, and has it written again if need be.
    # human_input: true               # Wait for your approval.
    # output_file: explainer.md       # Keep the answer as a download.
