"""When the text that a feed has of an article stands in for its page."""

from crewroom.news.links import outlet_of
from crewroom.news.model import Article, Candidate
from crewroom.text import estimate_tokens, key_words

_MUCH_LONGER = 1.25
_MIN_SHARED_WORDS = 0.4
_MAX_PITCH_TOKENS = 600


def gives_less(page: Article, feed_text: str) -> bool:
    """Whether the page has only the start of the feed's text, or something else, such as a sales pitch."""
    wanted = key_words(feed_text)
    shared = wanted & key_words(f"{page.title} {page.text}")
    is_shorter = _MUCH_LONGER * estimate_tokens(page.text) < estimate_tokens(feed_text)
    is_other_text = len(shared) < _MIN_SHARED_WORDS * len(wanted)
    return is_shorter or (is_other_text and estimate_tokens(page.text) < _MAX_PITCH_TOKENS)


def article_from_feed(candidate: Candidate, page: Article | None) -> Article:
    """The entry's article, with the date, outlet and picture of its page if that could be fetched."""
    page = page or Article(title="", text="", url=candidate.url, outlet=outlet_of(candidate.url))
    # The page may be a wall, whose title and link are not the article's.
    own = {"title": candidate.title, "text": candidate.feed_text, "url": candidate.url, "problem": ""}
    return page.model_copy(update=own)
