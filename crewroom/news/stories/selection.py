"""From articles to the stories of an edition: one for each event, on topic, new, and spread over outlets."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from crewroom.news import sample
from crewroom.news.links import link_key
from crewroom.news.model import Article, Downloads, Report, Skip, Source
from crewroom.news.relevance import Fit, relevance
from crewroom.news.sources.request import Request
from crewroom.news.stories.grouping import SAME_EVENT, groups_of, similarity
from crewroom.news.stories.guides import is_a_guide
from crewroom.news.stories.novelty import Earlier, compare
from crewroom.text import is_unspaced, key_words

# What is added to a story's relevance, which is from 0 to 1.
_FRESHNESS_BONUS = 0.25
_BONUS_PER_DOUBLING_OF_OUTLETS = 0.3
_SAME_SCRIPT_BONUS = 0.5
_LAST_HIT_PENALTY = 0.1
_SAME_OUTLET_PENALTY = 0.2
_SAME_SUBJECT_PENALTY = 0.5
_NOT_NEWS_PENALTY = 0.6

_HALF_LIFE_DAYS = 4
_MAX_OTHERS_READ = 6
_OPENING_CHARACTERS = 250
_MUCH_MORE_DIRECT = 1.5
_RELEVANCE_IF_NAMED = 0.5


@dataclass
class Selection:
    """The stories, best first, and the articles that are left out."""

    ranked: list[Report] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    is_a_guess: bool = False  # Nothing seemed on topic, so the sources were taken at their word.
    picks: int = 0  # So many of the first stories are the person's own picks.

    def skip(self, articles: list[Article], reason: str) -> None:
        self.skipped += [Skip(url=article.url, reason=reason) for article in articles]


class _Scored(NamedTuple):
    article: Article
    score: float


class _Story(NamedTuple):
    articles: list[Article]  # Best first, and news before opinion, reviews and advertising.
    score: float  # That of the best.


def select(
    request: Request, downloads: Downloads, told: list[Article], events: list[list[Article]] | None = None
) -> Selection:
    """The person's picks in their order, and then the other stories that are on topic and not yet `told`.

    With sections, `events` has the articles of all of them, grouped. A story then draws on the others' articles too.
    """
    selection = Selection()
    picks = []
    others = []
    for article in downloads.articles:
        if objection := request.objection(article):
            selection.skip([article], objection)
        elif article.url in downloads.picked:
            picks.append(article)
        else:
            others.append(article)
    selection.picks = len(picks)
    selection.ranked = [_report([pick], None) for pick in picks]

    on_topic = _on_topic(request.topic, others, downloads, selection)
    if events is None:
        articles = [scored.article for scored in on_topic]
        events = [[articles[index] for index in group] for group in groups_of(articles, request.topic)]
    stories = _stories(request, on_topic, events)
    reports = []
    scores = []
    for story, earlier in zip(stories, compare([story.articles for story in stories], told), strict=True):
        if earlier and not earlier.news:
            selection.skip(story.articles, f"a repeat of “{earlier.told.title}”, which this series has told")
        elif pick := _pick_on_the_same_event(story, picks, request.topic):
            selection.skip(story.articles, f"the same event as your pick “{pick.title}”")
        else:
            reports.append(_report(story.articles, earlier))
            scores.append(story.score + _weight(reports[-1]))

    selection.ranked += _diversify(reports, scores)
    return selection


def _on_topic(topic: str, articles: list[Article], downloads: Downloads, selection: Selection) -> list[_Scored]:
    """The articles on the topic; the others are skipped. What a search or a feed put forward is, unless plainly not."""
    kept = []
    others = []
    judgements = relevance(topic, [article.with_title for article in articles])
    for index, (article, (fit, share)) in enumerate(zip(articles, judgements, strict=True)):
        if article.url in downloads.named or sample.is_sample(article.url):
            fit = Fit.CLEAR
            share = max(share, _RELEVANCE_IF_NAMED)
        scored = _Scored(article, _score(topic, article, share, search_rank=index / len(articles)))
        if fit >= (Fit.CLEAR if article.url in downloads.unsure else Fit.POSSIBLE):
            kept.append(scored)
        else:
            others.append(scored)

    if not kept and not selection.picks:
        kept = [scored for scored in others if scored.article.url not in downloads.unsure]
        selection.is_a_guess = bool(kept)
    selection.skip([scored.article for scored in others if scored not in kept], "not about the topic")
    return kept


def _stories(request: Request, articles: list[_Scored], events: list[list[Article]]) -> list[_Story]:
    """A story for each event that one of the scored articles reports."""
    by_link = {link_key(scored.article.url): scored for scored in articles}
    stories = []
    for event in events:
        own = [by_link[link_key(article.url)] for article in event if link_key(article.url) in by_link]
        if not own:
            continue
        own.sort(key=lambda scored: -scored.score)
        others = [article for article in event if link_key(article.url) not in by_link]
        best_first = [scored.article for scored in own] + [other for other in others if not request.objection(other)]
        best_first.sort(key=lambda article: article.genre != "news")
        stories.append(_Story(best_first, own[0].score))
    return stories


def _weight(report: Report) -> float:
    """What a story gains from the number of its outlets, or loses for not being news."""
    outlets = {report.outlet, *(source.outlet for source in report.also)}
    penalty = 0 if _is_news(report) else _NOT_NEWS_PENALTY
    return _BONUS_PER_DOUBLING_OF_OUTLETS * math.log2(len(outlets)) - penalty


def _is_news(report: Report) -> bool:
    return report.genre == "news" and not is_a_guide(report)


def _pick_on_the_same_event(story: _Story, picks: list[Article], topic: str) -> Article | None:
    if not picks:
        return None
    scores = similarity([story.articles[0], *picks], topic)[0, 1:]
    return picks[int(scores.argmax())] if scores.max() >= SAME_EVENT else None


def _score(topic: str, article: Article, on_topic: float, search_rank: float) -> float:
    """How good an article is for the edition. `search_rank` is from 0, for the first hit, to 1."""
    age_days = (datetime.now(UTC) - article.published).days if article.published else 2 * _HALF_LIFE_DAYS
    freshness: float = 0.5 ** (max(age_days, 0) / _HALF_LIFE_DAYS)
    score = on_topic + _FRESHNESS_BONUS * freshness - _LAST_HIT_PENALTY * search_rank
    if topic and is_unspaced(topic) == is_unspaced(article.text):
        score += _SAME_SCRIPT_BONUS
    return score


def _report(articles: list[Article], earlier: Earlier | None) -> Report:
    """A story's report. It is led by the article that has the update, or else by the best."""
    lead = earlier.found_in if earlier and earlier.found_in else _most_direct(articles)
    others = [article for article in articles if article is not lead]
    update = earlier.news if earlier else ""
    return Report(**dict(lead), also=list(map(Source.of, others)), others=others[:_MAX_OTHERS_READ], update=update)


