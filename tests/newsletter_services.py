"""Buttondown, Ghost, listmonk and Mailchimp on loopback, each as far as its docs describe drafts."""

import base64

import jwt
from fakes import Reply, Server

KEYS = {
    "buttondown": "bd-12345678",
    "ghost": f"abc123:{'5f' * 32}",
    "listmonk": "api:lm12345678",
    "mailchimp": "mc12345678-us7",
}
HAND_OFFS = {"buttondown": "", "ghost": "", "listmonk": ", list: 3", "mailchimp": ", list: a1b2"}


class Service(Server):
    """`drafts` has what was posted. `on_draft` is called once one is stored, and may give the reply."""

    def __init__(self, name):
        super().__init__()
        self.name = name
        self.drafts = []
        self.on_draft = lambda: None
        self.variables = {f"CREWROOM_{name.upper()}_URL": self.url, f"{name.upper()}_API_KEY": KEYS[name]}
        self.key = f"hand_off: {{service: {name}{HAND_OFFS[name]}}}\n"
        for path in ("/v1/emails", "/ghost/api/admin/posts/", "/api/campaigns", "/3.0/campaigns"):
            self.serve(path, self._guarded(self._drafts))
        for path in ("/api/lists/3", "/3.0/lists/a1b2"):
            self.serve(path, self._guarded(lambda _: {}))
        self.serve("/3.0/campaigns/1/content", self._guarded(lambda request: self.drafts[0].update(request.json) or {}))

    def _guarded(self, answer):
        return lambda request: answer(request) if self._knows(request) else Reply({"message": "Who?"}, 401)

    def _knows(self, request):
        scheme, _, given = request.headers["Authorization"].partition(" ")
        key = KEYS[self.name]
        if self.name == "ghost":
            try:
                jwt.decode(given, bytes.fromhex(key.partition(":")[2]), ["HS256"], audience="/admin/")
            except jwt.InvalidTokenError:
                return False
            return (scheme, jwt.get_unverified_header(given)["kid"]) == ("Ghost", "abc123")
        if self.name == "mailchimp":
            return scheme == "Basic" and base64.b64decode(given).decode().partition(":")[2] == key
        return (scheme.lower(), given) == ("token", key)

    def _drafts(self, request):
        if request.method == "GET":
            lists = {"buttondown": "results", "ghost": "posts", "mailchimp": "campaigns"}
            return {lists[self.name]: self.drafts} if self.name in lists else {"data": {"results": self.drafts}}
        sent = request.json["posts"][0] if self.name == "ghost" else request.json
        if self.name == "ghost" and request.query.get("source") != "html":
            del sent["html"]  # As Ghost does, without a word.
        draft = sent | {"id": len(self.drafts) + 1, "web_id": 1}
        self.drafts.append(draft)
        return self.on_draft() or {"ghost": {"posts": [draft]}, "listmonk": {"data": draft}}.get(self.name, draft)
