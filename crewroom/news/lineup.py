"""From the editor's choice to the stories of an edition: the person's own links first, then as many as were asked."""

from statistics import mode

from pydantic import BaseModel

from crewroom.language import language_of
from crewroom.news.choose import Candidates, Choice, Found, Pitch, Slot
from crewroom.news.collector import with_reasons
from crewroom.news.edition.languages import code_of_topic, name_of
from crewroom.news.edition.model import Edition
from crewroom.news.model import NoArticles, Report, Skip, Source, Told
from crewroom.news.passages import numbered, pick_passages
from crewroom.news.write import Assignment, Voice, excerpt_story
from crewroom.text import counted, one_line

_RUNNERS_UP = 8
_MAX_OTHERS_KEPT = 6
_STORIES_IN_THE_OPENING = 4
_TOKENS_IN_THE_OPENING = 140  # For each of them.
_REASON_CHARACTERS = 300
_EDITOR_FAILED = "The editor gave no usable answer, so the stories were chosen by their nearness to the topic."


class Lineup(BaseModel):
    """An edition before it is written. A crew file names `stories`, and for the opening `listing` and `language`."""

    topic: str
    stories: list[Assignment]
    listing: str  # The first passages of the first stories.
    language: str  # By name.
    edition: Edition  # Of excerpts, to read until the stories are written.


def choose_reports(choice: Choice, candidates: Candidates, kept: list[Report]) -> tuple[list[Report], list[Report]]:
    """The stories to tell, section by section, and the runners-up. Having none to tell is an error.

    `kept` are the stories of a partial run, which stay as they are.
    """
    picks = _picks(choice, candidates)
    pitches = [_pitch_of_pick(number, choice, picks) for number in picks]
    pitches += [pitch for pitch in choice.stories if set(pitch.articles).isdisjoint(picks)]

    told: dict[str, list[Report]] = {slot.title: [] for slot in candidates.slots}
    for report in kept:
        told[report.section].append(report)
    kept_links = {source.url for report in kept for source in [Source.of(report), *report.also]}
    runners_up = []
    for pitch in pitches:
        found = [candidates.found[number - 1] for number in dict.fromkeys(pitch.articles)]
        if any(one.article.url in kept_links for one in found):
            continue
        slot = _slot_for(pitch, found[0], candidates.slots)
        report = _report(pitch, found, slot, candidates.told)
        if found[0].picked_for or len(told[slot.title]) < slot.limit:
            told[slot.title].append(report)
        else:
            runners_up.append(report)

    reports = [report for own in told.values() for report in own]
    if not reports and choice.is_keyless:
        raise with_reasons("nothing is left that is new and on topic", _left_out(choice, candidates))
    if not reports:
        raise NoArticles(f": the editor found no news. {choice.note or ''}".rstrip())
    return reports, runners_up[: max(_RUNNERS_UP, len(told))]


def _left_out(choice: Choice, candidates: Candidates) -> list[Skip]:
    """The candidates that are in no story."""
    chosen = {number for pitch in choice.stories for number in pitch.articles}.union(_picks(choice, candidates))
    return [
        Skip(url=found.article.url, reason=choice.reasons.get(number, "the editor did not choose it"))
        for number, found in enumerate(candidates.found, 1)
        if number not in chosen
    ]


def settled_voice(voice: Voice, candidates: Candidates, reports: list[Report]) -> Voice:
    """The voice in the language asked for, or else the topic's, or else that of most reports."""
    topic = candidates.topic or candidates.slots[0].topic
    language = voice.language or code_of_topic(topic) or mode(language_of(report.text) for report in reports)
    return voice.model_copy(update={"language": language})


