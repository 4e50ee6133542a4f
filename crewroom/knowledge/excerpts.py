"""As much of some documents as fits in a prompt, for messages such as "Summarise this" that match no passage."""

from dataclasses import dataclass
from itertools import groupby

from crewroom.knowledge.reading import Passage, passages_of, sources_of
from crewroom.text import estimate_tokens

GAP = "[…]"
_FIRST_SHARE = 2 / 3  # Of the room that is left, what a document may take though later ones need it too.


@dataclass(frozen=True)
class Excerpt:
    """What a model gets of one document."""

    name: str
    pages: list[Passage]
    share: float  # Of the document's text. It is 1 only if nothing is left out.


def excerpts_of(documents: dict[str, list[str]], tokens: int) -> list[Excerpt]:
    """Each document whole, or else passages from all through it, in `tokens` together. Earlier ones get more room."""
    wholes = {name: _filled_pages(name, pages) for name, pages in documents.items()}
    needed_by_the_rest = sum(map(_size, wholes.values()))
    excerpts = []
    for name, whole in wholes.items():
        needed_by_the_rest -= _size(whole)
        room = max(tokens - needed_by_the_rest, int(tokens * _FIRST_SHARE))
        excerpt = Excerpt(name, whole, 1) if _size(whole) <= room else _sample(name, documents[name], room)
        excerpts.append(excerpt)
        tokens -= _size(excerpt.pages)
    return excerpts


def _filled_pages(name: str, pages: list[str]) -> list[Passage]:
    return [(source, page) for source, page in zip(sources_of(name, pages), pages, strict=True) if page]


def _sample(name: str, pages: list[str], room: int) -> Excerpt:
    """As many evenly spread passages as fit, from the first to the last."""
    passages = passages_of(name, pages)
    if not passages:
        return Excerpt(name, [], 0)
    count = min(len(passages) * room // _size(passages) + 1, len(passages) - 1)
    while _size(_by_page(passages, _spread(count, len(passages)))) > room:
        count -= 1
    chosen = _spread(count, len(passages))
    share = sum(len(passages[index][1]) for index in chosen) / sum(len(text) for _source, text in passages)
    return Excerpt(name, _by_page(passages, chosen), share)


def _spread(count: int, total: int) -> list[int]:
    """`count` of the indices below `total`, at even steps."""
    steps = max(count - 1, 1)
    return [round(step * (total - 1) / steps) for step in range(count)]


def _by_page(passages: list[Passage], chosen: list[int]) -> list[Passage]:
    """The chosen passages, joined for each page, with a mark where the next one is left out."""
    left_out = set(range(len(passages))) - set(chosen)
    pages = []
    for source, indices in groupby(chosen, lambda index: passages[index][0]):
        texts = [passages[index][1] + (f" {GAP}" if index + 1 in left_out else "") for index in indices]
        pages.append((source, "\n".join(texts)))
    return pages


def _size(passages: list[Passage]) -> int:
    return sum(estimate_tokens(f"[000] {source}\n{text}\n\n") for source, text in passages)
