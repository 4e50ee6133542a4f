"""Precision and recall of what is called on topic, and whether each topic's events become one story each.

    python benchmarks/relevance.py DATA

DATA/pages/index.jsonl has rows of id, url, topic and event, and each page is DATA/pages/ID.html.gz.
"""

import gzip
import sys
from pathlib import Path
from statistics import fmean

from claims import rows_of

from crewroom.news import Article, extract_article, group_stories
from crewroom.news.model import Candidate
from crewroom.news.sources.searching import shortlist

NOT_SUBJECTS = {"other", "company-pr"}


def read_article(folder: Path, row: dict) -> Article:
    html = gzip.decompress((folder / f"{row['id']}.html.gz").read_bytes())
    return extract_article(html, row["url"] or "").model_copy(update={"url": row["id"]})


def precision_and_recall(topic: str, rows: list[dict], articles: list[Article]) -> tuple[float, float]:
    """With every page in one source, and the topic's label as the topic."""
    entries = [Candidate(title=article.title, url=article.url, article=article) for article in articles]
    kept = {entry.url for entry in shortlist(topic.replace("-", " "), entries)}
    wanted = {row["id"] for row in rows if row["topic"] == topic}
    return len(kept & wanted) / (len(kept) or 1), len(kept & wanted) / len(wanted)


if __name__ == "__main__":
    folder = Path(sys.argv[1], "pages")
    rows = rows_of(folder / "index.jsonl")
    articles = [read_article(folder, row) for row in rows]

    results = []
    for topic in sorted({row["topic"] for row in rows} - NOT_SUBJECTS):
        precision, recall = precision_and_recall(topic, rows, articles)
        results.append((precision, recall))
        own = [(row, article) for row, article in zip(rows, articles, strict=True) if row["topic"] == topic]
        events = len({row["event"] or row["id"] for row, _ in own})
        stories = len(group_stories([article for _, article in own]))
        print(f"{topic:20} precision {precision:.2f}, recall {recall:.2f}, {stories} stories of {events} events")
    print("Mean precision {:.2f}, recall {:.2f}".format(*map(fmean, zip(*results, strict=True))))
