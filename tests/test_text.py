"""Decoding, and the small text helpers."""

import pytest

from crewroom.text import counted, decode, highlighted, is_about, join_sentences, sentences, words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë Lee", "José Núñez", "Jürgen Müller", "Chloë O’Neil"])
def test_a_short_table_reads_the_same_however_it_was_saved(encoding, name):
    text = f"email;name\r\na@x.org;{name}\r\n"

    assert decode(text.encode(encoding)) == text


def test_a_declared_encoding_is_read_as_browsers_read_it():
    assert decode(b"\x93\x80 5\x94", "iso-8859-1") == "“€ 5”"
    assert decode("Привет".encode("koi8-r"), "KOI8-R") == "Привет"
    assert decode("é".encode(), "no-such-encoding") == "é"


def test_a_stray_byte_spoils_only_itself():
    assert decode("渡轮".encode() + b"\xe9 " + "启航".encode(), "utf-8") == "渡轮\ufffd 启航"


def test_a_german_date_ends_no_sentence():
    first = "Die Fähre kommt am 8. November und nicht früher."

    assert sentences(f"{first} Das ist spät.") == [first, "Das ist spät."]


def test_a_full_stop_inside_a_word_ends_no_sentence():
    first = "Joe Lee, R-W.Va., wrote to Harbour.Com on Monday."

    assert sentences(f"{first} It did not answer.") == [first, "It did not answer."]


def test_chinese_has_pairs_for_words_and_no_spaces_between_sentences():
    assert words("Café 渡轮启航") == ["cafe", "渡轮", "轮启", "启航"]
    assert join_sentences(["开了。", "好。"]) == "开了。好。"


def test_a_text_is_about_a_topic_with_over_half_of_its_words():
    assert is_about("the latest ferry prices", "Ferries are priced by length.")
    assert not is_about("ferry prices", "Ferries are slow.")


def test_a_highlight_bridges_small_words_only():
    assert highlighted("The mayor of the town sold boats.", "A town mayor has boats") == [
        ("The ", False),
        ("mayor of the town", True),
        (" sold ", False),
        ("boats", True),
        (".", False),
    ]


def test_counts():
    assert [counted(count, "story", "stories") for count in (0, 1, 2)] == ["0 stories", "1 story", "2 stories"]
    assert counted(2, "page") == "2 pages"