def _most_direct(articles: list[Article]) -> Article:
    """The first article, unless another of its kind opens with much more of what all the headlines say."""
    first = articles[0]
    in_headlines = Counter(word for article in articles for word in key_words(article.title))

    def directness(article: Article) -> int:
        return sum(in_headlines[word] for word in key_words(article.text[:_OPENING_CHARACTERS]))

    best = max((article for article in articles if article.genre == first.genre), key=directness)
    return best if directness(best) > _MUCH_MORE_DIRECT * directness(first) else first


def _diversify(reports: list[Report], scores: list[float]) -> list[Report]:
    """Order them best first, where each choice lowers the others from its outlet and on its subject.

    The first is news if any is, and for that place the number of outlets counts twice.
    """
    similarities = similarity(list(reports))
    remaining = list(range(len(reports)))
    chosen: list[int] = []

    def score_now(index: int) -> float:
        same_outlet = sum(reports[other].outlet == reports[index].outlet for other in chosen)
        nearest = max((float(similarities[index, other]) for other in chosen), default=0)
        return scores[index] - _SAME_OUTLET_PENALTY * same_outlet - _SAME_SUBJECT_PENALTY * nearest

    def score_as_lead(index: int) -> tuple[bool, float]:
        return _is_news(reports[index]), scores[index] + _weight(reports[index])

    while remaining:
        best = max(remaining, key=score_now) if chosen else max(remaining, key=score_as_lead)
        remaining.remove(best)
        chosen.append(best)
    return [reports[index] for index in chosen]
