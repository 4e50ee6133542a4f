"""`python -m crewroom` is the `crewroom` command."""

from crewroom.cli import main

main()
