"""One person's uploads and remembered facts."""

import re
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import chain, count
from pathlib import PurePosixPath

from sqlalchemy import ColumnElement, delete, insert, select

from crewroom.errors import InputError, NotFound
from crewroom.knowledge.excerpts import Excerpt, excerpts_of
from crewroom.knowledge.folders import read_folder
from crewroom.knowledge.ranking import rank
from crewroom.knowledge.reading import MAX_CHARACTERS, Passage, passages_of, read_pages
from crewroom.knowledge.vectors import VectorCache
from crewroom.settings import Settings
from crewroom.store.database import open_database
from crewroom.store.tables import documents, memories
from crewroom.text import fold, key_words, one_line

_FACTS_IN_A_PROMPT = 12
_NEWEST_FACTS = 3  # So many of those are the newest, whatever the question.
_MAX_NEW_FACTS = 5
_MAX_FACT_LENGTH = 300
_ENOUGH_SHARED_WORDS = 8


@dataclass(frozen=True)
class Memory:
    """A fact, and the agent that remembered it."""

    id: str
    text: str
    agent: str
    created: datetime


class KnowledgeStore:
    """Reads and writes the memories and uploads of one owner, and of nobody else."""

    def __init__(self, settings: Settings, owner: str | None) -> None:
        self._settings = settings
        self._database = open_database(settings)
        self._owner = owner
        self._vectors = VectorCache(settings.home)
        self._is_own_memory = memories.c.owner.is_not_distinct_from(owner)

    # Memories

    def memories(self) -> list[Memory]:
        """All of them, oldest first."""
        with self._database.reading() as connection:
            rows = connection.execute(select(memories).where(self._is_own_memory).order_by(memories.c.created))
            return [Memory(row.id, row.text, row.agent, datetime.fromtimestamp(row.created, UTC)) for row in rows]

    def facts(self, question: str) -> list[str]:
        """The facts that bear on the question, and the newest. Oldest first, so that a later one can correct."""
        texts = [memory.text for memory in self.memories()]
        if len(texts) <= _FACTS_IN_A_PROMPT:
            return texts
        relevant = rank(question, texts, _FACTS_IN_A_PROMPT - _NEWEST_FACTS)
        others = [index for index in reversed(range(len(texts))) if index not in relevant]
        chosen = (relevant + others)[:_FACTS_IN_A_PROMPT]
        return [texts[index] for index in sorted(chosen)]

    def remember(self, facts: list[str], source: str, agent: str, run_id: str | None = None) -> list[str]:
        """Store the facts that are short and drawn from `source`, and return those that are new.

        Each replaces an earlier one with the same key words, which it repeats or corrects.
        """
        new = []
        for given in facts[:_MAX_NEW_FACTS]:
            fact = self._settings.redact_result(one_line(given))
            if len(fact) > _MAX_FACT_LENGTH or not draws_on(fact, source):
                continue
            alike = [memory for memory in self.memories() if key_words(memory.text) == key_words(fact)]
            if any(memory.text in new for memory in alike):
                continue
            row = {"id": secrets.token_hex(6), "owner": self._owner, "created": time.time(), "run_id": run_id}
            with self._database.writing() as connection:
                connection.execute(delete(memories).where(memories.c.id.in_([memory.id for memory in alike])))
                connection.execute(insert(memories).values(**row, agent=agent, text=fact))
            if all(memory.text != fact for memory in alike):
                new.append(fact)
        return new

    def forget(self, memory_id: str) -> None:
        memory = delete(memories).where(self._is_own_memory, memories.c.id == one_line(memory_id))
        with self._database.writing() as connection:
            if not connection.execute(memory).rowcount:
                raise NotFound(f"There is no memory '{memory_id[:40]}'.")

    # Documents

    def uploads(self, profile: str) -> list[str]:
        """The names of the uploads for a profile."""
        with self._database.reading() as connection:
            return sorted(connection.scalars(select(documents.c.name).where(self._is_upload_for(profile))))

    def latest_upload(self, profile: str) -> str | None:
        query = select(documents.c.name).where(self._is_upload_for(profile)).order_by(documents.c.created.desc())
        with self._database.reading() as connection:
            name: str | None = connection.scalar(query.limit(1))
        return name

    def upload(self, profile: str, name: str, content: bytes) -> str:
        """Store a file's text, and return its name. That has a number if another upload has the file's own."""
        name = one_line(re.split(r"[/\\]", name)[-1])[-200:]
        pages = self._settings.redact_result(read_pages(name, content))
        all_uploads = self._uploaded_pages(profile)
        given = PurePosixPath(name)
        names = chain([name], (f"{given.stem} ({number}){given.suffix}" for number in count(2)))
        name = next(name for name in names if all_uploads.get(name, pages) == pages)
        all_uploads[name] = pages
        if sum(len(page) for upload in all_uploads.values() for page in upload) > MAX_CHARACTERS:
            raise InputError(f"{name} cannot be used: an agent's uploads may hold {MAX_CHARACTERS:,} characters.")

        row = {"id": secrets.token_hex(6), "owner": self._owner, "profile": profile, "name": name, "pages": pages}
        with self._database.writing() as connection:
            connection.execute(delete(documents).where(self._is_upload_for(profile), documents.c.name == name))
            connection.execute(insert(documents).values(**row, created=time.time()))
        return name

    def remove_upload(self, profile: str, name: str) -> None:
        upload = delete(documents).where(self._is_upload_for(profile), documents.c.name == one_line(name))
        with self._database.writing() as connection:
            pages = connection.scalar(upload.returning(documents.c.pages))
        if pages is None:
            raise NotFound(f"There is no upload '{name[:100]}'.")
        self._vectors.forget(_texts(passages_of(name, pages)))

    def passages(
        self, question: str, limit: int, folder: str | None, profile: str | None
    ) -> tuple[list[Passage], list[str]]:
        """The best passages of a folder and of a profile's uploads, and a line on each file that was left out."""
        pages_of, problems = read_folder(folder) if folder else ({}, [])
        if profile:
            pages_of |= self._uploaded_pages(profile)

        by_document = [passages_of(name, pages) for name, pages in pages_of.items()]
        passages = [passage for document in by_document for passage in document]
        stored_vectors = partial(self._vectors.vectors, [_texts(document) for document in by_document])
        best = rank(question, _texts(passages), limit, stored_vectors)
        return [passages[index] for index in best], problems

    def excerpts(self, message: str, tokens: int, profile: str) -> list[Excerpt]:
        """As much of a profile's uploads as fits. Those that the message names come first, and then the newest."""
        uploads = self._uploaded_pages(profile)
        folded = fold(message)
        names = sorted(uploads, key=lambda name: fold(name) not in folded)
        return excerpts_of({name: uploads[name] for name in names}, tokens)

    def _uploaded_pages(self, profile: str) -> dict[str, list[str]]:
        query = select(documents).where(self._is_upload_for(profile))
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(documents.c.created.desc(), documents.c.name))
            return {row.name: row.pages for row in rows}

    def _is_upload_for(self, profile: str) -> ColumnElement[bool]:
        return documents.c.owner.is_not_distinct_from(self._owner) & (documents.c.profile == profile)


def _texts(passages: list[Passage]) -> list[str]:
    return [text for _source, text in passages]


def draws_on(answer: str, passage: str) -> bool:
    """Whether an answer shares enough of its key words with a passage to have come from it."""
    own_words = key_words(answer) - {"user", "s"}  # A remembered fact starts with "The user" or "The user's".
    shared = own_words & key_words(passage)
    return bool(shared) and len(shared) >= min(len(own_words) / 2, _ENOUGH_SHARED_WORDS)
