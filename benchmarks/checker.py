"""How well a model, as the newsletter's checker, agrees with people.

    python benchmarks/checker.py DATA FILE [--rows N] [--model M]

DATA/sentences/FILE.jsonl has rows of source, claim and supported. Half of the N rows are supported. Each claim is
checked against all of its source, by the task `verify` of the bundled newsletter.
"""

import argparse
import json
import os
import random
import tempfile
from pathlib import Path
from statistics import mean

from claims import rows_of

import crewroom
from crewroom.crewfile.yamlfile import YamlFile, to_yaml
from crewroom.news.model import Article
from crewroom.news.passages import numbered, passages_of
from crewroom.news.verify import Claim, Findings, Proof, Verdicts, in_batches
from crewroom.workspace import BUNDLED_CREWS

TOOL = """
import json, pathlib, crewroom

@crewroom.tool
def load_batches():
    return json.loads(pathlib.Path(__file__).with_name("batches.json").read_text())
"""


def proof_of(number: int, row: dict) -> Proof:
    article = Article(title="", text=row["source"], url="")
    return Proof(key=str(number), listing=numbered(passages_of(article), [article]), claims=[Claim(text=row["claim"])])


def write_crew(folder: Path) -> Path:
    newsletter = YamlFile(BUNDLED_CREWS["newsletter"].read_text(encoding="utf-8"), "newsletter").data
    tasks = {"edition": {"agent": "editor", "run": "load_batches"}, "verify": newsletter["tasks"]["verify"]}
    path = folder / "checker.yaml"
    path.write_text(to_yaml({"agents": newsletter["agents"], "tasks": tasks}), encoding="utf-8")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("file")
    parser.add_argument("--rows", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--model")
    arguments = parser.parse_args()

    chance = random.Random(arguments.seed)
    every = rows_of(arguments.data / f"sentences/{arguments.file}.jsonl")
    rows = []
    for label in (True, False):
        rows += chance.sample([row for row in every if row["supported"] == label], arguments.rows // 2)
    chance.shuffle(rows)
    proofs = [proof_of(number, row) for number, row in enumerate(rows)]
    batches = in_batches(proofs, model_is_local=False)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "tools").mkdir()
        (folder / "tools/batches.py").write_text(TOOL)
        (folder / "tools/batches.json").write_text(json.dumps({"batches": [batch.model_dump() for batch in batches]}))
        os.environ.update(CREWROOM_WORKSPACE=name, CREWROOM_HOME=f"{name}/home")
        run = crewroom.run(str(write_crew(folder)), model=arguments.model)

    findings = Findings(batches, [Verdicts.model_validate(row["output"]) for row in run.result])
    is_marked = [not findings.supports(proof.key, proof.claims[0].text) for proof in proofs]
    for label, name in ((False, "unsupported"), (True, "supported")):
        marks = [marked for marked, row in zip(is_marked, rows, strict=True) if row["supported"] == label]
        print(f"{arguments.file}: marks {sum(marks)} of {len(marks)} {name} sentences ({mean(marks):.0%})")


if __name__ == "__main__":
    main()
