# The crew for a chat message about an edition. Its tools are in tools/desk.py.
title: Desk

inputs:
  message: {max: 2000}
  version: {type: integer}
  in_chat: {type: boolean, default: false}
  accepted: {default: ""}  # The reading that was proposed for this message, as JSON.
  audience: {default: ""}
  tone: {default: ""}

agents:
  editor: &editor
    name: Newsletter Agent
    avatar: 📰
    role: a newsletter editor
    goal: Tell a busy reader what an article says, and nothing that it does not.
    backstory: You worked at a news agency, where every name and number had to be in the source.
  reader:
    <<: *editor
    temperature: 0

tasks:
  # Reads the message. It edits and answers at once, and gathers what the writer needs for the rest.
  wish:
    agent: reader
    title: Reading your message
    run: desk_read
    with: {message: "{message}", version: "{version}", in_chat: "{in_chat}", accepted: "{accepted}"}

  # With nothing left for the model, what was just posted is the result.
  done:
    agent: editor
    title: Changing the edition
    when: "{wish.outcome}"
    run: desk_outcome
    with: {outcome: "{wish.outcome}"}
    quiet: true

  # Writes each story that is to be rewritten or added. follow_ups.py adds the rest of the newsletter's task `write`.
  rewrite:
    agent: editor
    title: Rewriting
    when: "{wish.assignments}"
    for_each: wish.assignments

  # Makes a new version of the edition with them, and with the message's other edits.
  save:
    agent: editor
    title: Saving the changes
    when: "{wish.assignments}"
    run: desk_save
    with:
      stories: "{rewrite.output}"
      assignments: "{wish.assignments}"
      version: "{version}"
      edited: "{wish.edited}"
      labels: "{wish.labels}"
      rules: "{wish.rules}"
