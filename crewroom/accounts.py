"""People, their passwords, and the cookies and tokens that stand for them."""

import hashlib
import re
import secrets
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, insert, select, update

from crewroom.errors import InputError
from crewroom.store.database import Database
from crewroom.store.tables import credentials, login_tries, switches, users

COOKIE_SECONDS = 30 * 86_400
PASSWORD_LENGTHS = range(8, 201)
_FREE_TRIES = 5
_LONGEST_WAIT_SECONDS = 15 * 60
_REGISTRATION = "registration"
Kind = Literal["cookie", "token"]


@dataclass(frozen=True)
class User:
    id: str | None
    name: str
    is_admin: bool


# Whoever has the terminal, or the chat on loopback while there are no accounts. They see every run.
LOCAL_USER = User(None, "", is_admin=True)


class LoginRefused(InputError):
    def __init__(self, message: str, wait_seconds: int = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class Accounts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def exist(self) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(select(users.c.id).limit(1)) is not None

    def everyone(self) -> list[User]:
        with self._database.reading() as connection:
            return [_user(row) for row in connection.execute(select(users).order_by(users.c.name))]

    def named(self, name: str) -> User:
        if row := self._row(name):
            return _user(row)
        raise InputError(f"There is no account '{name[:64]}'. `crewroom users list` shows them.")

    def add(self, name: str, password: str, is_admin: bool = False) -> User:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.@+-]{0,63}", _plain(name)):
            raise InputError(
                "A name is up to 64 of the letters a to z, digits and _ . @ + -, starting with one of the first two."
            )
        row = {"id": secrets.token_hex(8), "name": _plain(name), "password_hash": _hash(password), "is_admin": is_admin}
        with self._database.writing() as connection:
            added = connection.execute(self._database.insert_if_new(users).values(row).returning(users)).first()
        if added is None:
            raise InputError(f"The name '{_plain(name)}' is taken.")
        return _user(added)

    def remove(self, user: User) -> None:
        others = [other for other in self.everyone() if other != user]
        if user.is_admin and others and not any(other.is_admin for other in others):
            raise InputError(f"{user.name} is the only admin. Add another first, with --admin.")
        with self._database.writing() as connection:
            connection.execute(delete(users).where(users.c.id == user.id))

    def set_password(self, user: User, password: str) -> None:
        """Also ends the person's logins and tokens, as the old password may have been stolen."""
        password_hash = _hash(password)
        with self._database.writing() as connection:
            connection.execute(update(users).where(users.c.id == user.id).values(password_hash=password_hash))
            connection.execute(delete(credentials).where(credentials.c.user_id == user.id))
            connection.execute(delete(login_tries).where(login_tries.c.name == _digest(user.name)))

    def log_in(self, name: str, password: str) -> User:
        """An unknown name is treated like a wrong password, in words and in time."""
        tried = _digest(_plain(name))  # People type their password into the name field.
        self._count_try(tried)
        row = self._row(name)
        with suppress(VerificationError):
            if row is None:
                PasswordHasher().hash(_normal(password))
            elif PasswordHasher().verify(row.password_hash, _normal(password)):
                with self._database.writing() as connection:
                    connection.execute(delete(login_tries).where(login_tries.c.name == tried))
                return _user(row)
        raise LoginRefused("Wrong name or password.")

    def issue(self, user: User, kind: Kind) -> str:
        """A new secret that stands for the person. Only its hash is stored."""
        secret, now = f"crewroom_{secrets.token_urlsafe(32)}", time.time()
        expires = now + COOKIE_SECONDS if kind == "cookie" else None
        with self._database.writing() as connection:
            connection.execute(delete(credentials).where(credentials.c.expires < now))
            connection.execute(
                insert(credentials).values(digest=_digest(secret), user_id=user.id, kind=kind, expires=expires)
            )
        return secret

    def holder_of(self, secret: str, kind: Kind) -> User | None:
        is_valid = credentials.c.expires.is_(None) | (credentials.c.expires > time.time())
        query = (
            select(users).join(credentials).where(credentials.c.digest == _digest(secret), credentials.c.kind == kind)
        )
        with self._database.reading() as connection:
            row = connection.execute(query.where(is_valid)).first()
        return _user(row) if row else None

    def log_out(self, cookie: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(credentials).where(credentials.c.digest == _digest(cookie)))

    def revoke_tokens(self, user: User) -> None:
        with self._database.writing() as connection:
            connection.execute(
                delete(credentials).where(credentials.c.user_id == user.id, credentials.c.kind == "token")
            )

    def registration_is_open(self) -> bool:
        with self._database.reading() as connection:
            return (
                self.exist() and connection.scalar(select(switches).where(switches.c.name == _REGISTRATION)) is not None
            )

    def set_registration(self, is_open: bool) -> None:
        with self._database.writing() as connection:
            if is_open:
                connection.execute(self._database.insert_if_new(switches).values(name=_REGISTRATION))
            else:
                connection.execute(delete(switches).where(switches.c.name == _REGISTRATION))

    def _row(self, name: str) -> Any:
        with self._database.reading() as connection:
            return (
                connection.execute(select(users).where(users.c.name == _plain(name))).first()
                if name.isprintable()
                else None
            )

    def _count_try(self, name: str) -> None:
        """Counted before the password is checked, so that guesses sent side by side count too."""
        now, this_name = time.time(), login_tries.c.name == name
        with self._database.writing() as connection:
            connection.execute(delete(login_tries).where(login_tries.c.next_allowed < now - 86_400))
            connection.execute(self._database.insert_if_new(login_tries).values(name=name, tries=0, next_allowed=now))
            tries, next_allowed = connection.execute(
                select(login_tries.c.tries, login_tries.c.next_allowed).where(this_name).with_for_update()
            ).one()
            if tries >= _FREE_TRIES and next_allowed > now:
                wait = int(next_allowed - now) + 1
                raise LoginRefused(f"Too many wrong passwords. Try again in {wait} s.", wait)
            pause = min(2 ** min(tries, 20), _LONGEST_WAIT_SECONDS)
            connection.execute(update(login_tries).where(this_name).values(tries=tries + 1, next_allowed=now + pause))


def _user(row: Any) -> User:
    return User(row.id, row.name, row.is_admin)


def _plain(name: str) -> str:
    return name.strip().lower()


def _normal(password: str) -> bytes:
    """Keyboards differ in how they compose accents."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


def _hash(password: str) -> str:
    if len(password) not in PASSWORD_LENGTHS:
        raise InputError(f"A password needs {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters.")
    return PasswordHasher().hash(_normal(password))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
