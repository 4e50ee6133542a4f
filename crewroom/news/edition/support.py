"""The passages that a written sentence rests on, and its verdict against them."""

from crewroom.news.edition.briefing import texts_of
from crewroom.news.edition.citations import Cited
from crewroom.news.edition.model import Sentence, Story
from crewroom.news.factcheck.claims import best_passage, check_sentence, passes
from crewroom.news.factcheck.rules import unsupported_facts
from crewroom.news.model import Passage, Report
from crewroom.text import key_words, sentences

GAP = " … "  # Between the passages of a sentence's evidence.
_MAX_PASSAGES = 3
_MIN_WORDS_ADDED = 2


def with_evidence(cited: Cited, report: Report) -> Sentence:
    """The sentence with its passages and their outlets, and a first verdict that no model has had a part in."""
    passages = _passages_for(cited, report)
    urls = list(dict.fromkeys(passage.url for passage in passages)) or [report.url]
    evidence = GAP.join(_telling_part(passage, cited.text) for passage in passages)
    sentence = Sentence(text=cited.text, verdict="supported", evidence=evidence, url=urls[0], other_urls=urls[1:])
    return sentence if report.is_translated else judged(sentence, report, by_words_alone=True)


def judged(sentence: Sentence, report: Report, by_words_alone: bool = False) -> Sentence:
    source = source_of(sentence, report)
    if by_words_alone:
        is_sound = check_sentence(sentence.text, source, by_words_alone).supported
    else:
        is_sound = passes(sentence.text, source)
    return sentence.model_copy(update={"verdict": "supported" if is_sound else "doubtful"})


def source_of(sentence: Sentence, report: Report) -> str:
    """What a sentence is checked against: its evidence, under the title that says what that is about."""
    article = next((article for article in report.articles if article.url == sentence.url), report)
    outlet = [article.outlet] if article.outlet and article.outlet in sentence.text else []
    return "\n".join([article.title, *sentence.evidence.split(GAP), *outlet])


def headline_source(story: Story, report: Report) -> str:
    """What a headline is checked against: the article's own, its lead, and the story's evidence."""
    evidence = [text for sentence in story.sentences for text in sentence.evidence.split(GAP)]
    return "\n".join(dict.fromkeys([report.title, *texts_of(report)[:2], *evidence]))


def _passages_for(cited: Cited, report: Report) -> list[Passage]:
    """Those that the sentence cites, the most used first, and any that it plainly uses besides."""
    given = [report.passages[number - 1] for number in cited.numbers if 0 < number <= len(report.passages)]
    if report.is_translated:  # Its words say nothing.
        return given[:_MAX_PASSAGES] or [Passage(text=best_passage(cited.text, report.text), url=report.url)]

    whole = [Passage(text=text, url=article.url) for article in report.articles for text in texts_of(article)]
    everything = report.passages + whole
    wanted = key_words(cited.text)
    best = _covering(wanted, [], everything)
    chosen = _covering(wanted, [], given)
    if len(_words_of(chosen[:1]) & wanted) < len(_words_of(best[:1]) & wanted) / 2:
        chosen = []  # Small models often cite the wrong number.
    chosen = _covering(wanted, chosen, report.passages if chosen else everything)

    # A name or a number that is still missing may be in any passage.
    lacking = unsupported_facts(cited.text, "\n".join([report.title, *(passage.text for passage in chosen)]))
    missing = key_words(" ".join(lacking)) & wanted - _words_of(chosen)
    return chosen + _covering(missing, [], everything)[:1]


def _covering(wanted: set[str], chosen: list[Passage], passages: list[Passage]) -> list[Passage]:
    """Add the passage with most of the wanted words that are still missing, for as long as one adds enough."""
    chosen = list(chosen)
    while passages and len(chosen) < _MAX_PASSAGES:
        missing = wanted - _words_of(chosen)
        counts = [len(missing & key_words(passage.text)) for passage in passages]
        if max(counts) < (_MIN_WORDS_ADDED if chosen else 1):
            break
        chosen.append(passages[counts.index(max(counts))])
    return chosen


def _words_of(passages: list[Passage]) -> set[str]:
    return {word for passage in passages for word in key_words(passage.text)}


def _telling_part(passage: Passage, sentence: str) -> str:
    """The passage, or only the sentence of it that was copied."""
    return sentence if sentence in sentences(passage.text) else passage.text
