"""How a sentence is scored where no rule objects, and what the models are given to read."""

import pytest

from crewroom.news import check_claim

FERRY = """Council buys an electric ferry
The council bought the ferry from a shipyard in Kiel after the old boat sank.
It will carry 200 passengers across the bay from May."""
JAPANESE = """市議会は月曜日、新しい電動フェリーの購入を決めた。
古い船は昨年の嵐で沈没した。
港の商店街では観光客の減少が続いている。
市長は図書館の建て替えを来年に延期すると発表した。"""


@pytest.fixture
def entailment(monkeypatch):
    """Stands in for the model: it answers with `probability`, and keeps what it was asked."""

    def answer(passage, sentence):
        answer.questions.append((passage, sentence))
        return answer.probability

    answer.questions = []
    answer.probability = 0.99
    monkeypatch.setattr("crewroom.models.local.entailment.entailment", answer)
    return answer


def test_the_model_can_veto_the_words_of_the_source(entailment):
    claim = "The council bought the ferry from a shipyard in Kiel."
    assert check_claim(claim, FERRY).supported

    entailment.probability = 0.1
    assert not check_claim(claim, FERRY).supported


def test_a_rule_overrules_the_model_and_lowers_the_score(entailment):
    right = check_claim("It will carry 200 passengers.", FERRY)
    wrong = check_claim("It will carry 300 passengers.", FERRY)

    assert right.supported and not wrong.supported
    assert wrong.score < right.score


def test_a_copy_costs_no_model_call(entailment):
    assert check_claim(FERRY.splitlines()[1], FERRY).score == 1
    assert entailment.questions == []


@pytest.mark.parametrize("source", ["", " \n", "\u200b"])
def test_an_empty_source_supports_nothing(entailment, source):
    assert not check_claim("It was bought.", source).supported


@pytest.mark.parametrize("padding", ["", "\n週末は晴れて、気温も上がる見込みだ。" * 100])
@pytest.mark.parametrize(
    ("claim", "is_supported"),
    [
        ("市議会は新しい電動フェリーの購入を決めた。", True),
        ("市議会、電動フェリー購入", True),
        ("観光客の減少が続いているため、市長は電動フェリーの購入を延期し、商店街の建て替えを決めたとみられる。", False),
        ("猫が好き。", False),
    ],
)
def test_a_japanese_sentence_must_rest_on_one_passage_of_a_source_of_any_length(claim, is_supported, padding):
    assert check_claim(claim, JAPANESE + padding).supported == is_supported


def test_without_the_embedding_model_a_translation_is_not_passed():
    check = check_claim("Die Fähre soll ab Mai 300 Fahrgäste über die Bucht bringen.", FERRY)

    assert not check.supported
    assert check.lacking == ("the number 300",)


@pytest.mark.model
def test_a_translation_finds_its_evidence_by_meaning(small_models):
    assert check_claim("The old ship sank in a storm last year.", JAPANESE).evidence == JAPANESE.splitlines()[1]
    assert check_claim("Die Fähre soll ab Mai 200 Fahrgäste über die Bucht bringen.", FERRY).supported
    assert not check_claim("Die Lehrer streiken für höhere Löhne und kleinere Klassen.", FERRY).supported


def test_a_dropped_hedge_marks_a_sentence_but_is_no_lacking_fact(entailment):
    claim = "The captain stole the money from the harbour office."
    plain = check_claim(claim, "On Monday the captain stole the money from the harbour office.")
    doubted = check_claim(claim, "Allegedly the captain stole the money from the harbour office.")

    assert plain.supported and not doubted.supported
    assert doubted.lacking == ()


def test_a_close_copy_that_the_model_overlooks_is_read_again_beside_its_original(monkeypatch):
    original = FERRY.splitlines()[1]
    monkeypatch.setattr(
        "crewroom.models.local.entailment.entailment", lambda passage, _: 0.99 if passage == original else 0.01
    )

    assert check_claim("The council bought the ferry from a shipyard in Kiel.", FERRY).supported
    assert not check_claim("A shipyard in Kiel sank the council's old boat.", FERRY).supported
