"""The slow check of a finished edition: an entailment model reads each sentence beside its passages."""

from concurrent.futures import ThreadPoolExecutor

from crewroom.news.articles import Report
from crewroom.news.chat import Chat
from crewroom.news.edition.model import Edition, Story
from crewroom.news.edition.writing import marked

_STORIES_AT_ONCE = 4


def mark_edition(edition: Edition, articles: list[Report], chat: Chat) -> Edition:
    """The edition with each sentence marked as supported or doubtful."""
    from crewroom.models.local.entailment import is_fetched  # noqa: PLC0415  numpy is slow to import.

    is_reworded = any(sentence.text != sentence.evidence for sentence in edition.sentences)
    needs_model = is_reworded and edition.language == "en"
    if needs_model and not is_fetched():
        chat.say("Fetching the model that checks each sentence (370 MB, once).")

    by_link = {article.url: article for article in articles}

    def mark(story: Story) -> Story:
        return marked(story, by_link[story.sources[0].url])

    with ThreadPoolExecutor(_STORIES_AT_ONCE) as pool:
        stories = list(pool.map(mark, edition.stories))

    if needs_model and not is_fetched():
        chat.skip("the check by meaning", "its model could not be fetched, so shared words decided the marks")
    return edition.model_copy(update={"stories": stories})
