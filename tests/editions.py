"""Editions with every part, made without a run."""

from crewroom.look import Look
from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.model import Source

LOOK = Look(
    masthead="Ferry Times",
    opening_note="Good morning.",
    sponsor="Buy rope.",
    sponsor_link="https://rope.example/?utm_source=ferry",
    footer="Written by the sea.",
)


def story_of(number, **changes):
    """A story that is written from two outlets, and also covered by a third."""
    post, wire, herald = (
        Source(url=f"https://{outlet.lower()}.example/{number}", title="A title", published=None, outlet=outlet)
        for outlet in ("Post", "Wire", "Herald")
    )
    sentences = [_from(post, f"Boat {number} sails."), _from(post, "It is red."), _from(wire, "Fares are low.")]
    fields = {
        "headline": f"Headline {number}",
        "summary": " ".join(sentence.text for sentence in sentences),
        "sentences": sentences,
        "sources": [post, wire, herald],
        "why_it_matters": _from(post, "Roads are shut."),
        "image": f"https://post.example/{number}.jpg",
        "image_credit": "Post",
    }
    return Story(**fields | changes)


def edition_of(*stories, **changes):
    return Edition(title="On the water", intro="Three stories.", stories=list(stories), skipped=[], **changes)


def _from(source, text):
    return Sentence(text=text, verdict="supported", evidence=text, url=source.url)
