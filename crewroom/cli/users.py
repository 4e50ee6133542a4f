"""Commands about accounts."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from crewroom.cli.terminal import output, tell

if TYPE_CHECKING:
    from crewroom.accounts import Accounts

app = typer.Typer(help="Manage accounts. Once there is one, the chat and the API need a login.", no_args_is_help=True)


@app.command()
def add(
    name: str, admin: Annotated[bool, typer.Option("--admin", help="The first account always is one.")] = False
) -> None:
    """Add an account. The password is asked for, or read from a pipe."""
    accounts = _accounts()
    user = accounts.add(name, _password(), is_admin=admin or not accounts.exist())
    tell(f"Added {user.name}{', an admin' if user.is_admin else ''}.")


@app.command()
def remove(name: str) -> None:
    """Remove an account. Its runs stay, and only the terminal shows them."""
    accounts = _accounts()
    accounts.remove(accounts.named(name))
    tell(f"Removed {name}." if accounts.exist() else f"Removed {name}. With no accounts, loopback needs no login.")


@app.command()
def passwd(name: str) -> None:
    """Set a new password. This ends the person's logins and tokens."""
    accounts = _accounts()
    accounts.set_password(accounts.named(name), _password())
    tell(f"Changed the password of {name}.")


@app.command()
def token(
    name: str, revoke: Annotated[bool, typer.Option("--revoke", help="End all their tokens instead.")] = False
) -> None:
    """Print a new API token. It cannot be shown again."""
    accounts = _accounts()
    if revoke:
        accounts.revoke_tokens(accounts.named(name))
        tell(f"Revoked the tokens of {name}.")
    else:
        output(accounts.issue(accounts.named(name), "token"))


@app.command("list")
def list_users() -> None:
    """List the accounts."""
    output("\n".join(user.name + " (admin)" * user.is_admin for user in _accounts().everyone()) or "No accounts.")


@app.command()
def registration(state: Literal["open", "closed"]) -> None:
    """Let visitors make accounts of their own, or stop them."""
    _accounts().set_registration(state == "open")
    tell(f"Registration is {state}.")


def _password() -> str:
    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return sys.stdin.readline().rstrip("\r\n")


def _accounts() -> "Accounts":
    from crewroom.accounts import Accounts
    from crewroom.settings import load_settings
    from crewroom.store.database import open_database

    return Accounts(open_database(load_settings()))
