"""An edition by the embedded model from each feed of briefs.py, with each sentence beside its source, to be read.

python benchmarks/editions.py DATA
"""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from briefs import serve_feeds

import crewroom
from crewroom.news.edition.model import Edition


def print_edition(edition: Edition) -> None:
    print(f"\n# {edition.title}\n{edition.intro}\nMarked: {edition.flagged_opening}")
    for story in edition.stories:
        print(f"\n## {story.headline}\n{story.note}")
        for sentence in story.all_sentences:
            print(f"{sentence.verdict}: {sentence.text}")
            if sentence.evidence != sentence.text:
                print(f"    source: {sentence.evidence}")
    sys.stdout.flush()


def main() -> None:
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(CREWROOM_WORKSPACE=folder, CREWROOM_HOME=f"{folder}/home", CREWROOM_ALLOW_HOSTS="127.0.0.0/8")
        for feed in serve_feeds(Path(sys.argv[1])).values():
            run = crewroom.run("newsletter", source=feed, since="all", stories=10, model="embedded")
            edition = Edition.model_validate(run.result)
            print_edition(edition)
            counts.update((one.verdict, one.text == one.evidence) for one in edition.sentences)
    print(f"By verdict, and whether the sentence is the source's own: {dict(counts)}")


if __name__ == "__main__":
    main()