def line_up(
    choice: Choice,
    candidates: Candidates,
    reports: list[Report],
    runners_up: list[Report],
    voice: Voice,
    has_editor: bool,
) -> Lineup:
    """`has_editor` says that the model could have chosen, so that a keyless choice means that it failed."""
    editor_failed = has_editor and choice.is_keyless
    shortfalls = _notes_on_room(candidates.slots, reports)
    notes = [_EDITOR_FAILED if editor_failed else "", *shortfalls]
    if choice.note and (shortfalls or choice.is_keyless):
        notes.append(choice.note)
    if not has_editor and (others := {language_of(report.text) for report in reports} - {voice.language}):
        names = " and ".join(sorted(map(name_of, others)))
        notes.append(f"With no key nothing is translated, so stories keep their sources' {names}.")

    leading = reports[:_STORIES_IN_THE_OPENING]
    passages = []
    for report in leading:
        about = f"{report.title} {report.angle}"
        passages += pick_passages([report], about, _TOKENS_IN_THE_OPENING, share_of_openings=0)
    edition = Edition(
        title="The stories so far",
        intro="Each in its own opening words.",
        stories=[excerpt_story(report, "no summary was written yet") for report in reports],
        runners_up=[excerpt_story(report, "it was a runner-up") for report in runners_up],
        language=voice.language,
        skipped=candidates.skipped + _left_out(choice, candidates),
        note=" ".join(filter(None, notes)),
        failed_steps=["editor"] if editor_failed else [],
    )
    return Lineup(
        topic=candidates.topic,
        stories=[Assignment.of(report, voice) for report in reports],
        listing=numbered(passages, list(leading)),
        language=name_of(voice.language),
        edition=edition,
    )


def announcement(reports: list[Report], candidates: Candidates) -> str:
    """The choice as the editor posts it, with a line on each story."""
    lines = [f"Chose {counted(len(reports), 'story', 'stories')}, from {counted(len(candidates.found), 'article')}."]
    for number, report in enumerate(reports, 1):
        lines.append(f"{number}. {report.title}: {report.angle}" if report.angle else f"{number}. {report.title}")
    return "\n".join(lines)


def _notes_on_room(slots: list[Slot], reports: list[Report]) -> list[str]:
    """What the editor should know about each slot that has fewer stories than were asked for."""
    notes = []
    for slot in slots:
        count = sum(report.section == slot.title for report in reports)
        if not count:
            reason = one_line(slot.failure)[:_REASON_CHARACTERS].rstrip(". ") or "No story was chosen for it"
            notes.append(f"The section “{slot.title}” is left out. {reason}.")
        elif count < slot.limit:
            heading = f"“{slot.title}”: " if slot.title else ""
            notes.append(f"{heading}There {'is' if count == 1 else 'are'} only {count} of the {slot.limit} asked for.")
    return notes


def _picks(choice: Choice, candidates: Candidates) -> list[int]:
    """The numbers of the person's own links, but for a standing source that the keyless choice knows for a repeat."""
    found = enumerate(candidates.found, 1)
    return [number for number, one in found if one.picked_for and not (one.is_named and number in choice.reasons)]


def _pitch_of_pick(number: int, choice: Choice, picks: list[int]) -> Pitch:
    """Each pick is a story of its own. It gets the editor's angle and other reports, unless an earlier pick does."""
    for pitch in choice.stories:
        if number == min(set(pitch.articles).intersection(picks), default=None):
            others = [other for other in pitch.articles if other not in picks]
            return pitch.model_copy(update={"articles": [number, *others]})
    return Pitch(articles=[number])


def _slot_for(pitch: Pitch, first: Found, slots: list[Slot]) -> Slot:
    """The section that the editor named, or else the first that found the article. A pick stays where it was named."""
    possible = [slot for slot in slots if slot.title in first.picked_for] or slots
    named = [slot for slot in possible if slot.title.casefold() == (pitch.section or "").casefold()]
    finders = [slot for slot in possible if slot.title in first.sections]
    return (named or finders)[0]


def _report(pitch: Pitch, found: list[Found], slot: Slot, told: list[Told]) -> Report:
    earlier = dict(enumerate((story.as_source for story in told), 1)).get(pitch.updates or 0) or found[0].told_in
    best, *others = [one.article for one in found]
    return Report(
        **dict(best),
        also=list(map(Source.of, others)),
        others=others[:_MAX_OTHERS_KEPT],
        angle=pitch.angle,
        is_update=bool(earlier),
        earlier=earlier,
        update=pitch.update or "".join(found[0].added[:1]),
        section=slot.title,
        style=slot.style,
    )
