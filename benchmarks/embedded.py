"""A five-story edition by the embedded model for each topic, with its timings. Each takes a few minutes.

    python benchmarks/embedded.py DATA [--model embedded/NAME]

To compare with another release, run this file with the Python of that release's environment.
"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

from scene import Scene

import crewroom

# The search finds first the pages with that topic in DATA/pages.
SHELF_OF_TOPIC = {"space": "space", "Apple": "apple-gadgets"}


def edition(topic: str, model: str) -> None:
    began = time.perf_counter()
    firsts = {}  # When each kind of event first came.
    for event in crewroom.stream("newsletter", topic=topic, since="all", model=model):
        firsts.setdefault(event.get("kind") or event["type"], time.perf_counter() - began)
        if event.get("kind") == "edition":
            print(event["body"])

    run = event["run"]
    verdicts = Counter(sentence["verdict"] for story in run.result["stories"] for sentence in story["sentences"])
    print(
        f"{topic}: excerpts at {firsts['previewed']:.0f} s, the first story at {firsts['item_finished']:.0f} s, "
        f"the edition at {firsts['edition']:.0f} s, every mark at {time.perf_counter() - began:.0f} s; "
        f"{run.usage}; sentences: {dict(verdicts)}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="embedded")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        for topic, shelf in SHELF_OF_TOPIC.items():
            Scene(arguments.data, Path(folder), shelf)
            crewroom.Agent(model=arguments.model).chat("Say hello.")  # Loads the model.
            edition(topic, arguments.model)
