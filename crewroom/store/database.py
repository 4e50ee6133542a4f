"""Opens the database, and brings its format up to date."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from crewroom.errors import InputError, StoreError
from crewroom.settings import Settings

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK_WAIT_SECONDS = 30
_opening = threading.Lock()


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreError(f"The database {self.engine.url.database} cannot be used: {error.orig}.") from None


def open_database(settings: Settings) -> Database:
    with _opening:
        return _open(settings.home.resolve() / "crewroom.db")


@cache
def _open(path: Path) -> Database:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": _LOCK_WAIT_SECONDS}, max_overflow=-1)
    event.listen(engine, "connect", _configure_sqlite)
    database = Database(engine)
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(f"{path}.lock"), database.transaction() as connection:
            _migrate(connection)
    except OSError as error:
        raise InputError(
            f"The data folder {path.parent} cannot be used: {error.strerror}. Check CREWROOM_HOME."
        ) from None
    return database


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")  # Pages read while runs write.
    connection.execute("PRAGMA foreign_keys=ON")


def _migrate(connection: Connection) -> None:
    known = sorted(path.name[:4] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
    has_version = inspect(connection).has_table("alembic_version")
    current = connection.scalar(text("SELECT version_num FROM alembic_version")) if has_version else None
    if current == known[-1]:
        return
    if current and current not in known:
        raise InputError(f"The database has format {current}, from a newer Crewroom. Upgrade Crewroom to open it.")
    from alembic import command, config  # Slow to import, and seldom needed.

    connection.exec_driver_sql("BEGIN IMMEDIATE")  # Python's sqlite3 would commit each CREATE TABLE by itself.
    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(alembic, "head")
