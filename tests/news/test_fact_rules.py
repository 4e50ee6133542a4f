"""Numbers, dates and names: another spelling, an honest rounding or a translation passes, and a change does not."""

import random

import pytest

from crewroom.news.facts import missing_facts

# What the source has, what may stand for it, and what may not. "|" parts the alternatives.
ENGLISH = [
    ("up to $12.9bn", "nearly $13 billion|about $13bn|$12,900 million", "over $13 billion|$14 billion|€12.9bn"),
    ("22 vans", "about 20 vans|more than 20 vans|twenty-two vans", "nearly 20 vans|20 vans|about 30 vans"),
    ("106 vans", "more than 100 vans|100+ vans|a hundred and six vans", "almost 100 vans|over 110 vans"),
    ("140 crews", "over 100 crews|about 140 crews", "nearly 150 crews|150 crews|about 143 crews"),
    ("1,234,567 fares", "1.2 million fares|1.23m fares|over a million fares", "1.3 million fares|1 million fares"),
    ("nearly 100 vans", "almost 100 vans|about 100 vans", "more than 100 vans"),
    ("Rs 2.5 crore", "Rs 25 million|Rs 2,50,00,000|Rs 250 lakh", "Rs 2.5 million|Rs 2.5 lakh"),
    ("500,000 fares", "half a million fares|five hundred thousand fares", "a million fares"),
    ("1.5 million fares", "one and a half million fares", "two and a half million fares"),
    ("33% of it", "a third of it|one-third of it|33 per cent of it", "half of it|two-thirds of it|a quarter of it"),
    ("half of it", "50% of it", "60% of it|a third of it"),
    ("one in five vans", "20% of vans|a fifth of vans", "25% of vans"),
    ("3.47% more", "3.5% more|about 3.5 percent more", "3% more|3.4% more"),
    ("a repair", "one repair", "2 repairs|two repairs"),
    ("a 30-second film", "a film of thirty seconds", "2 films"),
    ("a pair of vans", "two vans", "three vans"),
    ("vans in 2019", "vans in 2019", "about 2,000 vans"),
    ("its 21st van", "its twenty-first van", "its twenty-third van"),
    (
        "vans on Sept. 30",
        "vans on 30 September|vans on the 30th|vans on 9/30",
        "vans on Oct. 30|vans on Sept. 3|30 vans",
    ),
    ("vans on 2019-09-30", "vans on September 30, 2019|vans in September", "vans on September 30, 2018"),
    ("vans on May 2 and June 9", "vans on the ninth of June", "vans on June 2"),
    ("vans from 28 to 30 June", "vans on June 28", "vans on June 27"),
    ("vans at 15:00", "vans at 3 p.m.", "vans at 4 p.m."),
    ("vans in 2007-11", "vans in 2007-2011", "vans in 2007-2012"),
]
JAPANESE = [
    ("九月三十日に", "9月30日に|９月３０日に|30日に", "9月3日に|10月30日に|8月に"),
    ("1万2000台", "12,000台|一万二千台|1.2万台|1万台以上", "1万3000台|二万台|12万台"),
    ("3億5000万円で", "350,000,000円で|3.5億円で", "3億6000万円で|3億5000万ドルで"),
    ("30％多く", "3割多く|３０パーセント多く", "4割多く|3分の2多く"),
    ("98台", "約100台|100台近く", "100台|100台以上"),
]
CHINESE = [
    ("106辆", "超过100辆|100多辆|一百零六辆|百余辆", "近100辆|一百零七辆"),
    ("35%的", "百分之三十五的|超过三成的|约三分之一的", "百分之四十的|五成的"),
]
GERMAN = [
    ("1.234,5 Tonnen", "1234,5 Tonnen|rund 1.200 Tonnen", "1.243,5 Tonnen|knapp 1.200 Tonnen"),
    ("22 Busse", "zweiundzwanzig Busse|etwa 20 Busse", "dreiundzwanzig Busse"),
    ("am 30. September Busse", "am 30.09. Busse", "am 29.09. Busse|am 30. Oktober Busse"),
]
FRENCH = [("92 bus", "quatre-vingt-douze bus|environ 90 bus", "quatre-vingt-onze bus|près de 90 bus")]
FRAMES = [
    ("The city said that it bought {} for the line.", ENGLISH),
    ("市は{}バスを買った。", JAPANESE),
    ("该市购买了{}公交车。", CHINESE),
    ("Die Stadt hat {} für die Linie gekauft.", GERMAN),
    ("La ville a acheté {} pour la nouvelle ligne.", FRENCH),
]


@pytest.mark.parametrize(("frame", "row"), [(frame, row) for frame, rows in FRAMES for row in rows])
def test_a_figure_may_be_respelled_or_rounded_but_not_changed(frame, row):
    given, right, wrong = row
    source = frame.format(given)

    assert {one: facts for one in right.split("|") if (facts := missing_facts(frame.format(one), source))} == {}
    assert [one for one in wrong.split("|") if not missing_facts(frame.format(one), source)] == []


