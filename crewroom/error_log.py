"""The log file for errors that Crewroom cannot explain. People get a short message, and the file gets the traceback."""

import traceback
from contextlib import suppress
from datetime import UTC, datetime

from crewroom.errors import CrewroomError
from crewroom.settings import load_settings

_MAX_BYTES = 1_000_000


def log_unexpected(error: BaseException) -> str:
    """Write an error's traceback to the log file, and return a message that names both."""
    cause = type(error).__name__
    with suppress(CrewroomError):  # Without the settings, the text cannot be cleared of secrets.
        cause += f": {load_settings().redact(str(error))}"
    return f"Unexpected {cause}. {log_traceback(error)}"


def log_traceback(error: BaseException) -> str:
    """Write an error's traceback to the log file, without secrets, and return a sentence that says where it is."""
    try:
        settings = load_settings()
        path = settings.home / "errors.log"
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if path.exists() and path.stat().st_size > _MAX_BYTES:
            path.replace(path.with_suffix(".log.1"))
        text = settings.redact("".join(traceback.format_exception(error)))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC\n{text}\n")
    except (CrewroomError, OSError):
        return "Its traceback could not be written to the data folder."
    return f"The traceback is in {path}."
