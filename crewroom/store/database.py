"""Opens the database, SQLite or PostgreSQL, and brings its format up to date."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from crewroom.errors import InputError, StoreError
from crewroom.settings import Settings

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK_WAIT_SECONDS = 15
# A worker that freezes in a transaction must not keep its run locked against its successor.
_IDLE_TRANSACTION_SECONDS = 10
_SETUP_LOCK = 0x63726577  # The key of an advisory lock in PostgreSQL: "crew".
_opening = threading.Lock()


class Database:
    """Gives connections to read and to write with. Any failure of the database becomes a StoreError."""

    def __init__(self, url: URL, home: Path) -> None:
        self.url = url
        self.home = home
        self.is_sqlite = url.drivername == "sqlite"
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgresql_engine(url)
        # SQLite's own waiting is by sleeps, in which a thread can lose its turn again and again.
        self._write_lock: AbstractContextManager[Any] = threading.RLock() if self.is_sqlite else nullcontext()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._unusable(str(error.orig).splitlines()[0].rstrip(".")) from None
        except PoolTimeout:
            raise self._unusable("all connections are busy") from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction, which is committed at the end of the block unless that raises."""
        with self._write_lock, self.reading() as connection, connection.begin():
            yield connection

    def insert_if_new(self, table: Table) -> Insert:
        """An INSERT that skips a row whose key is taken."""
        insert = sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)
        return insert.on_conflict_do_nothing()

    @contextmanager
    def setting_up(self) -> Iterator[None]:
        """Make the data folder, and keep this machine's other processes from setting up meanwhile."""
        try:
            self.home.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self.home / "setup.lock"):
                yield
        except OSError as error:
            problem = f"The data folder {self.home} cannot be used: {error.strerror}. Check CREWROOM_HOME."
            raise InputError(problem) from None

    def _unusable(self, cause: str) -> StoreError:
        return StoreError(f"The database {self.url.database} cannot be used: {cause}. What it holds is kept.")


def open_database(settings: Settings) -> Database:
    """The settings' database. It is opened and migrated once in a process."""
    with _opening:
        return _open(settings.database_url, settings.home.resolve())


@cache
def _open(address: str | None, home: Path) -> Database:
    database = Database(_url(address, home), home)
    with database.setting_up(), database.writing() as connection:
        _migrate(connection, database.is_sqlite)
    return database


def _url(address: str | None, home: Path) -> URL:
    if not address:
        return URL.create("sqlite", database=str(home / "crewroom.db"))
    try:
        return make_url(address)
    except (ArgumentError, ValueError):
        problem = "CREWROOM_DATABASE_URL must be of the form postgresql://user:password@host/database."
        raise InputError(problem) from None


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url, connect_args={"timeout": _LOCK_WAIT_SECONDS}, max_overflow=-1)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _postgresql_engine(url: URL) -> Engine:
    timeouts = {"connect_timeout": 5, "tcp_user_timeout": _LOCK_WAIT_SECONDS * 1000}
    engine = create_engine(url, connect_args=timeouts, pool_pre_ping=True)
    event.listen(engine, "connect", _configure_postgresql)
    return engine


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")  # Pages read while runs write.
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")


def _configure_postgresql(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
    connection.execute(f"SET idle_in_transaction_session_timeout = '{_IDLE_TRANSACTION_SECONDS}s'")
    connection.commit()


def _migrate(connection: Connection, is_sqlite: bool) -> None:
    if not is_sqlite:
        _lock_out_other_machines(connection)
    known = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
    current = _current_format(connection)
    if current and current not in known:
        raise InputError(f"The database has format {current}, from a newer Crewroom. Upgrade Crewroom to open it.")
    if current != known[-1]:
        _upgrade(connection, is_sqlite)


def _lock_out_other_machines(connection: Connection) -> None:
    connection.execute(text("SET LOCAL lock_timeout = 0"))
    connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = '60s'"))
    connection.execute(text(f"SELECT pg_advisory_xact_lock({_SETUP_LOCK})"))


def _current_format(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return version


def _upgrade(connection: Connection, is_sqlite: bool) -> None:
    from alembic import command, config  # noqa: PLC0415  Alembic is slow to import, and seldom needed.

    if is_sqlite:
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # Python's sqlite3 would commit each CREATE TABLE by itself.
    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, "head")
