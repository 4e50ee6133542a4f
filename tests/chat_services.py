"""Discord and Slack on loopback, as far as their libraries need them: HTTP, and one WebSocket for events."""

import itertools
import json
import threading
from dataclasses import dataclass

from fakes import Server
from processes import until
from websockets.sync.server import serve

CHANNEL, ANN, BOB, STRANGER = "500", "601", "602", "603"


@dataclass
class Post:
    text: str
    buttons: dict
    could_ping: bool


class _Service:
    def __init__(self):
        self.http = Server()
        self.posts = {}  # By thread.
        self.ids = map(str, itertools.count(10**17))
        self.socket = None
        self._sockets = serve(self.connected, "127.0.0.1", 0, compression=None)
        self.socket_url = f"ws://127.0.0.1:{self._sockets.socket.getsockname()[1]}"
        threading.Thread(target=self._sockets.serve_forever, daemon=True).start()

    def wait_for(self, thread, words, after=0):
        return until(lambda: [post for post in self.posts.get(thread, [])[after:] if words in post.text])[-1]

    def close(self):
        self.http.close()
        self._sockets.shutdown()


class Slack(_Service):
    variables = {"SLACK_BOT_TOKEN": "xoxb-1", "SLACK_APP_TOKEN": "xapp-1"}

    def __init__(self):
        super().__init__()
        self.http.serve("/api/auth.test", {"ok": True, "user_id": "UBOT", "bot_id": "B1", "team_id": "T1"})
        self.http.serve("/api/apps.connections.open", {"ok": True, "url": f"{self.socket_url}/link?ticket=1"})
        self.http.serve("/api/chat.postMessage", self._posted)

    def connected(self, socket):
        self.socket = socket
        for _ in socket:
            pass

    def _posted(self, request):
        sent = request.json
        elements = sent["blocks"][1]["elements"] if sent.get("blocks") else []
        buttons = {button["text"]["text"]: button["value"] for button in elements}
        self.posts.setdefault(sent["thread_ts"], []).append(Post(sent["text"], buttons, "<" in sent["text"]))
        return {"ok": True}

    def _send(self, kind, payload):
        until(lambda: self.socket).send(json.dumps({"type": kind, "envelope_id": next(self.ids), "payload": payload}))

    def mention(self, person, text, thread=None, channel=CHANNEL):
        event = {"type": "app_mention", "user": person, "channel": channel, "ts": next(self.ids), "thread_ts": thread}
        self._send(
            "events_api", {"type": "event_callback", "team_id": "T1", "event": event | {"text": f"<@UBOT> {text}"}}
        )
        return thread or event["ts"]

    def click(self, person, thread, value):
        where = {"team": {"id": "T1"}, "channel": {"id": CHANNEL}, "message": {"ts": "1", "thread_ts": thread}}
        action = {"type": "button", "action_id": "a", "block_id": "b", "value": value}
        self._send("interactive", {"type": "block_actions", "user": {"id": person}, "actions": [action], **where})


class Discord(_Service):
    variables = {"DISCORD_BOT_TOKEN": "token"}
    _BOT = "700"
    _GUILD = "400"

    def __init__(self):
        super().__init__()
        self._sequence = itertools.count(1)
        self._serve("/users/@me", self._user(self._BOT))
        application = {"id": self._BOT, "name": "Crewroom", "description": "", "icon": None, "verify_key": ""}
        application |= {"bot_public": False, "bot_require_code_grant": False, "owner": self._user(ANN)}
        self._serve("/oauth2/applications/@me", application)
        self._serve("/gateway/bot", {"url": self.socket_url, "shards": 1, "session_start_limit": {}})

    def _serve(self, path, reply):
        self.http.serve(f"/api/v10{path}", reply)

    def _user(self, person):
        return {"id": person, "username": f"user{person}", "discriminator": "0", "avatar": None}

    def connected(self, socket):
        socket.send(json.dumps({"op": 10, "d": {"heartbeat_interval": 40_000}}))
        for frame in socket:
            if json.loads(frame)["op"] == 1:
                socket.send(json.dumps({"op": 11}))
            elif json.loads(frame)["op"] == 2:
                ready = {
                    "user": self._user(self._BOT),
                    "guilds": [],
                    "session_id": "1",
                    "application": {"id": self._BOT, "flags": 0},
                }
                self._send("READY", ready | {"resume_gateway_url": self.socket_url}, socket)
                channels = [{"id": one, "type": 0, "name": "news", "position": 0} for one in (CHANNEL, "501")]
                self._send("GUILD_CREATE", {"id": self._GUILD, "name": "Team", "channels": channels}, socket)
                self.socket = socket

    def _send(self, kind, data, socket=None):
        (socket or until(lambda: self.socket)).send(
            json.dumps({"op": 0, "t": kind, "s": next(self._sequence), "d": data})
        )

    def _message(self, channel, person, text):
        message = {"id": next(self.ids), "channel_id": channel, "guild_id": self._GUILD, "type": 0, "content": text}
        return message | {"author": self._user(person), "attachments": [], "embeds": [], "mentions": []}

    def _thread(self, thread, channel=CHANNEL):
        state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2031-01-01T00:00:00+00:00"}
        counts = {"message_count": 0, "member_count": 0, "thread_metadata": state, "owner_id": self._BOT}
        return {"id": thread, "guild_id": self._GUILD, "parent_id": channel, "name": "t", "type": 11, **counts}

    def mention(self, person, text, thread=None, channel=CHANNEL):
        message = self._message(thread or channel, person, f"<@{self._BOT}> {text}")
        thread = thread or message["id"]

        def opened(_request):
            self._send("THREAD_CREATE", self._thread(thread, channel))
            return self._thread(thread, channel)

        def posted(request):
            sent = request.json
            assert len(sent["content"]) <= 2000
            buttons = {
                one["label"]: one["custom_id"] for row in sent.get("components", []) for one in row["components"]
            }
            self.posts.setdefault(thread, []).append(
                Post(sent["content"], buttons, sent["allowed_mentions"]["parse"] != [])
            )
            return self._message(thread, self._BOT, sent["content"])

        self._serve(f"/channels/{channel}/messages/{thread}/threads", opened)
        self._serve(f"/channels/{thread}/messages", posted)
        self._send("MESSAGE_CREATE", message)
        return thread

    def click(self, person, thread, value):
        click = {"id": next(self.ids), "application_id": self._BOT, "type": 3, "token": "t", "version": 1}
        self._serve(f"/interactions/{click['id']}/t/callback", {"interaction": {"id": click["id"], "type": 3}})
        member = {"user": self._user(person), "roles": [], "flags": 0}
        where = {"guild_id": self._GUILD, "channel": self._thread(thread), "member": member, "attachment_size_limit": 1}
        self._send("INTERACTION_CREATE", click | where | {"data": {"custom_id": value, "component_type": 2}})
