"""Saved pages, a search service and a scripted model on loopback, each as slow as the speed benchmark says."""

import gzip
import json
import os
import re
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from fakes import Reply, Server
from scripted import Model, ToolUse, faithful, role_of

MODEL_SECONDS, WEB_SECONDS = 1, 0.3
TOPIC = "space"
OUTLETS = 24


class Scene:
    def __init__(self, data: Path, folder: Path, shelf: str = TOPIC) -> None:
        rows = map(json.loads, (data / "pages/index.jsonl").read_text(encoding="utf-8").strip().split("\n"))
        rows = sorted(rows, key=lambda row: (row["language"] != "en", row["topic"] != shelf))
        self.sites = [Server(f"127.0.1.{number + 1}") for number in range(OUTLETS)]
        self.services, self.home = Server(), folder / "home"
        self.hits, self.first_hits, self.calls_together = [], [], False
        self.round = 0  # In each page and answer, so that nothing worked out for an earlier run can be reused.
        for site in self.sites:
            site.serve("/robots.txt", _slow(Reply("", 404)))
        for number, row in enumerate(rows):
            page = gzip.decompress((data / f"pages/{row['id']}.html.gz").read_bytes())
            link = self.sites[number % OUTLETS].serve(f"/page/{number}", self._page(page))
            self.hits.append({"title": row["title"], "link": link, "snippet": (row["body"] or "")[:160]})
        self.services.serve("/news", self._search)
        self.services.serve("/search", self._searxng)
        self.services.serve("/v1/embeddings", _embeddings)
        self.model = Model(self.services)
        self.model.script = self._answer
        self.model.prompt_tokens = tokens_of
        os.environ.update(
            CREWROOM_WORKSPACE=str(folder),
            CREWROOM_HOME=str(self.home),
            CREWROOM_MODEL="openai/scripted",
            CREWROOM_MODEL_URL=f"{self.services.url}/v1",
            CREWROOM_SEARCH="serper",
            CREWROOM_SERPER_URL=self.services.url,
            SERPER_API_KEY="none",
            CREWROOM_ALLOW_HOSTS="127.0.0.0/8",
        )

    def bad_hits(self) -> list[dict]:
        """Three pages that stall, and three that are gone."""
        replies = [self.services.stall] * 3 + [_slow(Reply("Gone", 404))] * 3
        links = [site.serve("/bad", reply) for site, reply in zip(self.sites, replies, strict=False)]
        return [{"title": f"{TOPIC} news {number}", "link": link} for number, link in enumerate(links)]

    def downloads(self) -> int:
        return sum(request.path.startswith("/page/") for site in self.sites for request in site.requests)

    def _page(self, content: bytes):
        def reply(_request) -> bytes:
            time.sleep(WEB_SECONDS)
            arrow = f"&#{0x2190 + self.round};" if self.round else ""
            return content.replace(b" to ", f" to{arrow} ".encode())

        return reply

    def _search(self, request) -> dict:
        time.sleep(WEB_SECONDS)
        size, page = request.json["num"], request.json.get("page", 1)
        return {"news": [*self.first_hits, *self.hits][size * (page - 1) : size * page]}

    def _searxng(self, _request) -> dict:
        """GPT Researcher takes a snippet of over 100 characters for the page, and would then fetch nothing."""
        time.sleep(WEB_SECONDS)
        return {"results": [{"url": hit["link"], "content": hit["snippet"][:100]} for hit in self.hits[:20]]}

    def _answer(self, request):
        time.sleep(MODEL_SECONDS)
        tools = [tool["function"]["name"] for tool in request.json.get("tools") or []]
        results = [message["content"] for message in request.json["messages"] if message["role"] == "tool"]
        links = list(dict.fromkeys(re.findall(r"http://[\w.:]+/page/\d+", request.prompt)))
        if "agent_role_prompt" in request.prompt:  # This and the next are GPT Researcher's.
            return {"server": "News Agent", "agent_role_prompt": "You report the news."}
        if "search queries" in request.prompt:
            return json.dumps([f"{TOPIC} {word}" for word in ("news", "missions", "research")])
        if "search_news" in tools:
            return "\n".join(links) if results else ToolUse("search_news", {"query": TOPIC})
        if "summarise_page" in tools:
            calls = tuple(ToolUse("summarise_page", {"url": link}) for link in links[len(results) :])
            return calls[: None if self.calls_together else 1] or "\n".join(results)
        if article := re.search(r"(?s)<article>\n(.*?)\n\n(.*?)\n</article>", request.prompt):  # The baseline's.
            answer = {"headline": article[1], "summary": self._summary_of(article[2])}
        elif role_of(request) == "write":
            passages = "\n".join(re.findall(r"(?m)^\[\d+\] .*", request.prompt))
            answer = faithful(request) | {"summary": self._summary_of(passages)}
        elif role_of(request) in ("choose", "verify"):
            return faithful(request)
        else:
            answer = {"title": "The week in brief", "intro": "Here is what happened."}
        return answer if "response_format" in request.json else " ".join(answer.values())

    def _summary_of(self, text: str) -> str:
        """The first three sentences or numbered passages. Not word for word, or the check would have nothing to do."""
        parts = re.split(r"\n+|(?<=[a-z]\.) (?=[A-Z])", text)[:3]
        opening = f"Reportedly{chr(0x2190 + self.round)}, "
        return " ".join(re.sub(r"^(\[\d+\] )?", rf"\1{opening}", part) for part in parts)


def tokens_of(request) -> int:
    return len(json.dumps([request.json["messages"], request.json.get("tools")], ensure_ascii=False)) // 4


def _embeddings(request) -> dict:
    """All texts are alike. It takes only as long as a web request, which favours the peer that asks for it."""
    time.sleep(WEB_SECONDS)
    texts = request.json["input"]
    count = 1 if isinstance(texts, str) else len(texts)
    return {"data": [{"index": index, "embedding": [1.0, 0.0]} for index in range(count)]}


def _slow(reply):
    return lambda _: time.sleep(WEB_SECONDS) or reply
