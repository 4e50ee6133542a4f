"""The embedded model's stories. A scripted server stands in for that model, and a function for the entailment model."""

import os

import pytest
from fakes import page, story

import crewroom
from crewroom.models.choice import Model
from crewroom.news.keyless import restating
from crewroom.news.keyless.restating import is_a_close_restatement

KEPT = "Acme allegedly bought Beta for $4 million in the spring and did not tell its staff, the union said on Monday"
PASSAGE = f"{KEPT}, ending weeks of silence."


@pytest.fixture(autouse=True)
def entailed(monkeypatch):
    probability = [0.99]
    monkeypatch.setattr(restating, "entailment", lambda _passage, _sentence: probability[0])
    monkeypatch.setattr(restating, "fetch", lambda: True)
    return probability


@pytest.fixture
def embedded(model, monkeypatch):
    endpoint = Model("embedded", "small", os.environ["CREWROOM_MODEL_URL"], "key")
    monkeypatch.setattr("crewroom.models.local.embedded.start", lambda *_: endpoint)
    monkeypatch.setenv("CREWROOM_MODEL", "embedded")
    return model


def test_a_shortened_sentence_stands_if_the_entailment_model_agrees(entailed):
    sentence = f"{KEPT}."
    assert is_a_close_restatement(sentence, PASSAGE)
    entailed[0] = 0.6
    assert not is_a_close_restatement(sentence, PASSAGE)


@pytest.mark.parametrize(
    "sentence",
    [
        "Acme bought Beta for $4 million and did not tell its staff, the union said.",
        "Acme allegedly bought Beta for $4 million and did tell its staff, the union said.",
        "Acme allegedly bought Beta for $4 million in the spring and did not tell its staff.",
        "Acme allegedly bought Beta in the spring and did not tell its staff, the union said.",
        "Beta allegedly bought Acme for $4 million and did not tell its staff, the union said.",
        "Acme allegedly bought Beta for $4 billion and did not tell its staff, the union said.",
        "Acme allegedly bought failing Beta and did not tell its staff, the union said.",
        "Acme allegedly bought Beta for $4 million in the spring and did not tell its staff, the union said.",
        "The union said on Monday, ending weeks of silence.",
        "",
    ],
)
def test_a_sentence_that_strays_does_not_stand(sentence):
    assert not is_a_close_restatement(sentence, PASSAGE)


def test_the_embedded_model_only_restates_and_the_opening_needs_no_mark(embedded, ferries):
    def restate(request):
        return request.json["messages"][-1]["content"].replace("21 minutes", "no time")

    embedded.script = restate
    edition = crewroom.run("newsletter", topic="ferries", stories=2).result

    assert [(sentence["text"], sentence["verdict"]) for sentence in edition["stories"][0]["sentences"]] == [
        ("The harbour of Ashby opened a new ferry route on Monday.", "supported"),
        ("The crossing takes 21 minutes.", "excerpt"),
    ]
    assert (edition["intro"], edition["doubtful_opening"]) == ("New ferry for Ashby. New ferry for Brill.", [])
    assert "failed_steps" not in edition
    assert len(embedded.requests) == 4 and not embedded.asked(story(0)[1])


def test_an_article_in_another_language_is_an_excerpt(embedded, found):
    text = "De haven van Ashby heeft maandag een nieuwe veerdienst geopend, die de gemeente heeft betaald."
    found(
        page(
            "Nieuwe veerboot",
            [
                text,
                "De overtocht duurt twintig minuten en de boot vaart op batterijen.",
                "Kaartjes zijn te koop op de kade, ook in het weekend.",
            ],
        )
    )
    [told] = crewroom.run("newsletter", topic="veerboot", stories=1).result["stories"]

    assert (told["sentences"][0]["text"], embedded.requests) == (text, [])
    assert told["note"] == "An excerpt, because the embedded model can be checked only in English."
