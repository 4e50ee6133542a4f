"""One person's uploads and remembered facts."""

import re
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from sqlalchemy import ColumnElement, Table, delete, insert, select

from crewroom.errors import InputError, NotFound
from crewroom.knowledge.ranking import best
from crewroom.knowledge.reading import MAX_BYTES, MAX_CHARACTERS, SUFFIXES, passages_of, read_pages
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.store.tables import documents, memories
from crewroom.text import key_words, one_line
from crewroom.workspace import find_workspace

_FACTS_IN_A_PROMPT, _FACTS_AT_ONCE, _LONGEST_FACT = 12, 5, 300
_MOST_FILES = 500


@dataclass(frozen=True)
class Memory:
    id: str
    text: str
    agent: str
    created: datetime


class KnowledgeStore:
    def __init__(self, settings: Settings, owner: str | None) -> None:
        self._settings, self._database, self._owner = settings, open_database(settings), owner

    def memories(self) -> list[Memory]:
        """Oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(select(memories).where(self._own(memories)).order_by(memories.c.created))
            return [Memory(row.id, row.text, row.agent, datetime.fromtimestamp(row.created, UTC)) for row in rows]

    def forget(self, memory_id: str) -> None:
        which = self._own(memories) & (memories.c.id == one_line(memory_id))
        with self._database.writing() as connection:
            if not connection.execute(delete(memories).where(which)).rowcount:
                raise NotFound(f"There is no memory '{memory_id[:40]}'.")

    def facts(self, question: str) -> list[str]:
        """Those that bear on the question, and then the newest. Oldest first, so that a later one can correct."""
        texts = [memory.text for memory in self.memories()]
        relevant = best(question, texts, _FACTS_IN_A_PROMPT - 3) if len(texts) > _FACTS_IN_A_PROMPT else []
        chosen = [*dict.fromkeys([*relevant, *reversed(range(len(texts)))])][:_FACTS_IN_A_PROMPT]
        return [texts[place] for place in sorted(chosen)]

    def remember(self, facts: list[str], source: str, agent: str) -> list[str]:
        known, new = [key_words(memory.text) for memory in self.memories()], []
        for fact in (self._settings.redact(one_line(fact)) for fact in facts[:_FACTS_AT_ONCE]):
            keys = key_words(fact)
            if len(fact) <= _LONGEST_FACT and draws_on(fact, source) and keys not in known:
                known.append(keys)
                new.append(fact)
                row = {"id": secrets.token_hex(6), "owner": self._owner, "created": time.time()}
                with self._database.writing() as connection:
                    connection.execute(insert(memories).values(**row, agent=agent, text=fact))
        return new

    def uploads(self, profile: str) -> list[str]:
        with self._database.reading() as connection:
            return sorted(connection.scalars(select(documents.c.name).where(self._for(profile))))

    def upload(self, profile: str, name: str, content: bytes) -> str:
        """Keeps its text, in place of any upload of that name. Returns the name."""
        name = one_line(re.split(r"[/\\]", name)[-1])[-200:]
        pages = self._settings.redact(read_pages(name, content))
        others = [page for other, texts in self._uploaded(profile).items() if other != name for page in texts]
        if sum(map(len, others + pages)) > MAX_CHARACTERS:
            raise InputError(f"{name} cannot be used: an agent's uploads may hold {MAX_CHARACTERS:,} characters.")
        row = {"id": secrets.token_hex(6), "owner": self._owner, "profile": profile, "name": name, "pages": pages}
        with self._database.writing() as connection:
            connection.execute(delete(documents).where(self._for(profile), documents.c.name == name))
            connection.execute(insert(documents).values(row))
        return name

    def remove_upload(self, profile: str, name: str) -> None:
        which = self._for(profile) & (documents.c.name == one_line(name))
        with self._database.writing() as connection:
            if not connection.execute(delete(documents).where(which)).rowcount:
                raise NotFound(f"There is no upload '{name[:100]}'.")

    def passages(
        self, question: str, most: int, folder: str | None, profile: str | None
    ) -> tuple[list[tuple[str, str]], list[str]]:
        """The best passages of a folder and of a profile's uploads, as (place, text), and what could not be read."""
        pages, problems = _read_folder(folder) if folder else ({}, [])
        if profile:
            pages |= self._uploaded(profile)
        passages = [passage for name, texts in pages.items() for passage in passages_of(name, texts)]
        return [passages[place] for place in best(question, [text for _, text in passages], most)], problems

    def _uploaded(self, profile: str) -> dict[str, list[str]]:
        with self._database.reading() as connection:
            return {row.name: row.pages for row in connection.execute(select(documents).where(self._for(profile)))}

    def _for(self, profile: str) -> ColumnElement[bool]:
        return self._own(documents) & (documents.c.profile == profile)

    def _own(self, table: Table) -> ColumnElement[bool]:
        return table.c.owner.is_not_distinct_from(self._owner)


def draws_on(answer: str, passage: str) -> bool:
    """Whether an answer shares enough of its key words with a passage to have come from it."""
    keys = key_words(answer) - {"user", "s"}
    return len(keys & key_words(passage)) >= max(1, min(len(keys) / 2, 8))


def _read_folder(name: str) -> tuple[dict[str, list[str]], list[str]]:
    folder = find_workspace() / Path(name).expanduser()
    found = [folder] if folder.is_file() else sorted(folder.rglob("[!.]*"))
    paths = [path for path in found if path.suffix.lower() in SUFFIXES and path.is_file()]
    pages: dict[str, list[str]] = {}
    problems, size = [] if paths else [f"The knowledge folder {name} has no text, Markdown, HTML or PDF file."], 0
    for place, path in enumerate(paths):
        if place == _MOST_FILES or size > MAX_CHARACTERS:
            limit = f"{_MOST_FILES} files or {MAX_CHARACTERS:,} characters"
            problems.append(f"{name} is over the limit of {limit}. {path.name} and those after it are left out.")
            break
        try:
            texts = _read_file(path, path.stat().st_mtime_ns)
        except (InputError, OSError) as error:
            problems.append(str(error))
            continue
        pages[path.name if path == folder else path.relative_to(folder).as_posix()] = texts
        size += sum(map(len, texts))
    return pages, problems


@lru_cache(maxsize=_MOST_FILES)
def _read_file(path: Path, _changed: int) -> list[str]:
    with path.open("rb") as file:
        return read_pages(path.name, file.read(MAX_BYTES + 1))
