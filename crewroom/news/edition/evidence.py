"""The slow check of a finished edition: a model reads each sentence and headline beside its passages."""

from concurrent.futures import ThreadPoolExecutor

from crewroom.news.chat import Chat
from crewroom.news.edition.model import Edition, OpeningPart, Story
from crewroom.news.edition.opening import is_supported, opening_source, plain_opening
from crewroom.news.edition.support import headline_source, judged
from crewroom.news.factcheck.claims import passes
from crewroom.news.factcheck.grammar import pattern
from crewroom.news.model import Report
from crewroom.text import key_words

_STORIES_AT_ONCE = 4
_ahead = ThreadPoolExecutor(1)  # One core, so that the edition is not held up.


def start_marking(story: Story, report: Report) -> None:
    """Begin on a story while the others are being written. The model's answers are cached for mark_edition."""
    from crewroom.models.local.entailment import is_fetched  # noqa: PLC0415  numpy is slow to import.

    if is_fetched():  # A download is left to mark_edition, which shows its progress.
        _ahead.submit(marked, story, report)


def mark_edition(edition: Edition, reports: list[Report], topic: str | None, chat: Chat) -> Edition:
    """The edition with a verdict on each sentence, and a note on any doubtful headline, title or intro.

    The title and intro are left alone if the `topic`, which they may name, is not known.
    """
    from crewroom.models.local.entailment import fetch, is_fetched  # noqa: PLC0415  numpy is slow to import.

    is_reworded = any(sentence.text != sentence.evidence for sentence in edition.sentences)
    needs_model = is_reworded and edition.language == "en"
    if needs_model:
        fetch()  # On this thread, the run shows the download's progress.

    by_link = {report.url: report for report in reports}
    with ThreadPoolExecutor(_STORIES_AT_ONCE) as pool:
        doubtful_opening = pool.submit(_doubtful_opening, edition, reports, topic)
        stories = list(pool.map(marked, edition.stories, [by_link[story.sources[0].url] for story in edition.stories]))

    if needs_model and not is_fetched():
        chat.skip("the check by meaning", "its model could not be fetched, so shared words decided the marks")
    return edition.model_copy(update={"stories": stories}).with_doubts(doubtful_opening.result())


def marked(story: Story, report: Report) -> Story:
    """The story with the model's verdicts in place of those that words alone gave."""
    from crewroom.models.local.embeddings import is_fetched  # noqa: PLC0415  numpy is slow to import.

    if story.is_excerpt or (report.is_translated and not is_fetched()):
        return story

    story = story.model_copy(update={"sentences": [judged(sentence, report) for sentence in story.sentences]})
    if story.why_it_matters and judged(story.why_it_matters, report).verdict == "doubtful":
        story.why_it_matters = None  # It is an extra, and not worth the editor's time.
    is_sound = story.headline == report.title or passes(story.headline, headline_source(story, report))
    return story.with_headline(story.headline, is_doubtful=not is_sound)


def _doubtful_opening(edition: Edition, reports: list[Report], topic: str | None) -> list[OpeningPart]:
    if topic is None or any(report.is_translated for report in reports):
        return []
    source = opening_source(reports, topic)
    plain = plain_opening(topic, len(reports), edition.language)
    # A title is a label, which an entailment model cannot judge, for as long as it keeps to the stories' own words.
    subject = pattern(edition.language, "label").sub(" ", edition.title)
    is_a_label = key_words(subject) <= key_words(source)

    doubtful: list[OpeningPart] = []
    if not (edition.title in plain or is_a_label or is_supported(edition.title, reports, topic)):
        doubtful.append("title")
    if not (edition.intro in plain or is_supported(edition.intro, reports, topic)):
        doubtful.append("intro")
    return doubtful
