"""Documents, their passages and their ranking, and remembered facts."""

from math import log

import numpy as np
import pytest
from fakes import pdf

from crewroom.accounts import LOCAL_USER
from crewroom.errors import InputError
from crewroom.knowledge.folders import read_folder
from crewroom.knowledge.ranking import bm25, rank
from crewroom.knowledge.reading import passages_of, read_pages, split_into_passages
from crewroom.knowledge.store import KnowledgeStore, draws_on
from crewroom.runs.threads import Threads
from crewroom.settings import load_settings


@pytest.fixture(autouse=True)
def set_cosines(monkeypatch):
    """Stands in for the embedding model, which is missing until this gives each text's cosine with the question."""
    cosines = []

    def embed(texts):
        is_the_question = len(texts) == 1
        wanted = [1] if is_the_question else cosines
        return np.array([[cosine, (1 - cosine**2) ** 0.5] for cosine in wanted]) if cosines else None

    monkeypatch.setattr("crewroom.models.local.embeddings.embed", embed)
    return lambda *given: cosines.extend(given)


def test_bm25_scores():
    # The lengths are 2, 4 and 3, so 3 on average. "ferry" is in two of three texts, and "tide" in one.
    texts = ["ferry tide", "ferry ferries owl barn", "owl barn mouse"]

    scores = bm25("the ferry and the tide", texts)

    assert scores == pytest.approx([(log(2.5) + log(4)) * 1 / 1.9, log(2.5) * 2 / 3.5, 0])


def test_a_rare_word_counts_more_and_texts_with_no_bearing_are_left_out():
    texts = ["ferry quay", "owl barn", "tide quay", "ferry boat"]

    assert rank("ferry tide", texts, 9) == [2, 0, 3]
    assert rank("ferry tide", texts, 1) == [2]
    assert rank("what is the", texts, 9) == rank("ferry", [], 9) == rank("ferry", [""], 9) == []


def test_chinese_is_ranked_without_spaces():
    assert rank("渡轮几点开？", ["猫头鹰在夜里捕食。", "渡轮七点四十分开。"], 9) == [1]


def test_meaning_counts_beside_keywords(set_cosines):
    set_cosines(0.73, 0.91, 0.76, 0.82)  # With the first text's keyword, the scores are 0.6, 0.7, none and 0.4.

    assert rank("ferry", ["ferry", "boat", "owl", "harbour"], 9) == [1, 0, 3]


def test_a_passage_ends_with_the_sentence_that_takes_it_past_130_tokens():
    sentence = f"The {'x' * 95}."  # 100 bytes, or 25 tokens.

    assert split_into_passages(" ".join([sentence] * 8)) == [" ".join([sentence] * 6), " ".join([sentence] * 2)]


def test_a_text_without_sentences_is_cut():
    assert [len(passage) for passage in split_into_passages("x" * 1300)] == [600, 600, 100]


def test_passages_name_their_page_if_there_are_several():
    assert passages_of("a.txt", ["One."]) == [("a.txt", "One.")]
    assert passages_of("a.pdf", ["One.", "", "Three."]) == [("a.pdf, page 1", "One."), ("a.pdf, page 3", "Three.")]


def test_text_and_pdf_are_read():
    assert read_pages("a.TXT", "Zoë  rows.\n\nShe wins.".encode("utf-16")) == ["Zoë rows.\nShe wins."]
    assert read_pages("a.pdf", pdf("One.", "Two.")) == ["One.", "Two."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", b"PK", "it is not text, Markdown, HTML or PDF"),
        ("a.txt", b"\x00\x01", "it is not a text file"),
        ("a.txt", b" \n", "it has no text."),
        ("a.pdf", pdf(""), "A scan needs OCR"),
        ("a.pdf", b"%PDF", "it is damaged"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_used_is_named(name, content, cause):
    with pytest.raises(InputError, match=f"{name} cannot be used: .*{cause}"):
        read_pages(name, content)


def test_a_folder_gives_its_documents_and_names_a_broken_one(workspace, write):
    (workspace / "notes/old").mkdir(parents=True)
    files = {"a.md": "Ay.", "old/b.txt": "Bee.", "empty.txt": "", ".hidden.txt": "No.", "c.png": "No."}
    for name, text in files.items():
        write(f"notes/{name}", text)

    documents, problems = read_folder("notes")

    assert documents == {"a.md": ["Ay."], "old/b.txt": ["Bee."]}
    assert problems == ["empty.txt cannot be used: it has no text."]


def test_uploads_belong_to_one_owner_and_one_profile():
    ann = KnowledgeStore(load_settings(), "ann")
    ann.upload("guide", "C:\\notes\\times.txt", b"The ferry leaves at six.")
    ann.upload("guide", "times.txt", b"The ferry leaves at seven.")

    ann.upload("guide", "times.txt", b"The ferry leaves at seven.")

    passages, _problems = ann.passages("ferry", 3, None, "guide")
    assert dict(passages) == {"times.txt": "The ferry leaves at six.", "times (2).txt": "The ferry leaves at seven."}
    assert ann.uploads("other") == KnowledgeStore(load_settings(), "bob").uploads("guide") == []


def test_only_new_facts_from_the_source_are_remembered():
    facts = ["The user sails a ketch.", "The user sails the ketch!", "The user owns three castles."]

    assert KnowledgeStore(load_settings(), None).remember(facts, "I sail a ketch.", "Pia") == facts[:1]


def test_the_newest_statement_wins():
    store = KnowledgeStore(load_settings(), None)
    store.remember(["The user is allergic to nuts."], "I am allergic to nuts", "Pia")
    store.remember(["The user is not allergic to nuts."], "I am not allergic to nuts", "Pia")

    assert store.facts("Nuts?") == ["The user is not allergic to nuts."]


def test_what_a_thread_taught_goes_with_it_and_a_turn_names_its_upload(each_database, cli, model, tmp_path):
    model.says("Noted.", {"facts": ["The user has diabetes."]})
    (tmp_path / "memo.txt").write_text("Lunch is at one.")
    cli("chat", "assistant", "I have diabetes", "--upload", "memo.txt")
    store = KnowledgeStore(load_settings(), None)
    threads = Threads(load_settings(), LOCAL_USER)
    [thread] = threads.find()
    assert store.memories() and "Attached: memo.txt" in threads.turns(thread)[0].title

    threads.delete(thread)

    assert not store.memories()


def test_a_prompt_gets_the_relevant_and_the_newest_facts_oldest_first():
    store = KnowledgeStore(load_settings(), None)
    facts = ["Likes owls.", *(f"Has boat {number}." for number in range(14))]
    for fact in facts:
        store.remember([fact], fact, "Pia")

    assert store.facts("Any owls?") == [facts[0], *facts[-11:]]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("The ferry leaves Ashby late.", True), ("The ferry carries red owls.", False), ("It is.", False)],
)
def test_an_answer_draws_on_a_passage_that_has_half_its_words(answer, expected):
    assert draws_on(answer, "The ferry leaves at seven.") == expected
