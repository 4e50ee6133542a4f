"""What a crew file may say, and the line and advice that come with each error."""

import random
from textwrap import dedent

import pytest

from crewroom.crewfile.inputs import convert_input
from crewroom.crewfile.loading import parse_crew
from crewroom.crewfile.profiles import load_profile
from crewroom.crewfile.spec import InputSpec
from crewroom.crewfile.yamlfile import YamlFile, to_yaml
from crewroom.errors import InputError

CREW = """\
{crew}
agents:
  poet:
    role: Poet
    goal: Rhyme
    backstory: Old.
    {agent}
tasks:
  write:
    agent: poet
    description: Write.
    expected_output: A line.
    {task}
"""
TOOLS = '''
import crewroom

@crewroom.tool
def archive(ctx: crewroom.Context, output: str, folder: str = "old") -> None:
    """Keep it."""

@crewroom.tool
def mail(output: str, to: str) -> None:
    """Send it."""

@crewroom.tool
def ping() -> None:
    """Ring."""
'''


def load(crew="", agent="", task=""):
    return parse_crew(CREW.format(crew=crew, agent=agent, task=task), "poem", "poem.yaml")


def error_of(**parts):
    with pytest.raises(InputError) as raised:
        load(**parts)
    return str(raised.value)


def test_the_keys_that_crewai_users_write_are_accepted(write):
    write("tools/mine.py", TOOLS)

    spec = load("process: sequential", "llm: ollama/small", "callback: archive\n    quiet: true").spec

    assert spec.agents["poet"].model == "ollama/small"
    assert (spec.tasks["write"].callback, spec.tasks["write"].quiet) == ("archive", True)


def test_a_hierarchical_process_is_refused_with_what_to_do():
    error = error_of(crew="process: hierarchical")

    assert error.startswith("poem.yaml, line 1: process: only 'sequential' is supported")
    assert "allow_delegation" in error


@pytest.mark.parametrize(
    ("agent", "advice"),
    [
        ("llm: opnai/gpt", "Did you mean 'openai'?"),
        ("llm: gpt-4o", "Write a model as PROVIDER/NAME"),
        ("llm: 4", "write the model's name as text"),
        ("llm: ' '", "write the model's name as text"),
        ("llm: {model: openai/gpt}", "write the model's name as text"),
        ("llm: openai/one\n    model: openai/other", "keep one"),
    ],
)
@pytest.mark.parametrize("crew", ["", "title: [a list]"], ids=["alone", "beside another error"])
def test_a_bad_llm_is_reported_once_at_its_own_line(agent, advice, crew):
    (error,) = [line for line in error_of(crew=crew, agent=agent).splitlines() if "title" not in line]

    assert error.startswith("poem.yaml, line 7: agents.poet.llm: ") and advice in error


def test_a_profiles_llm_reaches_the_copy_of_a_crew_that_a_run_keeps(write):
    write("config/agents/bard.yaml", "persona: You sing.\nllm: ollama/small")

    crew = parse_crew("tasks: {sing: {agent: bard, description: Sing., expected_output: A song.}}", "song", "song.yaml")

    assert parse_crew(crew.text, "song", "copy").spec.agents["bard"].model == "ollama/small"


def test_a_profiles_bad_llm_is_reported_at_its_own_line(write):
    write("config/agents/bard.yaml", "persona: You sing.\nllm: olama/small")

    with pytest.raises(InputError, match=r"bard.yaml, line 2: llm: unknown provider 'olama'"):
        load_profile("bard")


@pytest.mark.parametrize(
    ("callback", "advice"),
    [
        ("archiv", "Did you mean 'archive'?"),
        ("ping", "called with 'output', which ping does not take"),
        ("mail", "mail also needs 'to'"),
        ("my_project.hooks.notify", "not Python. Put the function in tools/"),
        ("'lambda output: print(output)'", "not Python. Put the function in tools/"),
        ("[archive, mail]", "write the name of one tool"),
    ],
)
def test_a_callback_has_to_be_a_tool_that_takes_output_alone(write, callback, advice):
    write("tools/mine.py", TOOLS)

    error = error_of(task=f"callback: {callback}")

    assert error.startswith("poem.yaml, line 13: tasks.write.callback: ") and advice in error


