"""From articles to the stories of an edition: one for each event, on topic, new, and spread over outlets."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime

from crewroom.news import sample
from crewroom.news.articles import Article, Report, Skip, Source
from crewroom.news.search.request import Request
from crewroom.news.stories.grouping import groups_of, likeness
from crewroom.news.stories.novelty import compare
from crewroom.news.stories.relevance import relevance, without_topic
from crewroom.text import is_unspaced

_FRESHNESS, _BREADTH, _SEARCH_ORDER, _SAME_SCRIPT = 0.25, 0.3, 0.1, 1
_SAME_OUTLET, _SAME_SUBJECT = 0.15, 0.5
_HALF_LIFE_DAYS = 4


@dataclass
class Selection:
    ranked: list[Report] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    is_a_guess: bool = False  # Nothing seemed on topic, so the search was taken at its word.


def select(request: Request, articles: list[Article], told: list[Article], named: set[str]) -> Selection:
    """`named` has the links of pages that the person named, which need not be on topic."""
    selection, objections = Selection(), [request.objection(article) for article in articles]
    selection.skipped = [Skip(url=one.url, reason=why) for one, why in zip(articles, objections, strict=True) if why]
    articles = [article for article, why in zip(articles, objections, strict=True) if not why]
    scores = [
        max(score, 0.5) if article.url in named or sample.is_sample(article.url) else score
        for article, score in zip(articles, relevance(request.topic, articles), strict=True)
    ]
    selection.is_a_guess = bool(articles) and not any(scores)
    groups = []
    # Every article has the topic's words, so those say nothing about which event it reports.
    for group in groups_of([without_topic(request.topic, article) for article in articles]):
        if selection.is_a_guess or any(scores[place] for place in group):
            groups.append(sorted(group, key=lambda place: -_standing(request, articles, scores, place)))
        else:
            selection.skipped += [Skip(url=articles[place].url, reason="not about the topic") for place in group]
    stories = [[articles[place] for place in group] for group in groups]
    worth: list[tuple[float, Report]] = []
    for group, story, earlier in zip(groups, stories, compare(stories, told), strict=True):
        if earlier and not earlier.news:
            reason = f"a repeat of “{earlier.told.title}”, which this series has told"
            selection.skipped += [Skip(url=article.url, reason=reason) for article in story]
            continue
        lead = (earlier and earlier.found_in) or story[0]
        also = [Source.of(article) for article in story if article is not lead]
        breadth = _BREADTH * math.log2(len({article.outlet for article in story}))
        report = Report(**dict(lead), also=also, update=earlier.news if earlier else "")
        worth.append((_standing(request, articles, scores, group[0]) + breadth, report))
    selection.ranked = _spread(worth)
    return selection


def _standing(request: Request, articles: list[Article], scores: list[float], place: int) -> float:
    article = articles[place]
    age = (datetime.now(UTC) - article.published).days if article.published else 2 * _HALF_LIFE_DAYS
    return float(
        scores[place]
        + _FRESHNESS * 0.5 ** (max(age, 0) / _HALF_LIFE_DAYS)
        - _SEARCH_ORDER * place / len(articles)
        + _SAME_SCRIPT * (is_unspaced(request.topic) == is_unspaced(article.text))
    )


def _spread(worth: list[tuple[float, Report]]) -> list[Report]:
    """Best first, where each choice lowers the others from its outlet and on its subject."""
    reports = [report for _, report in worth]
    alike, chosen = likeness(list(reports)), list[int]()

    def value(place: int) -> float:
        same_outlet = sum(reports[other].outlet == reports[place].outlet for other in chosen)
        nearest = max((float(alike[place, other]) for other in chosen), default=0)
        return worth[place][0] - _SAME_OUTLET * same_outlet - _SAME_SUBJECT * nearest

    while left := [place for place in range(len(reports)) if place not in chosen]:
        chosen.append(max(left, key=value))
    return [reports[place] for place in chosen]
