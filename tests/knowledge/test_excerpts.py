"""Uploads reach the model whatever the message says: whole if they fit, and otherwise in part, with a notice."""

import random
import re

import pytest

from crewroom.knowledge.excerpts import Excerpt, excerpts_of
from crewroom.knowledge.store import KnowledgeStore
from crewroom.settings import load_settings
from crewroom.text import estimate_tokens

MINUTES = "The council met on Monday.\nIt voted for a new pier."


def logbook(days):
    return " ".join(f"On day {day} the ferry left the north pier with a full load." for day in range(1, days + 1))


def upload(name, text):
    KnowledgeStore(load_settings(), None).upload("keeper", name, text.encode())


@pytest.mark.parametrize("message", ["Summarise this document", "tl;dr", "Fasse das zusammen", "总结一下"])
def test_a_short_upload_reaches_the_model_whole(cli, model, message):
    upload("minutes.txt", MINUTES)
    model.says("The council voted for a pier.")

    outcome = cli("chat", "keeper", message)

    assert MINUTES in model.requests[0].prompt and "[…]" not in model.requests[0].prompt
    assert outcome.out == "The council voted for a pier. [1]\n\n[1] minutes.txt\n"
    assert "Only part" not in outcome.err


@pytest.mark.parametrize("limit", ["CREWROOM_CONTEXT_TOKENS", "CREWROOM_MAX_TOKENS"])
def test_a_long_upload_is_read_from_start_to_end_within_the_budget_and_that_is_said(cli, model, monkeypatch, limit):
    monkeypatch.setenv(limit, "4000")
    upload("log.txt", logbook(600))

    outcome = cli("chat", "keeper", "Summarise this document")

    prompt = model.requests[0].prompt
    days = [int(day) for day in re.findall(r"On day (\d+)", prompt)]
    assert days == sorted(days) and (days[0], days[-1]) == (1, 600)
    assert 800 < estimate_tokens(prompt) < 1300 and "[…] marks text" in prompt
    percent = re.search(r"Only part of log.txt was read, .*: about (\d+)%", outcome.err)[1]
    assert int(percent) == pytest.approx(len(days) / 6, abs=1)


def test_the_named_upload_gets_the_most_room_and_else_the_newest():
    upload("a.txt", logbook(100))
    upload("b.txt", logbook(100))
    store = KnowledgeStore(load_settings(), None)

    def read_whole(message):
        return [excerpt.name for excerpt in store.excerpts(message, 2400, "keeper") if excerpt.share == 1]

    assert (read_whole("Summarise this"), read_whole("Summarise A.txt")) == (["b.txt"], ["a.txt"])
    assert store.latest_upload("keeper") == "b.txt"


def test_an_answer_that_only_shares_scattered_words_with_a_whole_document_does_not_cite_it(cli, model):
    animals = ["owl", "fox", "hare", "seal", "crab", "gull", "wren", "toad"]
    upload("log.txt", " ".join(f"We saw one {animal}. {logbook(12)}" for animal in animals))
    model.says(" ".join(animals))

    assert "log.txt" not in cli("chat", "keeper", "Hello").out


def test_pages_keep_their_numbers():
    [excerpt] = excerpts_of({"a.pdf": ["One.", "", "Three."]}, 100)

    assert excerpt == Excerpt("a.pdf", [("a.pdf, page 1", "One."), ("a.pdf, page 3", "Three.")], 1)


def test_excerpts_never_pass_the_budget_and_are_whole_only_if_all_is_there():
    chance = random.Random(7)
    texts = ["…", "渡轮七点开。" * 200, "x" * 3000, logbook(3), logbook(90)]
    for _ in range(60):
        documents = {f"{name}.pdf": chance.choices(texts, k=chance.randint(1, 3)) for name in range(3)}
        tokens = chance.choice([0, 50, 700, 3000, 20_000])

        excerpts = excerpts_of(documents, tokens)

        assert sum(estimate_tokens(text) for excerpt in excerpts for _, text in excerpt.pages) <= tokens
        for excerpt in excerpts:
            is_all_there = [text for _, text in excerpt.pages] == documents[excerpt.name]
            assert (excerpt.share == 1) == is_all_there
