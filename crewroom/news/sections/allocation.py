"""Which section tells which event. None is told twice."""

from dataclasses import dataclass, field

from crewroom.news.links import link_key
from crewroom.news.model import Article, Downloads, Report
from crewroom.news.relevance import CLEAR_SCORE, topic_scores
from crewroom.news.sections.model import SectionSearch
from crewroom.news.stories.grouping import groups_of
from crewroom.news.stories.selection import Selection, select

_CLEARLY_BETTER = 0.03  # In topic scores. With less between two sections, the first has the story.


@dataclass
class Share:
    """What a section gets. Its reports carry its title and style."""

    section: SectionSearch
    selection: Selection  # All that it could tell, if it were alone.
    reports: list[Report] = field(default_factory=list)
    runners_up: list[Report] = field(default_factory=list)


@dataclass(eq=False)
class _Claim:
    """A section's wish to tell an event."""

    section: int
    event: int
    report: Report
    fit: float
    is_pick: bool

    def is_clearly_better_than(self, other: "_Claim") -> bool:
        if self.is_pick != other.is_pick:
            return self.is_pick
        return self.fit > other.fit + _CLEARLY_BETTER

    def beats(self, other: "_Claim") -> bool:
        if self.section < other.section:
            return not other.is_clearly_better_than(self)
        return self.is_clearly_better_than(other)


def allocate(sections: list[SectionSearch], downloads: list[Downloads], told: list[Article]) -> list[Share]:
    """Each section's best stories. One that several want goes where it fits best, and the others take their next."""
    events = _events(sections, downloads)
    event_of = {link_key(article.url): number for number, event in enumerate(events) for article in event}
    shares = [
        Share(section, select(section.request, own, told, events))
        for section, own in zip(sections, downloads, strict=True)
    ]
    claims = [claim for number, share in enumerate(shares) for claim in _claims(number, share, event_of)]

    # A pick is on every topic, so only the sections that it fits best may have it.
    picks = [claim for claim in claims if claim.is_pick]
    claims = [
        claim
        for claim in claims
        if not any(pick.event == claim.event and pick.is_clearly_better_than(claim) for pick in picks)
    ]
    winners = _match(claims, [section.limit for section in sections])

    for number, share in enumerate(shares):
        share.reports = [claim.report for claim in _news_first(_held(number, claims, winners))]
    spare = _best_claims([claim for claim in claims if claim.event not in winners])
    for claim in claims:
        if spare.get(claim.event) is claim:
            shares[claim.section].runners_up.append(claim.report)
    return shares


def _events(sections: list[SectionSearch], downloads: list[Downloads]) -> list[list[Article]]:
    """All sections' articles, each once, grouped by the event that they report."""
    articles = list({link_key(article.url): article for own in downloads for article in own.articles}.values())
    topics = " ".join(section.request.topic for section in sections).strip()
    return [[articles[index] for index in group] for group in groups_of(articles, topics)]


def _claims(number: int, share: Share, event_of: dict[str, int]) -> list[_Claim]:
    section = share.section
    reports = share.selection.ranked
    if section.request.topic and reports:
        fits = topic_scores(section.request.topic, [report.with_title for report in reports])
    else:  # It takes anything, so it yields only to a section that a story is clearly about.
        fits = [CLEAR_SCORE] * len(reports)

    claims = []
    for rank, (report, fit) in enumerate(zip(reports, fits, strict=True)):
        placed = report.model_copy(update={"section": section.title, "style": section.style})
        claims.append(_Claim(number, event_of[link_key(report.url)], placed, fit, rank < share.selection.picks))
    return claims


def _match(claims: list[_Claim], limits: list[int]) -> dict[int, _Claim]:
    """The winning claim on each event that is told. A section claims down its list until it is full (Gale-Shapley)."""
    winners: dict[int, _Claim] = {}
    untried = list(claims)
    while claim := _next_claim(untried, claims, winners, limits):
        untried.remove(claim)
        if claim.event not in winners or claim.beats(winners[claim.event]):
            winners[claim.event] = claim

    for claim in reversed(claims):  # Every pick is told. The last section that suits it takes those over the count.
        if claim.is_pick:
            winners.setdefault(claim.event, claim)
    return winners


def _next_claim(
    untried: list[_Claim], claims: list[_Claim], winners: dict[int, _Claim], limits: list[int]
) -> _Claim | None:
    """The next wish of the first section that has room. One without a story to lead it looks for that first."""
    for section, limit in enumerate(limits):
        held = _held(section, claims, winners)
        wishes = [claim for claim in untried if claim.section == section]
        if wishes and len(held) < limit:
            return wishes[0] if any(map(_may_lead, held)) else _news_first(wishes)[0]
    return None


def _held(section: int, claims: list[_Claim], winners: dict[int, _Claim]) -> list[_Claim]:
    won = {event for event, winner in winners.items() if winner.section == section}
    return [claim for claim in claims if claim.section == section and claim.event in won]


def _best_claims(claims: list[_Claim]) -> dict[int, _Claim]:
    best: dict[int, _Claim] = {}
    for claim in claims:
        if claim.event not in best or claim.beats(best[claim.event]):
            best[claim.event] = claim
    return best


def _news_first(claims: list[_Claim]) -> list[_Claim]:
    """The claims in their order, but with the first that may lead at the front."""
    lead = next(filter(_may_lead, claims), None)
    return sorted(claims, key=lambda claim: claim is not lead)


def _may_lead(claim: _Claim) -> bool:
    return claim.is_pick or claim.report.genre == "news"
