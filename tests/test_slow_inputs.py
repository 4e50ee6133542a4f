"""Long, repetitive inputs that fuzzing found to take quadratic time. Each took from several seconds to minutes."""

import time
from pathlib import Path

import pytest

from crewroom.errors import InputError
from crewroom.news import check_claim
from crewroom.news.facts import missing_facts
from crewroom.publish.lists import read_list
from crewroom.research.markets.price_file import from_file


@pytest.fixture(autouse=True)
def within_a_few_seconds():
    start = time.thread_time()
    yield
    assert time.thread_time() - start < 5  # The slowest needs about 2 s on a busy 2 GHz core.


def test_a_text_full_of_prices():
    assert missing_facts("$5" * 9_999, "$5" * 10_000) == []


@pytest.mark.parametrize("piece", ["百万", "Berg succeeded Lind, allegedly because "])
def test_a_sentence_that_repeats_itself(piece):
    source = piece * (8000 // len(piece))

    assert missing_facts(f"{source} 7", source)
    assert check_claim(f"{source} again", source).lacking == ()


def test_a_heading_full_of_open_brackets():
    Path("prices.csv").write_text("(" * 100_000)

    with pytest.raises(InputError, match="no row of headings"):
        from_file("prices.csv")


def test_a_cell_full_of_addresses():
    content = b"email\nann@x.org\n" + b"a@x.org." * 11_000

    assert list(read_list("list", content).people) == ["ann@x.org"]
