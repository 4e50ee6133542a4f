"""What counts as supported by a source."""

import random

import pytest

from crewroom.news import check_claim

SOURCE = """The European Space Agency said on Nov. 18 that it will pay $5 million to Halden Orbital for twenty-one tugs.
Each tug weighs 1,250 kilograms and costs 3.5% less than the model that is built in Japan.
"We can't leave the junk up there," said Ilse Maravel, who leads the U.S. office.
Engineers expect between 3 and 4 million pieces of debris to remain."""
CHINESE = "公司周一宣布，将投资500万元建设三十二座充电站。负责人李明表示，工程明年完工。"
GERMAN = "Die Stadt Kiel kauft für 1.250.000 Euro eine Fähre, und die Fahrt kostet nicht mehr als 3,50 Euro."


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("ESA will pay Halden Orbital $5m for 21 tugs.", SOURCE),
        ("The agency will pay 5,000,000 dollars, it said on November 18.", SOURCE),
        ("Weighing 1250 kilograms, each tug costs 3.50 percent less than the Japanese model.", SOURCE),
        ("Maravel's US office says “we can’t leave the junk” up there.", SOURCE),
        ("Space Agency Orders Tugs From Halden Orbital", SOURCE),
        ("Engineers expect at least three million pieces of debris to remain.", SOURCE),
        ("公司将投资5000000元建设32座充电站。", CHINESE),
        ("李明表示，工程明年完工。", CHINESE),
        ("Kiel kauft für 1,25 Millionen Euro eine Fähre als Verkehrsmittel.", GERMAN),
    ],
)
def test_another_spelling_of_the_same_fact_is_supported(claim, source):
    check = check_claim(claim, source)

    assert check.lacking == ()
    assert check.supported


@pytest.mark.parametrize(
    ("claim", "source", "lacking"),
    [
        ("The agency will pay $5 billion to Halden Orbital.", SOURCE, "the number 5 billion"),
        ("The agency will pay for twelve tugs.", SOURCE, "the number twelve"),
        ("Each tug costs 35% less.", SOURCE, "the number 35"),
        ("The agency will pay $5 million to Boeing.", SOURCE, "the name Boeing"),
        ("The office is led by Baker.", SOURCE, "the name Baker"),
        ('Maravel said "the junk must go".', SOURCE, "the quotation “the junk must go”"),
        ("Maravel said 'the junk must go' today.", SOURCE, "the quotation “the junk must go”"),
        ("The tugs are at https://invented.example/a.", SOURCE, "the link https://invented.example/a"),
        ("公司将投资600万元建设充电站。", CHINESE, "the number 600万"),
        ("Each tug weighs 1,250 tonnes.", SOURCE, "the number 1,250 (ton)"),
        ("The agency will pay €5 million.", SOURCE, "the number 5 million (€)"),
        (
            "It said “engineers expect between 3 and 4 million pieces”.",
            SOURCE,
            "the quotation “engineers expect between 3 and 4 million pieces”",
        ),
        ("Die Stadt kauft die neue Fähre von Jens Brandner.", GERMAN, "the name Jens Brandner"),
    ],
)
def test_what_the_source_lacks_is_named(claim, source, lacking):
    check = check_claim(claim, source)

    assert check.lacking == (lacking,)
    assert not check.supported


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The agency said that it won't pay $5 million to Halden Orbital.", SOURCE),
        ("We can leave the junk up there, said Ilse Maravel.", SOURCE),
        ("负责人李明表示，工程明年不完工。", CHINESE),
        ("Die Fahrt kostet mehr als 3,50 Euro.", GERMAN),
    ],
)
def test_a_flipped_negation_is_caught(claim, source):
    assert not check_claim(claim, source).supported


@pytest.mark.parametrize("term", ["T", "5G", "USB", "wide"])
def test_a_short_term_in_quotes_ends_at_its_own_mark(term):
    source = f"The laptop has a {term} layout for the keys, and it is a return to the older design."

    assert check_claim(f"The laptop has a '{term}' layout, like the 'older design'.", source).lacking == ()


def test_the_verb_of_a_short_headline_is_no_name():
    assert check_claim("ESA Orders Tugs", SOURCE).lacking == ()


def test_the_evidence_is_the_closest_passage_and_an_unrelated_claim_scores_lower():
    close, unrelated = check_claim("Each tug weighs 1,250 kilograms.", SOURCE), check_claim("Cats like milk.", SOURCE)

    assert close.evidence == SOURCE.splitlines()[1]
    assert close.score > unrelated.score and not unrelated.supported


def test_any_number_agrees_with_its_other_spellings_and_no_other_number():
    chance = random.Random(3)
    for _ in range(200):
        number = chance.randrange(1000, 10**9)
        spellings = [f"{number}", f"{number:,}", f"{number:,}".replace(",", "."), f"{number:,}".replace(",", " ")]
        source = f"They sold {chance.choice(spellings)} tickets."

        assert check_claim(f"They sold {chance.choice(spellings[:3])} tickets.", source).supported
        assert not check_claim(f"They sold {number + chance.randint(1, 99):,} tickets.", source).supported


def test_a_text_never_lacks_anything_of_itself():
    chance = random.Random(4)
    pieces = [*SOURCE.split(), *"\"'“”.,%$()[]-", "1.2.3", "五", "万", "İ", "²", "½", "٣", "McX", "a"]
    for _ in range(500):
        text = "".join(chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(chance.randint(0, 12)))

        assert check_claim(text, text).lacking == (), text


def test_a_german_date_does_not_end_the_passage():
    source = "Die Fähre fährt ab dem 8. November und kostet nicht viel."

    assert check_claim("Die Fähre fährt ab November.", source).evidence == source
