"""The table of commands. A command's module is imported only when it is invoked, so each pays for its own imports.

To add a command, put it on the `app` of a module here that already imports what it needs, and list it below.
"""

import importlib
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

# Each command's module, and its line in `crewroom --help`.
COMMANDS = {
    "serve": ("serve", "Start the chat, the API and a worker."),
    "worker": ("worker", "Execute queued runs until stopped."),
    "mcp": ("connect", "Serve the crews as MCP tools, over stdio."),
    "bot": ("connect", "Run the crews from Discord or Slack."),
    "run": ("run", "Run a crew: crewroom run CREW [TEXT] [--INPUT VALUE]..."),
    "runs": ("runs", "List runs, newest first."),
    "show": ("show", "Show a run's result."),
    "cancel": ("runs", "Stop a run."),
    "usage": ("runs", "Add up model calls, tokens and cost."),
    "resume": ("run", "Go on with a run here, from what is stored."),
    "rerun": ("run", "Run again with today's crew file, reusing what you say."),
    "trace": ("trace", "Show a run's prompts, answers, tool calls, times and tokens."),
    "eval": ("evals", "Run a crew on test cases, with one model or several."),
    "case": ("evals", "Save a finished run as a test case."),
    "answer": ("run", "Decide on a waiting run's draft."),
    "revise": ("revise", "Change a run's edition, or ask about it."),
    "series": ("series", "Show or change a series' standing rules."),
    "ask": ("series", "Ask what a series' editions have told."),
    "delete": ("delete", "Delete a run and all that it stored."),
    "chat": ("chat", "Talk to one agent."),
    "agents": ("crews", "List the agents that you can chat with."),
    "publications": ("publications", "List the publications, or rename, pause or delete one."),
    "draft": ("draft", "Draft a publication's next edition."),
    "send": ("send", "Approve a draft and send it, or go on sending it."),
    "crews": ("crews", "List the crews and their inputs."),
    "tools": ("tools", "List the tools that crews can use."),
    "tool": ("tools", "Try a tool alone: crewroom tool NAME [--ARG VALUE]..."),
    "check": ("doctor", "Report every fault in the workspace, or in one crew."),
    "new": ("new", "Write a crew to start from, or have a model draft one."),
    "init": ("workspace", "Make a folder a workspace."),
    "schema": ("workspace", "Print the JSON Schema of crew files, for editors."),
    "doctor": ("doctor", "Test the workspace, the model and the services."),
    "subscribers": ("subscribers", "Manage a publication's subscribers."),
    "threads": ("threads", "List, search, rename, export and delete threads."),
    "users": ("users", "Manage accounts."),
}
_DEFAULT_COMMAND = "serve"


class LazyGroup(TyperGroup):
    """Offers the commands of the table above."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        # Empty stand-ins, from whose names Typer lists the commands and works out "Did you mean".
        self.commands = {name: TyperCommand(name) for name in COMMANDS}

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args or [_DEFAULT_COMMAND])

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module_name, _ = COMMANDS[cmd_name]
        module = importlib.import_module(f"{__name__}.{module_name}")

        # Under a parent, the module's commands get plain help, and a named `app` becomes a group.
        parent = typer.Typer(rich_markup_mode=None)
        parent.add_typer(module.app)
        return typer.main.get_group(parent).commands[cmd_name]

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])
