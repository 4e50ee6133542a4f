"""The embedded model, given passages and given whole articles. It takes 20 minutes a topic on two cores.

python benchmarks/embedded.py DATA [TOPIC SHELF]

The search finds first the pages whose topic in DATA/pages is SHELF.
"""

import sys
import tempfile
import time
from pathlib import Path

from scene import TOPIC, Scene

import crewroom
from crewroom.workspace import BUNDLED


def edition(crew: Path, topic: str) -> float:
    """Make an edition, print it with its timings, and return the seconds that it took."""
    began = time.perf_counter()
    firsts = {}  # When each kind of event first came.
    for event in crewroom.stream(crew, topic=topic, since="all", model="embedded"):
        firsts.setdefault(event.get("kind") or event["type"], time.perf_counter() - began)
        if event.get("kind") == "edition":
            text = event["body"]

    run = event["run"]
    verdicts = [sentence["verdict"] for story in run.result["stories"] for sentence in story["sentences"]]
    print(
        f"{crew.stem}: excerpts at {firsts['previewed']:.0f} s, a summary at {firsts['item_finished']:.0f} s, "
        f"the edition at {firsts['edition']:.0f} s; {run.usage}; {run.usage.calls - 6} sent back by the check; "
        f"{verdicts.count('doubtful')} doubtful and {verdicts.count('excerpt')} excerpts in {len(verdicts)} sentences"
    )
    print(text, flush=True)
    return firsts["edition"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        topic, shelf = sys.argv[2:] or (TOPIC, TOPIC)
        Scene(Path(sys.argv[1]), Path(folder), shelf)
        crew = (BUNDLED / "crews/newsletter.yaml").read_text(encoding="utf-8")
        passages = Path(folder, "passages.yaml")
        passages.write_text(crew, encoding="utf-8")
        whole = Path(folder, "whole.yaml")
        whole.write_text(crew.replace("{item.brief}", "{item.text}"), encoding="utf-8")

        crewroom.Agent(model="embedded").chat("Say hello.")  # Loads the model.
        with_passages = edition(passages, topic)
        print(f"Whole articles take {edition(whole, topic) / with_passages:.1f} times as long")
