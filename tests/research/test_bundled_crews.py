"""The biography, summarizer and crypto crews."""

import re

import pytest
from fakes import ferry_page, page, story
from scripted import in_markdown, paraphrasing, rounding, silent, with_a_checker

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


def highlights(_request):
    return {
        "first": "She opened the first battery ferry route in 2011.",
        "second": "Marsh trained 214 pilots.",
        "third": "She won the Quay Prize.",
    }


@pytest.mark.parametrize(
    ("habit", "first_line", "excerpts"),
    [
        (paraphrasing, "- She launched the first battery ferry service in 2011. [1]", 0),
        (in_markdown, "- She opened the first battery ferry route in 2011. [1]", 0),
        (rounding, "- She won the Quay Prize. [1]", 2),
    ],
)
def test_a_biography_keeps_other_words_but_no_markdown_or_other_numbers(wikipedia, model, habit, first_line, excerpts):
    wikipedia({"Edda Marsh": f"{LIFE} Marsh trained 214 pilots."})
    model.script = with_a_checker(habit(highlights))

    text = crewroom.run("biography", name="Edda Marsh").result

    assert text.splitlines()[2] == first_line and text.count("Excerpt:") == excerpts
    assert "*" not in text and "nearly" not in text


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

    model.script = with_a_checker(model.script)
    result = crewroom.run("summarizer", url=url).result

    assert "The last boat sank." in model.requests[-2].prompt and len(model.requests) > 2
    assert result["summary"] == "Routes opened." and 3 <= len(result["main_topics"]) <= 5


@pytest.mark.parametrize(
    ("habit", "summary"),
    [
        (
            paraphrasing,
            "On Monday, Brill's harbour launched a new ferry service. The trip lasts 22 minutes.",
        ),
        (in_markdown, "The harbour of Brill opened a new ferry route on Monday. The crossing takes 22 minutes."),
        (rounding, "The harbour of Brill opened a new ferry route on Monday."),
    ],
)
def test_a_summary_keeps_other_words_but_no_markdown_or_other_numbers(web, model, habit, summary):
    model.script = with_a_checker(
        habit(lambda _: {"summary": story(1)[0], "main_topics": ["ferries", "120 passengers", "harbours"]})
    )

    result = crewroom.run("summarizer", url=web.serve("/a", ferry_page(1))).result

    assert result["summary"] == summary
    assert len(result["main_topics"]) == 3 and not re.search(r"\*|nearly", str(result))


def test_without_a_model_a_summary_is_a_labelled_excerpt(web):
    assert crewroom.run("summarizer", url=web.serve("/a", ferry_page(0))).result["summary"].startswith("Excerpt:")


@pytest.fixture
def rising_prices(web, monkeypatch):
    monkeypatch.setenv("CREWROOM_COINBASE_URL", web.url)
    web.serve("/products/BTC-USD/candles", [[1_600_000_000 + 86_400 * n, 0, 0, 0, 100 + n, 7] for n in range(60)])


def test_a_crypto_report_holds_only_its_data_and_names_what_is_missing(rising_prices, model):
    model.says({"reasons": "The trend is up. It will reach 9,999.", "risks": "It may fall.", "stance": "bullish"})

    report = crewroom.run("crypto", asset="bitcoin").result

    for part in ("Stance: bullish", "closed at 159.00", "SMA 20: 149.50", "RSI 14: 100.00", "not financial advice"):
        assert part in report
    assert all(part in report for part in ("No prices from Kraken", "News is missing", "Mastodon is missing"))
    assert "9,999" not in report


@pytest.mark.parametrize(
    ("habit", "stance"),
    [
        (paraphrasing, "Stance: bullish. It launched higher. It gained 23.3% in 30 days."),
        (in_markdown, "Stance: bullish. It opened higher. It gained 23.3% in 30 days."),
        (rounding, "Stance: bullish. It opened higher."),
    ],
)
def test_a_stance_keeps_other_words_but_no_markdown_or_other_numbers(rising_prices, model, habit, stance):
    view = {"reasons": "It opened higher. It gained 23.3% in 30 days.", "risks": "It may fall.", "stance": "bullish"}
    model.script = habit(lambda _: view)

    assert crewroom.run("crypto", asset="BTC").result.split("\n\n")[1] == stance


def test_headlines_and_posts_reach_the_report(rising_prices, web, found, model, monkeypatch):
    (link,) = found(ferry_page(0))
    monkeypatch.setenv("CREWROOM_MASTODON_URL", web.url)
    web.serve("/api/v1/timelines/tag/bitcoin", [{"content": f"<p>Post {number}</p>"} for number in range(45)])
    model.says("Little is new.", "People are calm.", {"reasons": "It is calm.", "risks": "Few.", "stance": "neutral"})

    report = crewroom.run("crypto", asset="BTC").result

    assert "News\nFound 1 headline.\nLittle is new." in report and f"- Hit 0: {link}" in report
    assert "Mastodon: 40 posts or more" in report and "People are calm." in report
    assert "Post 0" in model.requests[1].prompt and "Little is new." not in model.requests[1].prompt


@pytest.mark.parametrize("crew", ["biography", "summarizer", "crypto"])
def test_a_model_that_says_nothing_fails_the_run(wikipedia, rising_prices, web, model, crew):
    wikipedia({"Edda Marsh": LIFE})
    page_url = web.serve("/a", ferry_page(0))
    inputs = {"biography": {"name": "Edda Marsh"}, "summarizer": {"url": page_url}, "crypto": {"asset": "BTC"}}
    model.script = silent

    run = crewroom.run(crew, **inputs[crew])

    assert run.status == "failed" and "answer was empty" in run.error


def test_with_no_data_at_all_no_model_is_called(model):
    assert "There is no data on BTC" in crewroom.run("crypto", asset="BTC").error
    assert not model.requests


def test_a_price_file_takes_the_exchanges_place_and_a_bad_one_stops_the_run_early(cli, tmp_path):
    (tmp_path / "good.csv").write_text("Date,Close\n2024-01-01,5\n2024-01-02,6")
    (tmp_path / "bad.csv").write_text("Date,Close\n2024-01-01,cheap")

    good = cli("run", "crypto", "BTC", "--prices", "good.csv")
    bad = cli("run", "crypto", "BTC", "--prices", "bad.csv")

    assert "closed at 6.00 on 2024-01-02 (good.csv, 2 days of prices)" in good.out
    assert bad.status == 2 and "bad.csv, line 2: 'cheap' is not a number" in bad.err


def test_a_surname_alone_makes_no_source(wikipedia, web, monkeypatch):
    market = ["Shares rose after the opening bell. Adam Smith rang the Bell for Acme.", *story(0)]
    monkeypatch.setenv("SERPER_API_KEY", "key-0123456789")
    monkeypatch.setenv("CREWROOM_SERPER_URL", web.url)
    web.serve("/search", {"organic": [{"title": "Stocks", "link": web.serve("/stocks", page("Stocks", market))}]})
    wikipedia({"Opening bell": market[0]})

    assert crewroom.run("biography", name="Adam Bell").error.startswith("No sources on “Adam Bell”")


def test_the_summarizer_takes_the_link_from_a_sentence(web):
    run = crewroom.run("summarizer", url=f"Summarise {web.serve('/ferry', ferry_page(0))}, please", model="none")

    assert run.result["summary"].count("Ashby")
