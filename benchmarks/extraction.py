"""Extraction F1 beside trafilatura's, the pages that are skipped, and whether feeds come through whole.

    python benchmarks/extraction.py DATA

DATA/pages holds ID.html.gz files and index.jsonl, whose rows have id, url, body and truth ("human" where a
person labelled the body). DATA/feeds holds feed files.
"""

import gzip
import json
import random
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean, mean
from typing import Any, NamedTuple

import trafilatura

from crewroom import CrewroomError
from crewroom.news import extract_article, read_feed
from crewroom.news.read.walls import why_no_article
from crewroom.text import decode

GARBLED = re.compile("\ufffd|Ã[\x80-\xbf]|â€|[\xc0-\xff]{5}")
TRAFILATURA_SETTINGS: dict[str, dict[str, Any]] = {
    "default": {},
    "favor_precision": {"favor_precision": True},
    "no tables": {"include_tables": False},
}


class Score(NamedTuple):
    precision: float
    recall: float


def four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(len(words) - 3))


def score(text: str, body: str) -> Score:
    found = four_grams(text)
    wanted = four_grams(body)
    shared = (found & wanted).total()
    return Score(shared / (found.total() or 1), shared / (wanted.total() or 1))


def f1(scores: list[Score]) -> float:
    return harmonic_mean([mean(score.precision for score in scores), mean(score.recall for score in scores)])


def report_pages(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "index.jsonl").read_text(encoding="utf-8").splitlines()]
    ours = []
    theirs: dict[str, list[Score]] = {name: [] for name in TRAFILATURA_SETTINGS}
    dated = 0
    for row in rows:
        html = gzip.decompress((folder / f"{row['id']}.html.gz").read_bytes())
        article = extract_article(html, row["url"] or "")
        dated += bool(article.published)
        if not article.text or len(GARBLED.findall(article.text)) > len(article.text) / 500:
            print(f"{row['id']}: empty or garbled")
        if reason := why_no_article(article):
            print(f"{row['id']}: {reason}")
        if row["truth"] == "human":
            ours.append(score(article.text, row["body"]))
            for name, settings in TRAFILATURA_SETTINGS.items():
                text = trafilatura.extract(decode(html), url=row["url"], include_comments=False, **settings)
                theirs[name].append(score(text or "", row["body"]))

    print(f"{len(rows)} pages, {dated} dated. {len(ours)} labelled pages: F1 {f1(ours):.3f}")
    chance = random.Random(1)
    halves = [chance.sample(range(len(ours)), len(ours) // 2) for _ in range(200)]
    for name, scores in theirs.items():
        leads = [f1([ours[i] for i in half]) - f1([scores[i] for i in half]) for half in halves]
        ahead = sum(lead > 0 for lead in leads)
        print(f"trafilatura, {name}: F1 {f1(scores):.3f}; ahead on {ahead} of 200 halves, least lead {min(leads):.3f}")


def report_feeds(folder: Path) -> None:
    for path in sorted(folder.iterdir()):
        try:
            hits = read_feed(path.read_bytes(), "https://feeds.example/")
        except CrewroomError as error:
            print(f"{path.name}: {error}")
            continue
        dated = sum(bool(hit.published) for hit in hits)
        garbled = sum(bool(GARBLED.search(hit.title)) for hit in hits)
        first_title = hits[0].title[:50] if hits else ""
        print(f"{path.name}: {len(hits)} entries, {dated} dated, {garbled} garbled; {first_title}")


if __name__ == "__main__":
    report_pages(Path(sys.argv[1]) / "pages")
    report_feeds(Path(sys.argv[1]) / "feeds")