SOURCE = """Halden Orbital will spend $1.5 billion on twelve tugs, its chief Ilse Maravel said in Vienna on Sept. 30.
The tugs are built in Spain, and the European Space Agency pays 40% of the cost."""
GERMAN_SOURCE = "Die Schulden der Firma Brandner in München sind im März auf 2 Billionen Euro gestiegen."
RUSSIAN_SOURCE = "Президент Зеленский заявил, что страна получит 3 млрд долларов на ремонт мостов."


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Halden Orbital gibt 1,5 Milliarden Dollar für zwölf Weltraumschlepper aus.", SOURCE),
        ("Maravels Firma baut die Schlepper in Spanien, sagte sie am 30. September in Wien.", SOURCE),
        ("Die Europäische Weltraumorganisation zahlt 40 Prozent der Kosten.", SOURCE),
        ("Halden Orbital gastará 1.500 millones de dólares en doce remolcadores hechos en España.", SOURCE),
        ("L'Agence spatiale européenne paiera 40 % des douze remorqueurs, a dit Ilse Maravel à Vienne.", SOURCE),
        ("Halden Orbital将斥资15亿美元在西班牙建造十二艘拖船。", SOURCE),
        ("マラベル氏は9月30日、15億ドルを投じると述べた。", SOURCE),
        ("Компания потратит 1,5 млрд долларов, заявила Маравел в Вене.", SOURCE),
        ("The debts of Brandner in Munich rose to €2 trillion in March.", GERMAN_SOURCE),
        ("President Zelensky said that the country will get $3 billion.", RUSSIAN_SOURCE),
        ("Li Ming said that the firm will invest 5 million yuan.", "负责人李明表示，公司将投资500万元。"),
    ],
)
def test_a_right_translation_passes(claim, source):
    assert missing_facts(claim, source) == []


@pytest.mark.parametrize(
    ("claim", "source", "fact"),
    [
        ("Halden Orbital gibt 1,5 Billionen Dollar für die Schlepper aus.", SOURCE, "the number 1,5 billionen"),
        ("Halden Orbital gastará 1,5 billones de dólares en los remolcadores.", SOURCE, "the number 1,5 billones"),
        ("Halden Orbital achètera treize remorqueurs pour la station.", SOURCE, "the number treize"),
        ("Halden Orbital将斥资1.5亿美元建造拖船。", SOURCE, "the number 1.5亿"),
        ("マラベル氏は10月30日に発表した。", SOURCE, "the date 10月30日"),
        ("The debts of the firm rose to €2 billion.", GERMAN_SOURCE, "the number 2 billion"),
    ],
)
def test_a_wrong_translation_is_refused(claim, source, fact):
    assert missing_facts(claim, source) == [fact]


def test_any_text_is_read_without_an_error():
    chance = random.Random(5)
    numbers = "0 00 1 12 31 2019 1.5 1,000 ٣ ² ½ . , / - : % $ m bn million mil cent half a and third second may Sept"
    others = "百 千 万 億 十 〇 两 点 分之 割 月 日 多 만 ー ヴ ・ 氏 の後任 because succeeded Berg allegedly über de İ"
    pieces = f"{numbers} {others}".split()
    for _ in range(300):
        claim, source = ("".join(one + chance.choice(["", " "]) for one in chance.choices(pieces, k=9)) for _ in "ab")

        assert all(missing_facts(claim, source))
        assert missing_facts(f"{source} ", source) == [], source


def test_each_line_of_a_source_counts_in_its_own_language():
    source = f"The bridge cost 1.5 billion euros and took three years, the city said.\n{GERMAN_SOURCE}"

    assert missing_facts("The debts rose to 2 trillion euros, and the bridge cost 1.5 billion.", source) == []
    assert missing_facts("The debts rose to 2 billion euros.", source) == ["the number 2 billion"]


BANK = "The Federal Reserve left rates unchanged, and the U.S. dollar rose. Acme bought Beta, said chair Ann Lee."


@pytest.mark.parametrize(
    "claim",
    [
        "The Fed kept rates unchanged.",
        "Central Bank Holds Steady As Markets Cheer",
        "Chairwoman Lee spoke about the deal.",
        "The dollar of the United States rose.",
        "Meanwhile, traders watched the ECB and the IMF.",
    ],
)
def test_abbreviations_titles_and_title_case_are_left_to_the_checker(claim):
    assert missing_facts(claim, BANK) == []


@pytest.mark.parametrize(
    "claim", ["Quillon Varga bought Beta.", "The deal pleased Quillon Varga.", "In Quillon Varga, rates stayed."]
)
def test_a_name_of_several_words_needs_one_of_them_in_the_source(claim):
    assert missing_facts(claim, BANK) == ["the name Quillon Varga"]


def test_a_name_of_one_word_is_refused_only_where_no_checker_follows():
    assert missing_facts("Acme bought Boeing today.", BANK) == []
    assert missing_facts("Acme bought Boeing today.", BANK, every_name=True) == ["the name Boeing"]
    assert missing_facts("Rates stayed, said the Fed.", BANK, every_name=True) == []


def test_the_names_of_a_translation_are_left_to_the_checker():
    assert missing_facts("Die Amerikanische Notenbank hat die Zinsen am Ende nicht verändert.", BANK) == []
