"""Imports CrewAI with its telemetry, questions and .env loading off. Import this before anything of CrewAI's."""

import logging
import os

from platformdirs import user_cache_path

os.environ.update(
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_TRACING_ENABLED="false",
    CREWAI_DISABLE_VERSION_CHECK="true",
)
os.environ.setdefault("OTEL_SDK_DISABLED", "true")
os.environ.setdefault("CREWAI_STORAGE_DIR", str(user_cache_path("crewroom", appauthor=False) / "crewai"))

# It would copy the nearest .env into the environment, where it outranks later edits of ours.
_dotenv_was_on = "PYTHON_DOTENV_DISABLED" not in os.environ
os.environ.setdefault("PYTHON_DOTENV_DISABLED", "true")
try:
    import crewai
finally:
    if _dotenv_was_on:
        del os.environ["PYTHON_DOTENV_DISABLED"]

# It logs providers' errors word for word, keys and all. We report each one ourselves, redacted.
_CREWAI_FOLDER = crewai.__path__[0]
logging.getLogger().addFilter(lambda record: not record.pathname.startswith(_CREWAI_FOLDER))
logging.getLogger("crewai").addHandler(logging.NullHandler())
logging.getLogger("crewai").propagate = False
