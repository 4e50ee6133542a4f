"""Extraction F1 on labelled pages, and whether feeds come through whole.

    python benchmarks/extraction.py DATA

DATA/pages holds ID.html.gz files and index.jsonl, whose rows have id, url, body and truth ("human" where a
person labelled the body). DATA/feeds holds feed files.
"""

import gzip
import json
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean, mean

from crewroom import CrewroomError
from crewroom.news import extract_article, read_feed

GARBLED = re.compile("\ufffd|Ã[\x80-\xbf]|â€|[\xc0-\xff]{5}")


def four_grams(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + 4]) for start in range(len(words) - 3))


def report_pages(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "index.jsonl").read_text(encoding="utf-8").splitlines()]
    precisions = []
    recalls = []
    unreadable = []
    for row in rows:
        html = gzip.decompress((folder / f"{row['id']}.html.gz").read_bytes())
        text = extract_article(html, row["url"] or "").text
        if not text or len(GARBLED.findall(text)) > len(text) / 500:
            unreadable.append(row["id"])
        if row["truth"] == "human":
            found = four_grams(text)
            wanted = four_grams(row["body"])
            shared = (found & wanted).total()
            precisions.append(shared / (found.total() or 1))
            recalls.append(shared / (wanted.total() or 1))

    precision = mean(precisions)
    recall = mean(recalls)
    f1 = harmonic_mean([precision, recall])
    print(f"{len(recalls)} labelled pages: F1 {f1:.3f} ({precision=:.3f}, {recall=:.3f})")
    print(f"{len(rows)} pages, of which empty or garbled: {unreadable or 'none'}")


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
