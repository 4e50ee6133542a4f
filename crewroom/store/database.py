"""Opens the database, SQLite or PostgreSQL, and brings its format up to date."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Insert, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from crewroom.errors import InputError, StoreError
from crewroom.settings import Settings

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK_WAIT_SECONDS = 15
# A worker that freezes in a transaction must not keep its run locked against its successor.
_IDLE_TRANSACTION_SECONDS = 10
_SETUP_LOCK = 0x63726577
_opening = threading.Lock()


class Database:
    def __init__(self, url: URL, home: Path) -> None:
        self.url = url
        self.home = home
        self.is_sqlite = url.drivername == "sqlite"
        # SQLite's own waiting is by sleeps, in which a thread can lose its turn again and again.
        self._turn: AbstractContextManager[Any] = threading.RLock() if self.is_sqlite else nullcontext()
        if self.is_sqlite:
            self.engine = create_engine(url, connect_args={"timeout": _LOCK_WAIT_SECONDS}, max_overflow=-1)
            event.listen(self.engine, "connect", _configure_sqlite)
        else:
            options = {"connect_timeout": 5, "tcp_user_timeout": _LOCK_WAIT_SECONDS * 1000}
            self.engine = create_engine(url, connect_args=options, pool_pre_ping=True)
            event.listen(self.engine, "connect", _configure_postgresql)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (DBAPIError, PoolTimeout) as error:
            cause = str(getattr(error, "orig", "all connections are busy")).splitlines()[0].rstrip(".")
            raise StoreError(
                f"The database {self.url.database} cannot be used: {cause}. What it holds is kept."
            ) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._turn, self.reading() as connection, connection.begin():
            yield connection

    def insert_if_new(self, table: Table) -> Insert:
        from sqlalchemy.dialects import postgresql, sqlite

        return (sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)).on_conflict_do_nothing()

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """One process of this machine at a time."""
        try:
            self.home.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self.home / "setup.lock"):
                yield
        except OSError as error:
            raise InputError(
                f"The data folder {self.home} cannot be used: {error.strerror}. Check CREWROOM_HOME."
            ) from None


def open_database(settings: Settings) -> Database:
    with _opening:
        return _open(settings.database_url, settings.home.resolve())


@cache
def _open(address: str | None, home: Path) -> Database:
    try:
        url = make_url(address) if address else URL.create("sqlite", database=str(home / "crewroom.db"))
    except (ArgumentError, ValueError):
        raise InputError(
            "CREWROOM_DATABASE_URL must be of the form postgresql://user:password@host/database."
        ) from None
    database = Database(url, home)
    with database.setting_up(), database.writing() as connection:
        _migrate(connection, database.is_sqlite)
    return database


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")  # Pages read while runs write.
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")


def _configure_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
    connection.execute(f"SET idle_in_transaction_session_timeout = '{_IDLE_TRANSACTION_SECONDS}s'")
    connection.commit()


def _migrate(connection: Connection, is_sqlite: bool) -> None:
    known = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
    if not is_sqlite:
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_SETUP_LOCK})"))  # Against other machines.
    has_version = inspect(connection).has_table("alembic_version")
    current = connection.scalar(text("SELECT version_num FROM alembic_version")) if has_version else None
    if current == known[-1]:
        return
    if current and current not in known:
        raise InputError(f"The database has format {current}, from a newer Crewroom. Upgrade Crewroom to open it.")
    from alembic import command, config  # Slow to import, and seldom needed.

    if is_sqlite:
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # Python's sqlite3 would commit each CREATE TABLE by itself.
    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, "head")
