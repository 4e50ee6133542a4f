"""`crewroom publications`."""

from datetime import UTC, datetime

import typer

from crewroom.cli.terminal import output, tell
from crewroom.errors import InputError
from crewroom.publish.publications import load_publication, publication_files

app = typer.Typer()


@app.command()
def publications() -> None:
    """List the publications."""
    for name in publication_files():
        try:
            spec = load_publication(name).spec
            line = f"{name}: {spec.title}"
            if spec.schedule:
                line += f". Next: {spec.schedule.next_in_words(datetime.now(UTC))}"
            output(line)
        except InputError as error:
            tell(str(error))
