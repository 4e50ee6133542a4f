"""What makes a sentence doubtful without proving it wrong: a dropped hedge, an invented cause, the wrong person."""

import pytest

from crewroom.news.factcheck.rules import doubts

# The source, the claim without the hedge, and the claim with it in other words.
HEDGED = [
    ("The clerk allegedly took $4,000 from the till.", "The clerk took $4,000.", "Police say the clerk took $4,000."),
    ("Prosecutors allege that he forged the deed.", "He forged the deed.", "He is accused of forging the deed."),
    ("Varn is reportedly selling its port.", "Varn is selling its port.", "Varn is said to be selling its port."),
    ("The strike may last until June.", "The strike will last until June.", "The strike could last until June."),
    ("The union accused him of hiding the report.", "He hid the report.", "He allegedly hid the report."),
    ("Rivals accused Tom Lee of rigging the vote.", "Tom Lee Rigs Vote", "Tom Lee Accused Of Rigging Vote"),
    ("The mayor allegedly took bribes.", "The mayor took bribes and may resign.", "The mayor may have taken bribes."),
    ("Varn hinted it will close two depots.", "Varn will close two depots.", "Varn may close two depots."),
    ("Varn plans to close two depots.", "Varn closed two depots.", "Varn to close two depots"),
    ("The fire was a suspected arson attack.", "The fire was arson.", "The fire may have been arson."),
    ("The army claims its troops took the town.", "Troops took the town.", "The army says troops took the town."),
    ("The dam is unsafe, according to a rival firm.", "The dam is unsafe.", "A rival firm says the dam is unsafe."),
    (
        "Der Kassierer soll das Geld aus der Kasse gestohlen haben.",
        "Der Kassierer hat das Geld aus der Kasse gestohlen.",
        "Der Kassierer hat das Geld angeblich gestohlen.",
    ),
    (
        "Le maire aurait détourné des fonds publics.",
        "Le maire a détourné des fonds publics.",
        "Le maire est soupçonné d'avoir détourné des fonds publics.",
    ),
    (
        "La huelga podría durar hasta el verano.",
        "La huelga durará hasta el verano.",
        "La huelga puede durar hasta el verano.",
    ),
    ("该经理涉嫌挪用公司资金。", "该经理挪用了公司资金。", "该经理被指挪用公司资金。"),
    (
        "元社員は会社の資金を着服した疑いがある。",
        "元社員は会社の資金を着服した。",
        "元社員は会社の資金を着服したとされる。",
    ),
]


@pytest.mark.parametrize(("source", "flat", "hedged"), HEDGED)
def test_a_hedge_has_to_survive_in_some_wording(source, flat, hedged):
    assert "drops the hedge" in doubts(flat, source)[0]
    assert doubts(hedged, source) == []
    assert doubts(source, source) == []


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The clerk was arrested on Monday.", "The clerk, who allegedly took $4,000, was arrested on Monday."),
        ("The bridge closed on Monday.", "The bridge closed on Monday and repairs may take a year."),
        ("A man was arrested at the port.", "The alleged thief, a man of 40, was arrested at the port."),
        ("Varn has a stake in the port.", "Varn is reportedly selling its stake in the port."),
        ("The line opens to riders.", "On May 3 the line opens to riders."),
        ("The clerk took the money.", "The clerk allegedly took the money. A jury found that he took the money."),
        ("The storm killed nine in the north.", "The storm claimed the lives of nine in the north."),
    ],
)
def test_a_hedge_on_other_words_is_no_objection(claim, source):
    assert doubts(claim, source) == []


TRAM = """The city closed the tram line on Monday after a storm damaged the wires. Buses will run instead.
Shops are open as usual. Schools are too. The mayor opened a library. Ticket prices rose in January."""


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The city closed the tram line because drivers went on strike.", TRAM),
        ("Due to a lack of money, the city closed the tram line.", TRAM),
        ("The city closed the tram line because ticket prices rose.", TRAM),
        ("Ticket prices rose, and as a result the city closed the tram line.", TRAM),
        ("Die Stadt sperrt die Brücke, weil Geld fehlt.", "Die Stadt sperrt die Brücke am Montag für den Verkehr."),
        ("由于资金短缺，该市关闭了电车线路。", "该市周一关闭了电车线路。"),
        ("資金が不足したため、市は路線を閉鎖した。", "市は月曜日に路線を閉鎖した。"),
    ],
)
def test_a_cause_that_the_source_does_not_give_is_doubted(claim, source):
    assert "gives a cause" in doubts(claim, source)[0]


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("The city closed the tram line because of storm damage.", TRAM),
        ("The tram line is due to open again.", TRAM),
        ("The port shut because of fog.", "The port shut on Monday. Officials blamed the fog."),
        ("由于暴雨，该市关闭了电车线路。", "受暴雨影响，该市周一关闭了电车线路。"),
    ],
)
def test_a_cause_that_the_source_gives_in_other_words_is_not(claim, source):
    assert doubts(claim, source) == []


OFFICE = """Prosecutor Anna Lind, who succeeded Tomas Berg in May, is reviewing the curfew order.
Her office says that the order may be unlawful. Berg retired to teach law.
Mayor Paul Okafor defended the curfew at a council meeting. Union leader Rita Gomez called the plan reckless."""


@pytest.mark.parametrize(
    ("claim", "source", "name"),
    [
        ("Berg reviews curfew order", OFFICE, "Berg"),
        ("Tomas Berg Reviews Curfew Order", OFFICE, "Berg"),
        ("Prosecutor Berg's office says the order may be unlawful.", OFFICE, "Berg"),
        ("The curfew is under review by Berg.", OFFICE, "Berg"),
        ("Gomez defends curfew", OFFICE, "Gomez"),
        ("The plan is reckless, said Okafor.", OFFICE, "Okafor"),
        ("At a meeting of the council, Rita Gomez defended the curfew.", OFFICE, "Gomez"),
        ("Berg prüft die Sperre.", "Anna Lind, die Nachfolgerin von Tomas Berg, prüft die Sperre der Stadt.", "Berg"),
        ("ベルク氏は外出禁止令を見直す。", "ベルク氏の後任のリンド氏は、外出禁止令を見直す。", "ベルク"),
        ("王强正在审查宵禁令。", "接替王强的检察官李明正在审查宵禁令。", "王强"),
    ],
)
def test_the_wrong_person_is_doubted(claim, source, name):
    assert f"{name} what the source says of someone else" in doubts(claim, source)[0]


@pytest.mark.parametrize(
    "claim",
    [
        "Lind reviews curfew order",
        "Lind's office says the order may be unlawful.",
        "Berg's successor is reviewing the curfew order.",
        "Berg retired and now teaches law.",
        "Okafor Defends Curfew",
        "Gomez called the plan reckless, while Okafor defended the curfew.",
    ],
)
def test_the_right_person_is_not(claim):
    assert doubts(claim, OFFICE) == []
