"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

RunId = Annotated[str, typer.Argument(metavar="ID")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")]
OutputFile = Annotated[
    Path | None,
    typer.Option("-o", metavar="FILE", help="Write the result: .md, .html, .docx, .txt, .json, .csv, .tsv or .xlsx."),
]
Model = Annotated[str | None, typer.Option(help="PROVIDER/NAME, embedded or none.")]

# For a command whose flags depend on the crew or tool. They arrive in `context.args`, for flags.py to parse.
ANY_FLAGS = {"allow_extra_args": True, "ignore_unknown_options": True}
