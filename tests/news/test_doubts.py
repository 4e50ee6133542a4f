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
        ("The line opens to riders.", "On May 3 the line opens to riders."),
        ("The clerk took the money.", "The clerk allegedly took the money. A jury found that he took the money."),
        ("The storm killed nine in the north.", "The storm claimed the lives of nine in the north."),
    ],
)
def test_a_hedge_on_other_words_is_no_objection(claim, source):
    assert doubts(claim, source) == []
