"""How well the claim check agrees with people, and which planted errors it catches.

    python benchmarks/claims.py DATA [agreement] [planted]

DATA/faithfulness/*.jsonl has rows of article, source, claim and supported. DATA/stories/basil.jsonl has articles' text.
"""

import json
import random
import re
import sys
import time
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import numpy as np

from crewroom.news import check_claim
from crewroom.news.factcheck.claims import features_of, statements
from crewroom.text import sentences

FOLDS = 5
RIDGE = 0.3
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*(?=[ ,.][a-z ]|\.$)")
OUTSIDERS = ["Brown", "Young", "Okafor", "Lindqvist", "Maria Santos", "Peru", "Siemens"]


def rows_of(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def auc(rows: list[dict], key: str) -> float:
    """How often a supported claim scores higher than one that is not."""
    scores = np.array([row[key] for row in rows])
    truth = np.array([row["supported"] for row in rows])
    gaps = np.subtract.outer(scores[truth], scores[~truth])
    return float(((gaps > 0) + (gaps == 0) / 2).mean())


def fit(rows: list[dict]) -> np.ndarray:
    """A logistic regression by Newton's method, in which each file counts the same."""
    features = np.array([row["features"].mean(axis=0) for row in rows])
    truth = np.array([row["supported"] for row in rows])
    counts = np.array([row["weight"] for row in rows])

    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * counts * chance * (1 - chance)) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (counts * (truth - chance)) - RIDGE * weights)
    return weights


def measure(row: dict) -> dict:
    """The shipped check's verdict on a row, the features of each of its sentences, and its fold."""
    check = check_claim(row["claim"], row["source"])
    measured = [features_of(sentence, row["source"]) for sentence in statements(row["claim"])]
    return {
        "shipped": check.score,
        "marked": not check.supported,
        "features": np.array([[1, *(value or 0 for value in features)] for features in measured], float),
        "fold": zlib.crc32(row["article"].encode()) % FOLDS,
    }


def agreement(data: Path) -> None:
    files = {path.stem: rows_of(path) for path in sorted((data / "faithfulness").glob("*.jsonl"))}
    everything = [row for rows in files.values() for row in rows]

    began = time.process_time()
    for rows in files.values():
        for row in rows:
            row |= measure(row) | {"weight": 300 / len(rows)}
    sentence_count = sum(len(row["features"]) for row in everything)
    print(f"{(time.process_time() - began) / sentence_count:.2f} CPU-s a sentence")

    weights_by_fold = [fit([row for row in everything if row["fold"] != fold]) for fold in range(FOLDS)]
    for row in everything:
        row["held out"] = np.prod(1 / (1 + np.exp(-row["features"] @ weights_by_fold[row["fold"]])))

    for key in ("held out", "shipped"):
        scores = {name: round(auc(rows, key), 3) for name, rows in files.items()}
        print(f"AUC, {key}: {mean(scores.values()):.3f} {scores}")
    for name, rows in files.items():
        of_supported = mean(row["marked"] for row in rows if row["supported"])
        of_others = mean(row["marked"] for row in rows if not row["supported"])
        print(f"{name}: marks {of_supported:.0%} of the supported claims and {of_others:.0%} of the others")
    print("Weights from all rows:", fit(everything).round(2).tolist())


def planters(article: str, chance: random.Random) -> dict[str, Callable[[str], str]]:
    """Each changes a sentence, or gives it back if it has no place for that error."""
    names = sorted(set(NAME.findall(article)))

    def other_name(match: re.Match) -> str:
        others = [name for name in names if not set(name.split()) & set(match[0].split())]
        return chance.choice(others or OUTSIDERS)

    def negated(text: str) -> str:
        flipped = re.sub(r" not\b(?! only)| never\b", "", text, count=1)
        return flipped if flipped != text else re.sub(r" (is|was|were|are|will|has|had) ", r" \1 not ", text, count=1)

    def quoted(text: str) -> str:
        if re.search('["“”]', text):
            return re.sub(r"(?<=“)(\w+ \w+ )\w+", r"\1frankly", text, count=1)
        return re.sub(r" said (?:that )?((?:\w+ ){5,}\w+)", r" said “\1”", text, count=1)

    return {
        "number": lambda text: re.sub(r"\d+", lambda n: str(int(n[0]) + chance.randint(1, 9)), text, count=1),
        "name from elsewhere": lambda text: NAME.sub(chance.choice(OUTSIDERS), text, count=1),
        "name from the article": lambda text: NAME.sub(other_name, text, count=1),
        "negation": negated,
        "quotation": quoted,
    }


def shortened(sentence: str) -> str:
    """The sentence without its last clause or its full stop. A copy would pass just by being in the article."""
    head = sentence.rpartition(", ")[0]
    if len(head.split()) > 10 and head.count("“") == head.count("”"):
        return head
    return sentence.rstrip(".")


def planted(data: Path, each: int = 150) -> None:
    """Plant each kind of error in the articles' own sentences, and count how many are marked."""
    chance = random.Random(1)
    articles = [row["text"] for row in rows_of(data / "stories/basil.jsonl")]
    pairs = [(part, text) for text in articles for part in sentences(text) if 10 < len(part.split()) < 45]

    marked = defaultdict(list)
    for sentence, article in chance.sample(pairs, len(pairs)):
        untouched = shortened(sentence)
        versions = {kind: plant(untouched) for kind, plant in planters(article, chance).items()}
        changed = {kind: text for kind, text in versions.items() if text != untouched}
        for kind, text in {"untouched": untouched, **changed}.items():
            if len(marked[kind]) < each:
                marked[kind].append(not check_claim(text, article).supported)

    for kind, marks in marked.items():
        print(f"{kind}: {mean(marks):.1%} of {len(marks)} marked")
    print(f"All errors: {mean(mark for kind in marked if kind != 'untouched' for mark in marked[kind]):.1%} caught")


if __name__ == "__main__":
    for name in sys.argv[2:] or ["agreement", "planted"]:
        {"agreement": agreement, "planted": planted}[name](Path(sys.argv[1]))
