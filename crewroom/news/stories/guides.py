"""Tells a shopping guide or a how-to from a report. It is too unsure for a label, and only lowers a story's rank."""

from crewroom.models.local.embeddings import embed
from crewroom.news.model import Article

_GUIDES = [
    "The best deals today: save 30% on these products, now on sale at their lowest price",
    "Buy now and get a discount with this coupon code, for a limited time only",
    "Our gift guide: the top offers and bargains to shop this week",
]
_REPORTS = [
    "The company said on Tuesday that its sales had risen",
    "The firm has announced a new product, which will cost more than the last",
    "Prices fell last month, official figures show",
    "Two companies have agreed a deal",
]
_MARGIN = 0.03  # How much closer to the guides an article has to be.


def is_a_guide(article: Article) -> bool:
    vectors = embed([article.with_title, *_GUIDES, *_REPORTS])
    if vectors is None:
        return False
    cosines = vectors[1:] @ vectors[0]
    return bool(cosines[: len(_GUIDES)].mean() - cosines[len(_GUIDES) :].mean() > _MARGIN)
