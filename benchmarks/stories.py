"""Story F1, how grouping scales, and how often a series takes another outlet's report for news.

    python benchmarks/stories.py DATA

DATA/stories/*.jsonl has rows of title, text, story, date and url.
"""

import sys
import time
from collections import Counter, defaultdict
from itertools import combinations, cycle, islice
from pathlib import Path

from claims import rows_of

from crewroom.news import Article, group_stories
from crewroom.news.stories.novelty import compare


def article(row: dict, is_dated: bool = True) -> Article:
    return Article(title=row["title"], text=row["text"], url=row["url"], published=row["date"] if is_dated else None)


def pair_f1(rows: list[dict], is_dated: bool) -> float:
    articles = [article(row, is_dated) for row in rows]
    story = {id(one): row["story"] for one, row in zip(articles, rows, strict=True)}
    pairs = [pair for group in group_stories(articles) for pair in combinations(group, 2)]
    true_pairs = sum(count * (count - 1) // 2 for count in Counter(story.values()).values())
    return 2 * sum(story[id(one)] == story[id(other)] for one, other in pairs) / (len(pairs) + true_pairs)


def seconds_for(rows: list[dict], count: int) -> float:
    """Each title is made new, so that no embedding is reused."""
    chosen = enumerate(islice(cycle(rows), count))
    articles = [article(row | {"title": f"{count} {number} {row['title']}"}) for number, row in chosen]
    began = time.perf_counter()
    group_stories(articles)
    return time.perf_counter() - began


def second_edition(rows: list[dict]) -> dict[str, Counter]:
    """The series has told one article of every other event."""
    events = defaultdict(list)
    for row in rows:
        events[row["story"]].append(article(row))
    told, untold = list(events.values())[::2], list(events.values())[1::2]
    kinds = {"another report of a told event": [event[-1] for event in told], "a new event": [e[0] for e in untold]}
    return {
        kind: Counter(
            "new" if not earlier else "update" if earlier.news else "repeat"
            for earlier in compare([[one] for one in articles], [event[0] for event in told])
        )
        for kind, articles in kinds.items()
    }


if __name__ == "__main__":
    files = {path.stem: rows_of(path) for path in sorted(Path(sys.argv[1], "stories").glob("*.jsonl"))}
    for name, rows in files.items():
        print(f"{name}: F1 {pair_f1(rows, True):.3f}, and without dates {pair_f1(rows, False):.3f}")
    print(second_edition(files["basil"]))
    few, many = (seconds_for(files["allsides"], count) for count in (200, 2000))
    print(f"2,000 articles take {many / few:.1f} times as long as 200 ({many:.1f} s, {few:.1f} s)")
