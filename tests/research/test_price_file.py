"""Prices from a CSV file."""

import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from crewroom.errors import InputError
from crewroom.research.markets.price_file import from_file


def read(text, encoding="utf-8"):
    Path("prices.csv").write_bytes(text.encode(encoding))
    return [(str(day.date), day.close, day.volume) for day in from_file("prices.csv").days]


def test_a_price_file_reads_the_same_however_it_was_saved():
    chance = random.Random(1)
    for _ in range(60):
        days = [(date(2024, 1, 1) + timedelta(n), round(chance.uniform(1, 90_000), 2)) for n in range(20)]
        separator = chance.choice(",;\t")
        spelling = chance.choice(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"])
        marks = chance.choice([{}, str.maketrans(",.", ".,")])

        title = chance.choice([[], ["My prices", ""]])
        headings = chance.choice([str.upper, str.title])(f"date{separator}close")
        rows = [f'{day:{spelling}}{separator}"{f"{close:,.2f}".translate(marks)}"' for day, close in days]
        chance.shuffle(rows)
        text = chance.choice(["\n", "\r\n"]).join([*title, headings, *rows, ""])
        encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16"])

        assert read(text, encoding) == [(str(day), close, None) for day, close in days], text


@pytest.mark.parametrize("cell", ["1704153600", "1704153600000", "45293", "2024年1月2日", "2024-01-02T23:30:00-05:00"])
def test_each_spelling_of_the_second_of_january_is_read(cell):
    assert read(f"Date,Close\n{cell},5") == [("2024-01-02", 5, None)]


def test_currency_signs_and_scales_are_read_and_rows_without_a_price_are_passed_over():
    text = 'Date,Price (USD),Vol.\n2024-01-01,"$1,250.5",1.5K\n2024-01-02,n/a,3\n2024-01-03,7,-\nTotal,9,9\nA note'

    assert read(text) == [("2024-01-01", 1250.5, 1500), ("2024-01-03", 7, None)]


def test_a_volume_that_could_be_a_fraction_is_taken_for_thousands():
    assert read("Datum;Kurs;Volumen\n01.02.2024;5,5;1.250") == [("2024-02-01", 5.5, 1250)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Close\n01/02/2024,5\n02/03/2024,6", "line 2: in 01/02/2024 the day could be either"),
        ("Date,Close\n13/01/2024,5\n01/14/2024,6", "line 3: '01/14/2024' is not a date like the others"),
        ("Date,Close\nMay 2024,5", "line 2: 'May 2024' is not a date"),
        ("Date,Close\n2024-01-01,5\n2024-01-01,6", "line 3: 2024-01-01 is there twice"),
        ("Date;Close\n2024-01-01;1.250", "line 2: 1.250 could be thousands or a fraction"),
        ("Date,Close\n2024-01-01,1,250.5", "line 2: more cells than headings"),
        ("Date,Open,Close\n2024-01-01,5", "line 2: the row is cut short"),
        ("Date,Close\n2024-01-01,0", "line 2: a price must be above zero"),
        ("Date,Close\n", "it has headings, but no prices"),
        ("When,What\n1,2", "no row of headings"),
    ],
)
def test_a_bad_price_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
