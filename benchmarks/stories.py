"""Story F1, and how grouping scales.

    python benchmarks/stories.py DATA

DATA/stories/*.jsonl has rows of title, text, story, date and url.
"""

import sys
import time
from collections import Counter
from itertools import combinations, cycle, islice
from pathlib import Path

from claims import rows_of

from crewroom.news import Article, group_stories


def article(row: dict, is_dated: bool = True) -> Article:
    return Article(title=row["title"], text=row["text"], url=row["url"], published=row["date"] if is_dated else None)


def pair_f1(rows: list[dict], is_dated: bool) -> float:
    """F1 over the pairs of articles that are put in one group."""
    articles = [article(row, is_dated) for row in rows]
    story = {id(one): row["story"] for one, row in zip(articles, rows, strict=True)}
    pairs = [pair for group in group_stories(articles) for pair in combinations(group, 2)]
    true_pairs = sum(count * (count - 1) // 2 for count in Counter(story.values()).values())
    right_pairs = sum(story[id(one)] == story[id(other)] for one, other in pairs)
    return 2 * right_pairs / (len(pairs) + true_pairs)


def seconds_for(rows: list[dict], count: int) -> float:
    """The time to group so many articles. Each title is made new, so that no embedding is reused."""
    chosen = enumerate(islice(cycle(rows), count))
    articles = [article(row | {"title": f"{count} {number} {row['title']}"}) for number, row in chosen]
    began = time.perf_counter()
    group_stories(articles)
    return time.perf_counter() - began


if __name__ == "__main__":
    files = {path.stem: rows_of(path) for path in sorted(Path(sys.argv[1], "stories").glob("*.jsonl"))}
    for name, rows in files.items():
        print(f"{name}: F1 {pair_f1(rows, True):.3f}, and without dates {pair_f1(rows, False):.3f}")
    few = seconds_for(files["allsides"], 200)
    many = seconds_for(files["allsides"], 2000)
    print(f"2,000 articles take {many / few:.1f} times as long as 200 ({many:.1f} s, {few:.1f} s)")
