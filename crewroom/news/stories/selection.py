"""From articles to the stories of an edition: one for each event, on topic, new, and spread over outlets."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime

from crewroom.news import sample
from crewroom.news.articles import Article, Report, Skip, Source
from crewroom.news.search.request import Request
from crewroom.news.stories.grouping import groups_of, similarity
from crewroom.news.stories.novelty import Earlier, compare
from crewroom.news.stories.relevance import relevance, without_topic
from crewroom.text import is_unspaced

# What is added to a story's relevance, which is from 0 to 1.
_FRESHNESS_BONUS = 0.25
_BONUS_PER_DOUBLING_OF_OUTLETS = 0.3
_SAME_SCRIPT_BONUS = 1
_LAST_HIT_PENALTY = 0.1
_SAME_OUTLET_PENALTY = 0.15
_SAME_SUBJECT_PENALTY = 0.5

_HALF_LIFE_DAYS = 4
_RELEVANCE_IF_NAMED = 0.5


@dataclass
class Selection:
    """The stories, best first, and the articles that are left out."""

    ranked: list[Report] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    is_a_guess: bool = False  # Nothing seemed on topic, so the search was taken at its word.

    def skip(self, articles: list[Article], reason: str) -> None:
        self.skipped += [Skip(url=article.url, reason=reason) for article in articles]


@dataclass
class _Story:
    articles: list[Article]  # Best first.
    score: float  # That of the best.
    is_on_topic: bool


def select(request: Request, articles: list[Article], told: list[Article], named: set[str]) -> Selection:
    """Group articles into stories, and rank those that are on topic and not yet `told`.

    `named` has the links of pages that the person named, which need not be on topic.
    """
    selection = Selection()
    allowed = []
    for article in articles:
        if objection := request.objection(article):
            selection.skip([article], objection)
        else:
            allowed.append(article)

    stories = _stories(request.topic, allowed, named)
    selection.is_a_guess = bool(stories) and not any(story.is_on_topic for story in stories)
    wanted = []
    for story in stories:
        if story.is_on_topic or selection.is_a_guess:
            wanted.append(story)
        else:
            selection.skip(sorted(story.articles, key=allowed.index), "not about the topic")

    reports = []
    scores = []
    for story, earlier in zip(wanted, compare([story.articles for story in wanted], told), strict=True):
        if earlier and not earlier.news:
            selection.skip(story.articles, f"a repeat of “{earlier.told.title}”, which this series has told")
        else:
            outlets = {article.outlet for article in story.articles}
            reports.append(_report(story.articles, earlier))
            scores.append(story.score + _BONUS_PER_DOUBLING_OF_OUTLETS * math.log2(len(outlets)))

    selection.ranked = _diversify(reports, scores)
    return selection


def _stories(topic: str, articles: list[Article], named: set[str]) -> list[_Story]:
    relevances = relevance(topic, articles)
    scores = []
    for index, article in enumerate(articles):
        if article.url in named or sample.is_sample(article.url):
            relevances[index] = max(relevances[index], _RELEVANCE_IF_NAMED)
        scores.append(_score(topic, article, relevances[index], search_rank=index / len(articles)))

    stories = []
    # Every article has the topic's words, so those say nothing about which event it reports.
    for group in groups_of([without_topic(topic, article) for article in articles]):
        group.sort(key=lambda index: -scores[index])
        is_on_topic = any(relevances[index] for index in group)
        stories.append(_Story([articles[index] for index in group], scores[group[0]], is_on_topic))
    return stories


def _score(topic: str, article: Article, on_topic: float, search_rank: float) -> float:
    """How good an article is for the edition. `search_rank` is from 0, for the first hit, to 1."""
    age_days = (datetime.now(UTC) - article.published).days if article.published else 2 * _HALF_LIFE_DAYS
    freshness: float = 0.5 ** (max(age_days, 0) / _HALF_LIFE_DAYS)
    score = on_topic + _FRESHNESS_BONUS * freshness - _LAST_HIT_PENALTY * search_rank
    if is_unspaced(topic) == is_unspaced(article.text):
        score += _SAME_SCRIPT_BONUS
    return score


def _report(articles: list[Article], earlier: Earlier | None) -> Report:
    """A story's report. It is led by the article that has the update, or else by the best."""
    lead = earlier.found_in if earlier and earlier.found_in else articles[0]
    others = [Source.of(article) for article in articles if article is not lead]
    return Report(**dict(lead), also=others, update=earlier.news if earlier else "")


def _diversify(reports: list[Report], scores: list[float]) -> list[Report]:
    """Order them best first, where each choice lowers the others from its outlet and on its subject."""
    similarities = similarity(list(reports))
    remaining = list(range(len(reports)))
    chosen: list[int] = []

    def score_now(index: int) -> float:
        same_outlet = sum(reports[other].outlet == reports[index].outlet for other in chosen)
        nearest = max((float(similarities[index, other]) for other in chosen), default=0)
        return scores[index] - _SAME_OUTLET_PENALTY * same_outlet - _SAME_SUBJECT_PENALTY * nearest

    while remaining:
        best = max(remaining, key=score_now)
        remaining.remove(best)
        chosen.append(best)
    return [reports[index] for index in chosen]
