"""Editions by the embedded model, with each sentence beside its evidence, to be read. Each takes a few minutes.

python benchmarks/editions.py DATA [SHELF ...]

The search finds first the pages whose topic in DATA/pages is SHELF.
"""

import sys
import tempfile
from pathlib import Path

from scene import Scene

import crewroom
from crewroom.news.edition.model import Edition

TOPIC_OF_SHELF = {
    "wework": "WeWork",
    "drug-policy": "drug policy",
    "cars": "cars",
    "sport": "sport",
    "business-markets": "business and markets",
    "world": "world news",
    "film-tv": "film and television",
    "epstein": "Jeffrey Epstein",
    "air-pollution": "air pollution",
    "us-politics": "US politics",
}


def print_edition(edition: Edition) -> None:
    print(f"\n# {edition.title}\n{edition.intro}\nMarked: {edition.flagged_opening}")
    for story in edition.stories:
        mark = " (doubtful)" if story.has_doubtful_headline else ""
        print(f"\n## {story.headline}{mark}\nFrom: {' | '.join(source.title for source in story.sources)}")
        for sentence in story.all_sentences:
            print(f"{sentence.verdict}: {sentence.text}")
            if sentence.evidence != sentence.text:
                print(f"    {sentence.evidence}")
    sys.stdout.flush()


def main() -> None:
    data, *shelves = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        for shelf in shelves or TOPIC_OF_SHELF:
            Scene(Path(data), Path(folder), shelf)
            topic = TOPIC_OF_SHELF.get(shelf, shelf.replace("-", " "))
            run = crewroom.run("newsletter", topic=topic, since="all", stories=3, model="embedded")
            print_edition(Edition.model_validate(run.result))


if __name__ == "__main__":
    main()
