"""A choice of stories with no editor: on the topic by their embeddings, one for each event, and new to the series."""

from statistics import mode

from crewroom.language import language_of
from crewroom.models.local.embeddings import embed, is_fetched
from crewroom.news.choose import Candidates, Choice, Found, Pitch, Slot, repeat_of
from crewroom.news.facts import missing_facts
from crewroom.news.keyless.grouping import SURELY_THE_SAME, groups_of, similarity
from crewroom.news.model import Article, Told
from crewroom.news.passages import prose
from crewroom.news.read.metadata import says_withdrawn
from crewroom.news.relevance import Fit, relevance
from crewroom.text import key_words

# The embedding model carries these over to other words and languages.
_REPORTS = [
    "The company said on Tuesday that its sales had risen",
    "Officials announced the decision on Monday, after talks failed",
    "Researchers have found the cause, according to a study published today",
    "The team won the match on Sunday",
]
_FILLER = [
    "The best deals today: save 30% on these products, now on sale",
    "How to get started: ten tips that you should know",
    "We are pleased to announce our new solution, as a leading provider",
    "In this post I share my own thoughts and experience",
]


def choose_by_meaning(candidates: Candidates) -> Choice:
    found = candidates.found
    scores = {slot.title: _on_topic(slot, found) for slot in candidates.slots}
    choice = Choice(stories=[], is_keyless=True)
    if not any(scores.values()) and not any(one.picked_for for one in found):
        scores = {slot.title: _from_services(slot, found) for slot in candidates.slots}
        choice.note = "None of the articles seems to be about the topic. They are what the sources gave."
    elif any(slot.topic for slot in candidates.slots) and not is_fetched():
        choice.note = "The model that judges meaning could not be fetched, so words decided what is on topic."

    unfit = {place: reason for place, one in enumerate(found) if (reason := _needs_a_reader(one.article))}
    places = sorted({place for own in scores.values() for place in own} - unfit.keys())
    choice.reasons = {place + 1: "not about the topic" for place in range(len(found)) if place not in places}
    choice.reasons |= {place + 1: reason for place, reason in unfit.items()}
    topics = " ".join(slot.topic for slot in candidates.slots).strip()
    groups = groups_of([found[place].article for place in places], topics) if places else []
    best = {place: max(own.get(place, 0) for own in scores.values()) for place in places}
    events = _ranked([[places[index] for index in group] for group in groups], found, best)

    for event, earlier in zip(events, _told_of(events, found, candidates.told), strict=True):
        pitch = Pitch(
            articles=[place + 1 for place in event], updates=candidates.told.index(earlier) + 1 if earlier else None
        )
        pitch.update = _news_in(found[event[0]], earlier) if earlier else ""
        if earlier and not pitch.update:
            choice.reasons |= dict.fromkeys(pitch.articles, repeat_of(earlier))
        else:
            pitch.section = _section_for(event, scores, candidates.slots, choice.stories)
            choice.stories.append(pitch)
    return choice


def _needs_a_reader(article: Article) -> str:
    """Why the article's own opening may state what its publisher holds to be false."""
    if article.genre == "fact check":
        return "a fact check, which opens with the claim that it examines"
    return "its publisher has withdrawn it" if says_withdrawn(article.note) else ""


def _on_topic(slot: Slot, found: list[Found]) -> dict[int, float]:
    """The score of each of the slot's articles that is on its topic, by its place. A feed's has to be clearly so."""
    places = [place for place, one in enumerate(found) if slot.title in one.sections]
    judgements = relevance(slot.topic, [found[place].article.with_title for place in places]) if places else []
    scores = {}
    for place, (fit, score) in zip(places, judgements, strict=True):
        one = found[place]
        if one.is_named or one.picked_for or fit >= (Fit.CLEAR if one.is_entry else Fit.POSSIBLE):
            scores[place] = score
    return scores


def _from_services(slot: Slot, found: list[Found]) -> dict[int, float]:
    return {place: 0 for place, one in enumerate(found) if slot.title in one.sections and not one.is_entry}


def _ranked(events: list[list[int]], found: list[Found], on_topic: dict[int, float]) -> list[list[int]]:
    """The events, and the articles of each, best first. News in the main language leads.

    Then an article counts by how many others it beats in being on the topic and in reading like a report, and an
    event by its best article and its number of outlets.
    """
    language = mode(language_of(one.article.text) for one in found)
    like_a_report = {place: _likeness_to_a_report(found[place].article.with_title) or 0 for place in on_topic}

    def of_article(place: int) -> tuple[bool, bool, int, float]:
        article = found[place].article
        merit = _standing(place, on_topic) * _standing(place, like_a_report)
        return article.genre == "news", language_of(article.text) == language, merit, like_a_report[place]

    def of_event(event: list[int]) -> tuple[bool, bool, int, float]:
        is_news, is_in_the_language, merit, likeness = of_article(event[0])
        return is_news, is_in_the_language, merit * len({found[place].article.outlet for place in event}), likeness

    return sorted((sorted(event, key=of_article, reverse=True) for event in events), key=of_event, reverse=True)


def _standing(place: int, scores: dict[int, float]) -> int:
    return sum(score <= scores[place] for score in scores.values())


def _likeness_to_a_report(text: str) -> float | None:
    """Above 0 if it reads more like a report than like filler. None if the embedding model cannot be had."""
    vectors = embed([text, *_REPORTS, *_FILLER])
    if vectors is None:
        return None
    cosines = vectors[1:] @ vectors[0]
    return float(cosines[: len(_REPORTS)].mean() - cosines[len(_REPORTS) :].mean())


def _told_of(events: list[list[int]], found: list[Found], told: list[Told]) -> list[Told | None]:
    """For each event, the story in which the series has told it."""
    earlier = [(story, article) for story in told for article in story.articles]
    if not earlier:
        return [None] * len(events)
    articles = [*(one.article for one in found), *(article for _story, article in earlier)]
    scores = similarity(articles)[: len(found), len(found) :]
    likeness = [scores[event].mean(axis=0) for event in events]
    return [earlier[row.argmax()][0] if row.max() >= SURELY_THE_SAME else None for row in likeness]


def _news_in(one: Found, told: Told) -> str:
    """A sentence that makes it an update: news that was added to the told text, or a later lead with a new fact."""
    known = "\n".join(article.with_title for article in told.articles)
    for sentence in one.added:
        shared = key_words(sentence) & key_words(known)
        likeness = _likeness_to_a_report(sentence)
        is_a_report = len(shared) > 1 if likeness is None else likeness > 0
        if is_a_report and (len(shared) < len(key_words(sentence)) / 2 or missing_facts(sentence, known)):
            return sentence

    lead = "".join(prose(one.article)[:1])
    return lead if missing_facts(lead, known) and not _is_older(one.article, told.articles) else ""


def _is_older(article: Article, others: list[Article]) -> bool:
    return any(article.published and other.published and article.published < other.published for other in others)


def _section_for(event: list[int], scores: dict[str, dict[int, float]], slots: list[Slot], chosen: list[Pitch]) -> str:
    """Of the sections that found the event, one that has room, and then the one whose own topic it fits best."""

    def rank(slot: Slot) -> tuple[bool, bool, float]:
        has_room = sum(pitch.section == slot.title for pitch in chosen) < slot.limit
        return has_room, bool(slot.topic), max(scores[slot.title].get(place, 0) for place in event)

    return max((slot for slot in slots if not scores[slot.title].keys().isdisjoint(event)), key=rank).title
