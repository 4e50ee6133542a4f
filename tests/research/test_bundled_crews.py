"""The biography, summarizer and crypto crews."""

import random
from datetime import date, timedelta

import pytest
from fakes import ferry_page, page, story

import crewroom

LIFE = (
    "Edda Marsh is a harbour master from Ashby. She opened the first battery ferry route in 2011. "
    "Marsh wrote a handbook on winter crossings. She won the Quay Prize for her rescue work."
)


@pytest.fixture
def wikipedia(web, monkeypatch):
    monkeypatch.setenv("CREWROOM_WIKIPEDIA_URL", web.url)

    def set_pages(pages):
        rows = [{"title": title, "extract": text} for title, text in pages.items()]
        web.serve("/w/api.php", lambda request: {"query": {"search" if "list" in request.query else "pages": rows}})

    return set_pages


def test_a_biography_has_three_cited_highlights_and_no_invention(wikipedia, model):
    wikipedia({"Edda Marsh": LIFE})
    model.says({"first": "Marsh wrote a handbook.", "second": "She won the Quay Prize.", "third": "She died in 1999."})

    text = crewroom.run("biography", name="Edda Marsh").result

    assert text.count(" [1]") == 3 and "/wiki/Edda_Marsh" in text and "1999" not in text


def test_an_ambiguous_name_is_reported_with_the_candidates(wikipedia, model):
    wikipedia({"Edda Marsh (sailor)": LIFE, "Edda Marsh (poet)": "A poet."})

    error = crewroom.run("biography", name="Edda Marsh").error

    assert "(sailor)" in error and "(poet)" in error and not model.requests


def test_a_long_page_is_summarised_whole(web, model):
    lines = [f"On day {day} {line}" for day in range(120) for line in story(day % 10)]
    url = web.serve("/long", page("Ferries", [*lines, "The last boat sank in a gale."]))
    model.script = lambda request: (
        {"points": "The last boat sank." if "sank" in request.prompt else "A route opened."}
        if "<part>" in request.prompt
        else {"summary": "Routes opened.", "main_topics": ["ferries"]}
    )

    result = crewroom.run("summarizer", url=url).result

    assert "The last boat sank." in model.requests[-1].prompt and len(model.requests) > 2
    assert result["summary"] == "Routes opened." and 3 <= len(result["main_topics"]) <= 5


def test_without_a_model_a_summary_is_a_labelled_excerpt(web):
    assert crewroom.run("summarizer", url=web.serve("/a", ferry_page(0))).result["summary"].startswith("Excerpt:")


def test_a_crypto_report_holds_only_its_data_and_names_what_is_missing(web, model, monkeypatch):
    monkeypatch.setenv("CREWROOM_COINBASE_URL", web.url)
    web.serve("/products/BTC-USD/candles", [[1_600_000_000 + 86_400 * n, 0, 0, 0, 100 + n, 7] for n in range(60)])
    model.says({"reasons": "The trend is up. It will reach 9,999.", "risks": "It may fall.", "stance": "bullish"})

    report = crewroom.run("crypto", asset="bitcoin").result

    for part in ("Stance: bullish", "closed at 159.00", "SMA 20: 149.50", "RSI 14: 100.00", "not financial advice"):
        assert part in report
    assert all(part in report for part in ("No prices from Kraken", "News is missing", "Mastodon is missing"))
    assert "9,999" not in report


def test_with_no_data_at_all_no_model_is_called(model):
    assert "There is no data on BTC" in crewroom.run("crypto", asset="BTC").error
    assert not model.requests


@pytest.mark.parametrize("seed", range(25))
def test_a_price_file_reads_the_same_however_it_was_saved(seed, cli, tmp_path):
    chance = random.Random(seed)
    days = [(date(2024, 1, 1) + timedelta(n), round(chance.uniform(1, 90_000), 2)) for n in range(20)]
    separator, spelling = chance.choice(",;\t"), chance.choice(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d %b %Y"])
    marks = chance.choice([{}, str.maketrans(",.", ".,")])
    rows = [f'{day:{spelling}}{separator}"{f"{close:,.2f}".translate(marks)}"' for day, close in days]
    head = [*chance.choice([[], ["My prices", ""]]), chance.choice([str.upper, str.title])(f"date{separator}close")]
    text = chance.choice(["\n", "\r\n"]).join([*head, *rows[:: chance.choice([1, -1])], ""])
    (tmp_path / "p.csv").write_bytes(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))

    read = cli("tool", "fetch_prices", "--asset", "BTC", "--file", "p.csv").json["days"]

    assert [(row["date"], row["close"]) for row in read] == [(str(day), close) for day, close in days]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,Close\n01/02/2024,5\n02/03/2024,6", "line 2: in 01/02/2024 the day could be either"),
        ("Date,Close\n2024-01-01,5\n2024-01-01,6", "line 3: 2024-01-01 is there twice"),
        ("Date,Close\n2024-01-01,cheap", "line 2: 'cheap' is not a number"),
        ("When,What\n1,2", "no row of headings"),
    ],
)
def test_a_bad_price_file_is_refused_with_its_cause(cli, tmp_path, text, cause):
    (tmp_path / "p.csv").write_text(text)

    outcome = cli("run", "crypto", "BTC", "--prices", "p.csv")

    assert outcome.status == 2 and cause in outcome.err
