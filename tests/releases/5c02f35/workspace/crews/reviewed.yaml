inputs: {topic: {}}
agents: {writer: {role: Writer, goal: Write, backstory: You write.}}
tasks:
  draft: {agent: writer, description: "Write on {topic}.", expected_output: A line., human_input: true}
  polish: {agent: writer, description: Polish it., expected_output: A line.}
