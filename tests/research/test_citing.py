"""A task's `cite`."""

from pathlib import Path

import pytest
from fakes import ferry_page
from scripted import ToolUse, role_of, verdicts_on

import crewroom
from crewroom.news.keyless.checking import judge_by_entailment
from crewroom.news.verify import Findings, in_batches
from crewroom.research.citing import Citer
from crewroom.research.documents import Document, documents_in

HARBOUR = Document(
    "Harbour news",
    "https://a.example/harbour",
    "The harbour of Brill opened a ferry route on Monday. The crossing takes 22 minutes. "
    "The council paid for the boat.",
)
MINUTES = Document("minutes.pdf", "", "Edda Marsh chaired the meeting. Tickets cost 4 euros.")
REPORT = """
inputs: {url: {default: ""}, notes: {type: file, default: ""}}
agents: {writer: {role: Writer, goal: Report., backstory: You write.}}
tasks:
  read: {agent: writer, READ}
  report: {agent: writer, description: "Report on {read}", expected_output: Markdown., cite: read}
"""


def keyless(proofs):
    batches = in_batches(proofs, model_is_local=False)
    return Findings(batches, [judge_by_entailment(batch) for batch in batches])


def cite(documents, answer):
    return Citer(documents, every_name=True).cite(answer, keyless)


def test_the_newsletters_checker_reads_all_the_sentences_in_one_call(write, model, web):
    def script(request):
        if role_of(request) == "verify":
            return verdicts_on(request, lambda text: "Brill opened" in text)
        return "Brill opened a route. The boat paid for the council."

    model.script = script
    crew = write("report.yaml", REPORT.replace("READ", 'run: read_page, with: {url: "{url}"}'))
    result = crewroom.run(str(crew), url=web.serve("/a", ferry_page(1))).result

    assert result.startswith("Brill opened a route. [1] The boat paid for the council. [1] (doubtful)\n")
    [prompt] = model.asked_to("verify")
    assert "Check each sentence" in prompt and "] The council of Brill paid for the boat" in prompt


def test_markdown_keeps_its_shape():
    answer = """\
# The New Ferry Route

The key points:

1. **Time:** The crossing takes **22 minutes**. It carries 900 cars. [7]
2. Mayor Olaf Quist cut the ribbon.
   - Tickets cost 4 euros.

> The council paid for the boat. Sailors generally dislike stormy winter weather.

| Item | Fact |
|---|---|
| Tickets | cost 4 euros |
| Tickets | cost 9 euros |

```
code 777
```

See [the timetable](https://made-up.example/times) for the crossing.

## Sources
[1] https://a.example/harbour
"""
    expected = """\
# The New Ferry Route

The key points:

1. **Time:** The crossing takes **22 minutes**. [1]
   - Tickets cost 4 euros. [2]

> The council paid for the boat. [1] Sailors generally dislike stormy winter weather. (doubtful)

| Item | Fact |
|---|---|
| Tickets | cost 4 euros [2] |

```
code 777
```

[1] Harbour news: https://a.example/harbour
[2] minutes.pdf"""
    citer = Citer([HARBOUR, MINUTES], every_name=True)

    assert citer.cite(answer, keyless) == expected
    assert [one.verdict for one in citer.checked].count("removed") == 4


def test_a_figure_in_a_heading_is_checked():
    cited = cite([HARBOUR], "## 500 Jobs Lost\nThe council paid for the boat.")

    assert cited.startswith("## 500 Jobs Lost (doubtful)\n")


@pytest.mark.parametrize(
    ("written", "cited"),
    [
        ("**Tickets cost 4 euros.** They cost 55 euros.", "**Tickets cost 4 euros.** [1]"),
        ("- **Lawsuit by Initech:** Tickets cost 4 euros.", "- Tickets cost 4 euros. [1]"),
        ("- **Key Prices:** Tickets cost 4 euros.", "- **Key Prices:** Tickets cost 4 euros. [1]"),
        ("It was sued by Initech, for these reasons:\n- Tickets cost 4 euros.", "- Tickets cost 4 euros. [1]"),
        ("### Top 3 Points\nStep 1: Tickets cost 4 euros.", "### Top 3 Points\nStep 1: Tickets cost 4 euros. [1]"),
        (
            "| Fares 2019 |\n|---|\n| Tickets cost 4 euros |",
            "| Fares 2019 (doubtful) |\n|---|\n| Tickets cost 4 euros [1] |",
        ),
        ("Tickets cost 4 euros.[^1]\n\n[^1]: Gartner, Fares 2025", "Tickets cost 4 euros. [1]"),
        ("Book [tickets](https://b.example/book) online.", "Book [tickets](https://b.example/book) online. [1]"),
    ],
)
def test_labels_links_and_footnotes(written, cited):
    source = Document("fares.txt", "", "Tickets cost 4 euros. Book tickets online at https://b.example/book.")

    assert cite([source], written) == f"{cited}\n\n[1] fares.txt"


def test_a_sentence_from_two_sources_cites_both():
    assert "[1, 2]" in cite([HARBOUR, MINUTES], "The crossing takes 22 minutes, and tickets cost 4 euros.")


def test_in_a_typed_answer_only_sentences_are_touched():
    answer = {"kind": "Travel", "n": 99, "points": ["The crossing takes 22 minutes.", "It takes 50 minutes."]}

    assert cite([HARBOUR], answer) == answer | {"points": ["The crossing takes 22 minutes."]}


def test_a_page_outranks_its_snippet_and_a_skipped_page_is_no_source():
    hits = '[{"title": "A", "link": "https://a.example/", "snippet": "Short."}]'
    read = {"articles": [{"title": "A", "url": "https://a.example/", "text": "The whole page."}]}
    skipped = {"skipped": [{"url": "https://b.example/", "reason": "404"}]}
    scraped = {"result": "Plain text.", "arguments": {"website_url": "https://c.example/x"}}

    found = documents_in([{"result": hits}, {"result": read | skipped}, scraped])

    assert [(one.url, one.text) for one in found] == [
        ("https://a.example/", "The whole page."),
        ("https://c.example/x", "Plain text."),
    ]


@pytest.mark.parametrize("way", ["tool step", "the model's tool", "file"])
def test_what_a_task_read_is_cited_and_what_it_wrote_is_not(write, model, web, cli, way):
    url = web.serve("/a", ferry_page(1))
    Path("notes.txt").write_text("The crossing takes 22 minutes.")
    read, answers = {
        "tool step": ('run: read_page, with: {url: "{url}"}', []),
        "the model's tool": (
            "description: Read., expected_output: Notes., tools: [read_page]",
            [ToolUse("read_page", {"url": url}), "It has 900 seats."],
        ),
        "file": ('description: "Read {notes}", expected_output: Notes.', ["It has 900 seats."]),
    }[way]
    model.says(*answers, "- The crossing takes 22 minutes.\n- It has 900 seats.")

    run = crewroom.run(write("crews/report.yaml", REPORT.replace("READ", read)), url=url, notes="notes.txt")
    again = cli("rerun", run.id, "--from", "report", "--json").json

    assert run.result.startswith("- The crossing takes 22 minutes. [1]\n\n[1] ")
    assert run.result.endswith("notes.txt" if way == "file" else url)
    assert "Removed 1 sentence" in run.messages[-1].text
    assert again["result"] == run.result


def test_with_nothing_read_the_task_fails(write, model):
    run = crewroom.run(write("report.yaml", REPORT.replace("READ", "description: Think., expected_output: Notes.")))

    assert run.status == "failed" and "'read' read no page or file" in run.error
