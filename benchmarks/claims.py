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
from crewroom.news.factcheck.claims import signs, statements
from crewroom.text import sentences

FOLDS = 5
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*(?=[ ,.][a-z ]|\.$)")
OUTSIDERS = ["Brown", "Young", "Okafor", "Lindqvist", "Maria Santos", "Peru", "Siemens"]


def rows_of(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def auc(rows: list[dict], key: str) -> float:
    scores, truth = np.array([row[key] for row in rows]), np.array([row["supported"] for row in rows])
    gaps = np.subtract.outer(scores[truth], scores[~truth])
    return float(((gaps > 0) + (gaps == 0) / 2).mean())


def fit(rows: list[dict]) -> np.ndarray:
    """A logistic regression by Newton's method, in which each file counts the same."""
    given = np.array([row["signs"].mean(axis=0) for row in rows])
    truth, counts = np.array([row["supported"] for row in rows]), np.array([row["weight"] for row in rows])
    weights, ridge = np.zeros(given.shape[1]), 0.3
    for _ in range(25):
        chance = 1 / (1 + np.exp(-given @ weights))
        curvature = (given.T * counts * chance * (1 - chance)) @ given + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, given.T @ (counts * (truth - chance)) - ridge * weights)
    return weights


def agreement(data: Path) -> None:
    files = {path.stem: rows_of(path) for path in sorted((data / "faithfulness").glob("*.jsonl"))}
    everything, began = [row for rows in files.values() for row in rows], time.process_time()
    for rows in files.values():
        for row in rows:
            check = check_claim(row["claim"], row["source"])
            measured = [[1, *(sign or 0 for sign in signs(part, row["source"]))] for part in statements(row["claim"])]
            row |= {"shipped": check.score, "marked": not check.supported, "signs": np.array(measured, float)}
            row |= {"fold": zlib.crc32(row["article"].encode()) % FOLDS, "weight": 300 / len(rows)}
    print(f"{(time.process_time() - began) / sum(len(row['signs']) for row in everything):.2f} CPU-s a sentence")
    for fold in range(FOLDS):
        weights = fit([row for row in everything if row["fold"] != fold])
        for row in (row for row in everything if row["fold"] == fold):
            row["held out"] = np.prod(1 / (1 + np.exp(-row["signs"] @ weights)))
    for key in ("held out", "shipped"):
        scores = {name: round(auc(rows, key), 3) for name, rows in files.items()}
        print(f"AUC, {key}: {mean(scores.values()):.3f} {scores}")
    for name, rows in files.items():
        shares = [mean(row["marked"] for row in rows if row["supported"] == truth) for truth in (True, False)]
        print(f"{name}: marks {shares[0]:.0%} of the supported claims and {shares[1]:.0%} of the others")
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


def planted(data: Path, each: int = 150) -> None:
    """A sentence of the article itself passes by being there, so each also loses its last clause and its full stop."""
    chance, marked = random.Random(1), defaultdict(list)
    articles = [row["text"] for row in rows_of(data / "stories/basil.jsonl")]
    pairs = [(part, text) for text in articles for part in sentences(text) if 10 < len(part.split()) < 45]
    for sentence, article in chance.sample(pairs, len(pairs)):
        head = sentence.rpartition(", ")[0]
        untouched = head if len(head.split()) > 10 and head.count("“") == head.count("”") else sentence.rstrip(".")
        versions = {kind: plant(untouched) for kind, plant in planters(article, chance).items()}
        for kind, text in {"untouched": untouched, **{k: v for k, v in versions.items() if v != untouched}}.items():
            if len(marked[kind]) < each:
                marked[kind].append(not check_claim(text, article).supported)
    for kind, marks in marked.items():
        print(f"{kind}: {mean(marks):.1%} of {len(marks)} marked")
    print(f"All errors: {mean(mark for kind in marked if kind != 'untouched' for mark in marked[kind]):.1%} caught")


if __name__ == "__main__":
    for name in sys.argv[2:] or ["agreement", "planted"]:
        {"agreement": agreement, "planted": planted}[name](Path(sys.argv[1]))
