"""How well the newsletter chooses: the stories that an editor would not miss, and filler.

    python benchmarks/briefs.py DATA [BRIEF ...] [--model M] [--briefs FILE] [--out FOLDER]

DATA/briefs.jsonl has rows of id, topic, audience, stories, feeds, must and never. A feed has the pages of DATA/pages
with that topic. Each entry of must lists the pages of one story, and never lists filler. FOLDER gets each edition as
Markdown and as JSON.
"""

import argparse
import gzip
import json
import os
import sys
import tempfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path
from urllib.parse import urlsplit

from claims import rows_of

import crewroom
from crewroom.news.edition.model import Edition
from crewroom.news.edition.render import render

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from fakes import Server, rss

OUTLETS = 48


def serve_feeds(data: Path) -> dict[str, str]:
    """The link of each topic's feed. Each outlet has a loopback address."""
    sites = [Server(f"127.0.1.{number + 1}") for number in range(OUTLETS)]
    entries = {}
    for row in rows_of(data / "pages/index.jsonl"):
        outlet = urlsplit(row["url"] or "").netloc or row["id"]
        page = gzip.decompress((data / f"pages/{row['id']}.html.gz").read_bytes())
        link = sites[zlib.crc32(outlet.encode()) % OUTLETS].serve(f"/page/{row['id']}", page)
        entries.setdefault(row["topic"], []).append((escape(row["title"] or ""), link, ""))
    feeds = Server()
    return {topic: feeds.serve(f"/{topic}.xml", rss(*items)) for topic, items in entries.items()}


def page_of(url: str) -> str:
    return url.rpartition("/")[2]


def score(brief: dict, edition: Edition) -> tuple[int, int]:
    """How many of the brief's stories are told, and how many of the edition's are filler."""
    stories = [{page_of(source.url) for source in story.sources} for story in edition.stories]
    told = sum(any(pages & set(must) for pages in stories) for must in brief["must"])
    return told, sum(pages <= set(brief["never"]) for pages in stories)


def save(edition: Edition, path: Path) -> None:
    path.with_suffix(".md").write_text(render(edition, "md"), encoding="utf-8")
    path.with_suffix(".json").write_text(edition.model_dump_json(indent=1), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--briefs", type=Path)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--at-once", type=int, default=1, help="for a model that takes long to answer")
    arguments = parser.parse_args()
    briefs = rows_of(arguments.briefs or arguments.data / "briefs.jsonl")
    briefs = [brief for brief in briefs if brief["id"] in arguments.names or not arguments.names]
    feeds = serve_feeds(arguments.data)

    def run(brief: dict) -> tuple[int, int, int]:
        inputs = {name: brief[name] for name in ("topic", "audience", "stories")}
        sources = [feeds[name] for name in brief["feeds"]]
        record = crewroom.run("newsletter", **inputs, source=sources, since="all", model=arguments.model)
        if record.status != "done":
            print(f"{brief['id']}: {record.error}")
            return 0, 0, 0
        edition = Edition.model_validate(record.result)
        if arguments.out:
            arguments.out.mkdir(parents=True, exist_ok=True)
            save(edition, arguments.out / brief["id"])
        told, filler = score(brief, edition)
        verdicts = [sentence.verdict for sentence in edition.sentences]
        counts = json.dumps({verdict: verdicts.count(verdict) for verdict in sorted(set(verdicts))})
        print(f"{brief['id']}: {told} of {len(brief['must'])} told, {filler} filler, sentences {counts}", flush=True)
        return told, filler, len(edition.stories)

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(arguments.at_once) as pool:
        os.environ.update(CREWROOM_WORKSPACE=folder, CREWROOM_HOME=f"{folder}/home", CREWROOM_ALLOW_HOSTS="127.0.0.0/8")
        told, filler, stories = map(sum, zip(*pool.map(run, briefs), strict=True))
    print(f"Told {told} of {sum(len(brief['must']) for brief in briefs)}, with {filler} filler of {stories}")


if __name__ == "__main__":
    main()
