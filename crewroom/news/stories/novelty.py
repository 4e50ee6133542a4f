"""Whether a story is new to a series, an update, or a repeat."""

from dataclasses import dataclass
from datetime import timedelta

from crewroom.news.factcheck.figures import missing_figures
from crewroom.news.factcheck.names import missing_names
from crewroom.news.language import language_code
from crewroom.news.links import link_key
from crewroom.news.model import Article
from crewroom.news.passages import prose
from crewroom.news.stories.grouping import SURELY_THE_SAME, Matrix, similarity
from crewroom.news.stories.notices import is_notice
from crewroom.text import key_words

_LEAD_SENTENCES = 2
_TOO_MUCH_OLDER = timedelta(hours=12)
# The share of a sentence's key words that have to be new for it to be news.
_NEW_WORDS = 0.55
_NEW_WORDS_WITH_A_NAME = 0.45
_NEW_WORDS_WITH_A_NUMBER = 0.25
_SHARED_WORDS = 0.2


@dataclass(frozen=True)
class Earlier:
    """An article on the same event that the series has told. With no `news`, the story is a repeat."""

    told: Article
    news: str = ""
    found_in: Article | None = None


def compare(stories: list[list[Article]], told: list[Article]) -> list[Earlier | None]:
    """For each story, what the series has told of its event, or None if it is new."""
    if not told:
        return [None] * len(stories)
    articles = [article for story in stories for article in story]
    scores = similarity([*articles, *told])[: len(articles), len(articles) :]

    results = []
    start = 0
    for story in stories:
        same_event = _on_the_same_event(story, told, scores[start : start + len(story)])
        results.append(_update_or_repeat(story, same_event) if same_event else None)
        start += len(story)
    return results


def _on_the_same_event(story: list[Article], told: list[Article], scores: Matrix) -> list[Article]:
    """The told articles that the story links or resembles. `scores` has a row for each of the story's articles."""
    links = {link_key(article.url) for article in story}
    return [
        earlier
        for earlier, score in zip(told, scores.mean(axis=0), strict=True)
        if link_key(earlier.url) in links or score >= SURELY_THE_SAME
    ]


def _update_or_repeat(story: list[Article], told: list[Article]) -> Earlier:
    for article in story:
        if article.genre != story[0].genre:
            continue  # A column on the event is no update of the report.
        if news := _news_in(article, told):
            return Earlier(told[0], news, found_in=article)
    return Earlier(told[0])


def _news_in(article: Article, told: list[Article]) -> str:
    """The first sentence that tells something new, or "".

    Any other report has details of its own. News is what leads one, or what was added to the very same text.
    """
    dates = [earlier.published for earlier in told if earlier.published]
    if article.published and dates and article.published < max(dates) - _TOO_MUCH_OLDER:
        return ""

    known = "\n".join(f"{earlier.title}\n{earlier.text}" for earlier in told)
    known_words = key_words(known)
    sentences = prose(article)
    is_the_same_text = sum(sentence in known for sentence in sentences) > len(sentences) / 2
    candidates = sentences if is_the_same_text else sentences[:_LEAD_SENTENCES]
    is_in_another_language = language_code(article.text) not in {language_code(earlier.text) for earlier in told}

    for index, sentence in enumerate(candidates):
        if missing_figures(sentence, known):
            needed = _NEW_WORDS_WITH_A_NUMBER
        elif is_in_another_language:
            continue  # All its words are new, whatever it says.
        elif is_the_same_text or index == 0:
            needed = _NEW_WORDS_WITH_A_NAME if missing_names(sentence, known) else _NEW_WORDS
        else:
            continue  # A second sentence is seldom the news, unless it has a new number.
        keys = key_words(sentence)
        is_new = len(keys) > 3 and len(keys - known_words) / len(keys) >= needed
        if is_new and not (is_the_same_text and _is_boilerplate(sentence, known_words)):
            return sentence
    return ""


def _is_boilerplate(sentence: str, known_words: set[str]) -> bool:
    """Whether a line that a repost added is a notice. With no model to say, one that hardly touches the story is."""
    verdict = is_notice(sentence)
    if verdict is None:
        keys = key_words(sentence)
        return len(keys & known_words) < max(2, _SHARED_WORDS * len(keys))
    return verdict