@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("quiet: true\n    human_input: true", "line 13: tasks.write.quiet: nobody can approve"),
        ("guardrails: Be kind.", "line 13: tasks.write.guardrails: unknown key 'guardrails'. Did you mean 'guardrail'"),
        ("when: '{a} = 1'", "line 13: tasks.write.when: write it as"),
        ("for_each: write", "line 13: tasks.write.for_each: the task 'write' has not run by then"),
        ("output: {line: text}", "line 13: tasks.write.output: give each field one of"),
        ("output_file: {name}", "line 13: tasks.write.output_file: put a value that starts with a brace in quotes"),
        ("check: {run: check_facts, with: {text: a}}", "line 13: tasks.write.check.run: check_facts needs 'sources'"),
        ("with: {a: 1}", "line 9: tasks.write: 'with' gives a tool its arguments"),
        ("agent: poet", "line 13: 'agent' is there twice"),
        ("guardrail: 'never closed\n\n", "line 13: found unexpected end of stream"),
    ],
)
def test_an_error_has_its_line_and_advice(task, expected):
    assert error_of(task=task).startswith(f"poem.yaml, {expected}")


def test_context_and_background_tasks_follow_from_the_order():
    ask = "agent: assistant, description: Go., expected_output: It."
    text = f"""
        tasks:
          first: {{{ask}}}
          fetch: {{agent: assistant, run: opening_of, with: {{text: a}}}}
          left: {{{ask}, async_execution: true}}
          right: {{{ask}, async_execution: true}}
          joined: {{{ask}, async_execution: true, when: left}}
          last: {{{ask}, async_execution: true, context: [fetch]}}
    """

    spec = parse_crew(dedent(text), "order", "order.yaml").spec

    assert spec.context_of("right") == ["first"]
    assert spec.context_of("last") == ["fetch"]
    assert spec.needs_of("joined") == {"first", "left"}
    assert spec.side_by_side() == {"left", "right"}


@pytest.mark.parametrize(
    ("declared", "given", "expected"),
    [
        ({}, " a\x00b ", "ab"),
        ({}, 12, "12"),
        ({"type": "integer", "min": 1}, "1", 1),
        ({"type": "boolean"}, "no", False),
        ({"type": "list"}, "one", ["one"]),
        ({"type": "list"}, ("a", "", 2), ["a", "2"]),
    ],
)
def test_an_input_is_converted(declared, given, expected):
    assert convert_input(InputSpec(**declared), given) == expected


@pytest.mark.parametrize(
    ("declared", "given", "problem"),
    [
        ({"type": "number"}, "nan", "'nan' is not a number"),
        ({"type": "integer", "max": 0}, 1000, "1,000 is over the limit of 0"),
        ({"min": 3}, "ab", "2 characters is under the minimum of 3"),
        ({"type": "list"}, ["a"] * 101, "101 entries is over the limit of 100"),
    ],
)
def test_an_input_that_does_not_fit_is_refused(declared, given, problem):
    with pytest.raises(ValueError, match=problem):
        convert_input(InputSpec(**declared), given)


def test_any_data_reads_back_from_its_yaml():
    chance = random.Random(5)
    leaves = [None, True, 3, 0.5, "", "no", "2024-01-01", "{a}", "a: b", "# c", "one\ntwo\n", "渡船", "1e3", "*a"]

    def data(depth):
        parts = [data(depth - 1) for _ in range(chance.randint(0, 3))] if depth else []
        return chance.choice([chance.choice(leaves), parts, {f"k{index}": part for index, part in enumerate(parts)}])

    for _ in range(60):
        value = {"top": data(3)}

        assert YamlFile(to_yaml(value), "file").data == value


def test_a_damaged_crew_file_loads_or_gives_an_error_with_a_line():
    chance = random.Random(6)
    values = ["[]", "{}", "null", "7", "[a, {b: c}]", "{a: [1]}", "'{x}'", "{x}", "'", "*a", "\t1", "assistant"]
    lines = CREW.format(crew="inputs: {a: {}}", agent="llm: none", task="when: a").splitlines()
    for _ in range(25):
        damaged = list(lines)
        index = chance.randrange(len(lines))
        damaged[index] = f"{lines[index].partition(':')[0]}: {chance.choice(values)}"
        try:
            assert parse_crew("\n".join(damaged), "poem", "poem.yaml").spec.tasks
        except InputError as error:
            assert str(error).startswith("poem.yaml, line "), damaged
