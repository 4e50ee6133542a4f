"""`crewroom users`, and its subcommands."""

import sys
from typing import Annotated, Literal

import typer

from crewroom.accounts import Accounts
from crewroom.cli.terminal import output, tell
from crewroom.settings import load_settings
from crewroom.store.database import open_database

app = typer.Typer(
    name="users", help="Manage accounts. Once there is one, the chat and the API need a login.", no_args_is_help=True
)


@app.command()
def add(
    name: str, admin: Annotated[bool, typer.Option("--admin", help="The first account always is one.")] = False
) -> None:
    """Add an account. The password is asked for, or read from a pipe."""
    accounts = _open_accounts()
    user = accounts.add(name, _read_password(), is_admin=admin or not accounts.exist())
    tell(f"Added {user.name}, an admin." if user.is_admin else f"Added {user.name}.")


@app.command()
def remove(name: str) -> None:
    """Remove an account. Its runs stay, and only the terminal shows them."""
    accounts = _open_accounts()
    accounts.remove(accounts.named(name))
    tell(f"Removed {name}." if accounts.exist() else f"Removed {name}. With no accounts, loopback needs no login.")


@app.command()
def passwd(name: str) -> None:
    """Set a new password. This ends the person's logins and tokens."""
    accounts = _open_accounts()
    accounts.set_password(accounts.named(name), _read_password())
    tell(f"Changed the password of {name}.")


@app.command()
def token(
    name: str, revoke: Annotated[bool, typer.Option("--revoke", help="End all their tokens instead.")] = False
) -> None:
    """Print a new API token. It cannot be shown again."""
    accounts = _open_accounts()
    if revoke:
        accounts.revoke_tokens(accounts.named(name))
        tell(f"Revoked the tokens of {name}.")
    else:
        output(accounts.issue(accounts.named(name), "token"))


@app.command("list")
def list_users() -> None:
    """List the accounts."""
    users = _open_accounts().everyone()
    if not users:
        output("No accounts.")
    for user in users:
        output(f"{user.name} (admin)" if user.is_admin else user.name)


@app.command()
def registration(state: Literal["open", "closed"]) -> None:
    """Let visitors make accounts of their own, or stop them."""
    _open_accounts().set_registration(state == "open")
    tell(f"Registration is {state}.")


def _read_password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


def _open_accounts() -> Accounts:
    return Accounts(open_database(load_settings()))
