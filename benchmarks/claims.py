"""How well the claim check agrees with people, and which planted errors it catches.

    python benchmarks/claims.py DATA [agreement] [planted] [--cache FOLDER]

DATA/sentences/*.jsonl and DATA/faithfulness/*.jsonl have rows of source, claim and supported. A hash of the source puts
each row in the half that weights are fitted on, or in the half that is reported. DATA/stories/basil.jsonl has articles'
text. FOLDER keeps the entailment model's answers, which take a quarter of an hour: empty it when that model changes.
"""

import argparse
import json
import random
import re
import shelve
import zlib
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean

import numpy as np

from crewroom.models.local import entailment
from crewroom.news import check_claim
from crewroom.news.facts import missing_facts
from crewroom.news.keyless.claims import statements
from crewroom.news.keyless.scoring import WEIGHTS, features_of
from crewroom.text import sentences

# For each set of weights: its language and its files. FaithBench is in none,
# because its labels are of whole summaries.
FITTED_ON = {
    "english": ("en", ["ragtruth", "qags_cnndm", "qags_xsum"]),
    "japanese": ("ja", ["jafaithsum"]),
    "japanese by words": ("ja", ["jafaithsum"]),
    "unspaced": ("zh", ["citecheck"]),
}
RIDGE = 0.1
NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}(?: [A-Z][a-z]{2,})*(?=[ ,.][a-z ]|\.$)")
OUTSIDERS = ["Brown", "Young", "Okafor", "Lindqvist", "Maria Santos", "Peru", "Siemens"]


def rows_of(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]


def is_for_fitting(row: dict) -> bool:
    return zlib.crc32(row.get("article", row["source"]).encode()) % 2 == 0


def auc(scores: np.ndarray, truth: np.ndarray) -> float:
    """How often a supported claim scores higher than one that is not."""
    gaps = np.subtract.outer(scores[truth], scores[~truth])
    return float(((gaps > 0) + (gaps == 0) / 2).mean())


def fit(features: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """A logistic regression by Newton's method."""
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chance = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chance * (1 - chance)) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (truth - chance) - RIDGE * weights)
    return weights


def fitted_weights(kind: str, files: dict[str, list[dict]]) -> dict[str, float]:
    """Fit on the rows that the weights would score: single sentences that are not copies."""
    language, names = FITTED_ON[kind]
    table = []
    truth = []
    for row in (row for name in names for row in files[name] if is_for_fitting(row)):
        sentence, *others = statements(row["claim"])
        if others or sentence in sentences(row["source"]):
            continue
        _kind, features = features_of(sentence, row["source"], language)
        features["lacks_facts"] = bool(missing_facts(sentence, row["source"], every_name=True))
        table.append([features[name] for name in WEIGHTS[kind]])
        truth.append(row["supported"])
    weights = fit(np.array(table, float), np.array(truth))
    return dict(zip(WEIGHTS[kind], weights.round(2).tolist(), strict=True))


def report(name: str, rows: list[dict]) -> float:
    """Print how the shipped check does on the rows, and return its AUC."""
    checks = [check_claim(row["claim"], row["source"]) for row in rows]
    truth = np.array([row["supported"] for row in rows])
    marked = np.array([not check.supported for check in checks])
    area = auc(np.array([check.score for check in checks]), truth)
    marks = f"marks {marked[truth].mean():.0%} of the supported and {marked[~truth].mean():.0%} of the others"
    print(f"{name}, {len(rows)} held-out rows: AUC {area:.3f}, {marks}", flush=True)
    return area


def agreement(data: Path) -> None:
    files = {}
    for folder in ("sentences", "faithfulness"):
        areas = []
        for path in sorted((data / folder).glob("*.jsonl")):
            files[path.stem] = rows_of(path)
            areas.append(report(path.stem, [row for row in files[path.stem] if not is_for_fitting(row)]))
        print(f"Mean AUC of {folder}: {mean(areas):.3f}")
    for kind in WEIGHTS:
        print(f"Fitted weights, {kind}: {fitted_weights(kind, files)}")


def keep_answers(shelf: shelve.Shelf) -> None:
    """Have the entailment model answer each question only once."""
    ask = entailment.entailment

    def remembered(passage: str, sentence: str) -> float | None:
        key = f"{passage}\n{sentence}"
        if shelf.get(key) is None:
            shelf[key] = ask(passage, sentence)
        return shelf[key]

    entailment.entailment = remembered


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["agreement", "planted"])
    parser.add_argument("--cache", type=Path)
    arguments = parser.parse_args()

    if arguments.cache:
        arguments.cache.mkdir(parents=True, exist_ok=True)
    with shelve.open(str(arguments.cache / "entailment")) if arguments.cache else shelve.Shelf({}) as answers:
        keep_answers(answers)
        for part in arguments.parts:
            {"agreement": agreement, "planted": planted}[part](arguments.data)
