"""Model engines: each file in the workspace's engines/ holds a CrewAI BaseLLM, and its name is their prefix."""

from functools import cache
from pathlib import Path

import crewroom.crewai_patches  # noqa: F401

from crewai import BaseLLM

from crewroom.errors import line_in
from crewroom.models.choice import Model, engine_files
from crewroom.models.failures import ModelRefused
from crewroom.workspace import import_file


def make_engine(model: Model, temperature: float | None) -> BaseLLM:
    path = engine_files()[model.provider]
    try:
        return _engine_class(path, path.read_bytes())(model=model.name or model.provider, temperature=temperature)
    except (Exception, SystemExit) as error:
        raise ModelRefused(f"{path}, line {line_in(path, error)}: {type(error).__name__}: {error}") from None


@cache
def _engine_class(path: Path, source: bytes) -> type[BaseLLM]:
    """The file's engine class. Cached by content, so that an edited file is loaded again."""
    module = import_file(path, source)
    own = [value for value in vars(module).values() if isinstance(value, type) and value.__module__ == module.__name__]
    engines = [kind for kind in own if issubclass(kind, BaseLLM)]
    if not engines:
        raise TypeError("the file defines no subclass of crewai.BaseLLM")
    return engines[-1]
