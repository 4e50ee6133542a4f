inputs: {place: {}}
agents: {poet: {role: Poet, goal: Be brief, backstory: You write mottoes.}}
tasks:
  motto: {agent: poet, description: "Write a motto for {place}.", expected_output: A line.}
