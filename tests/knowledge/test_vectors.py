"""A document is embedded once, however many items and processes draw on it."""

from collections import Counter

import numpy as np
import pytest

import crewroom
from crewroom.knowledge.store import KnowledgeStore
from crewroom.settings import load_settings

CREW = """
inputs: {birds: {type: list, default: [owl, wren, jay, tit]}}
agents: {guide: {role: Guide, goal: Tell, backstory: You know birds., knowledge: notes}}
tasks: {each: {agent: guide, for_each: birds, description: "Tell of the {item} and its nest.", expected_output: It.}}
"""
OWLS = "Barn dwellers screech at night."
JAYS = "Acorn hoarders are noisy."


@pytest.fixture
def embedded(monkeypatch):
    """Counts the texts that are embedded, by a stand-in that has no memory and knows one meaning."""
    counts = Counter()

    def embed(texts):
        counts.update(texts)
        return np.array([[1, 0] if "owl" in text or text == OWLS else [0, 1] for text in texts], np.float32)

    monkeypatch.setattr("crewroom.models.local.embeddings.embed", embed)
    return counts


@pytest.fixture
def run(write, workspace, model):
    (workspace / "notes").mkdir()
    write("notes/owls.txt", OWLS)
    write("notes/jays.txt", JAYS)
    return lambda: crewroom.run(write("birds.yaml", CREW))


def test_items_and_later_runs_share_the_stored_vectors(run, embedded, model):
    run()
    run()

    assert (embedded[OWLS], embedded[JAYS]) == (1, 1)
    assert [(OWLS in prompt, JAYS in prompt) for prompt in model.asked("of the owl")] == [(True, False)] * 2


def test_only_an_edited_document_or_a_damaged_file_is_embedded_again(run, embedded, write, tmp_path):
    run()
    write("notes/jays.txt", "They bury acorns.")
    run()
    assert (embedded[OWLS], embedded["They bury acorns."]) == (1, 1)

    for path in (tmp_path / "home/embeddings").glob("*.npy"):
        path.write_bytes(path.read_bytes()[:-3])

    assert (run().status, embedded[OWLS]) == ("done", 2)


def test_removing_an_upload_removes_its_vectors(embedded, tmp_path):
    store = KnowledgeStore(load_settings(), None)
    store.upload("keeper", "owls.txt", OWLS.encode())
    store.passages("Where is the owl and its nest?", 3, None, "keeper")
    assert len(list((tmp_path / "home/embeddings").glob("*.npy"))) == 1

    store.remove_upload("keeper", "owls.txt")

    assert list((tmp_path / "home/embeddings").glob("*.npy")) == []
