# The embedded model cannot write a valid crew file. It fills in this form, and drafter.py writes the file.
title: Outline a crew

inputs:
  description: {prompt: "Say what the crew is to do.", max: 5000}

agents:
  designer:
    role: a designer of AI assistants
    goal: Turn a request into a short, exact form.
    backstory: You add nothing that was not asked for.

tasks:
  outline:
    agent: designer
    description: |
      Fill in a form for an assistant. "given" is what its user hands it. "instruction" tells it what to do with
      that, or with one row of a spreadsheet. "columns" are the columns that it adds to a spreadsheet, if it is given one.

      For "Rate each review in a spreadsheet":
      {{"title": "Review ratings", "given": "spreadsheet", "role": "Review analyst", "instruction": "Rate this review from 1 to 10, and say why.", "columns": [{{"name": "rating", "kind": "integer"}}, {{"name": "reason", "kind": "string"}}]}}
      For "Explain a web page to a child":
      {{"title": "Page for children", "given": "web page", "role": "Teacher", "instruction": "Explain this page to a child.", "columns": []}}

      Fill it in for: {description}
    expected_output: The form.
    output:
      title: string
      given: [spreadsheet, document, web page, topic]
      role: string
      instruction: string
      columns: [{name: string, kind: [string, integer, boolean]}]
