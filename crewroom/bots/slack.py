"""The bot in Slack, through Socket Mode."""

import html
import re
from functools import partial
from typing import Any

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_bolt.error import BoltError
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_handlers import RateLimitErrorRetryHandler

from crewroom.background import in_background
from crewroom.bots.conversation import Buttons, Conversation, tokens
from crewroom.errors import InputError
from crewroom.settings import Settings, load_settings

_MENTION = re.compile(r"<@\w+(\|[^>]*)?>")
_LINK = re.compile(r"<(https?://[^|>]+)(?:\|[^>]*)?>")


def serve(settings: Settings) -> None:
    bot_token, app_token = tokens(settings, "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN")
    client = WebClient(bot_token, base_url=f"{settings.slack_url}/api/")
    client.retry_handlers.append(RateLimitErrorRetryHandler(max_retry_count=10))

    def conversation(channel: str, message: dict[str, Any], person: str) -> Conversation:
        thread = message.get("thread_ts") or message["ts"]
        return Conversation(load_settings(), "slack", channel, thread, person, partial(_post, client, channel, thread))

    def on_mention(event: dict[str, Any]) -> None:
        if not event.get("bot_id") and not event.get("edited"):
            text = html.unescape(_LINK.sub(r"\1", _MENTION.sub("", event["text"], count=1)))
            in_background(partial(conversation(event["channel"], event, event["user"]).hear, text))

    def on_click(ack: Any, body: dict[str, Any], action: dict[str, Any]) -> None:
        ack()
        clicked = conversation(body["channel"]["id"], body["message"], body["user"]["id"])
        in_background(partial(clicked.click, action["value"]))

    try:
        app = App(client=client, request_verification_enabled=False)  # No request comes from outside the socket.
        app.event("app_mention")(on_mention)
        app.action(re.compile(".*"))(on_click)
        SocketModeHandler(app, app_token).start()  # type: ignore[no-untyped-call]
    except (BoltError, SlackApiError):
        raise InputError("Slack has refused SLACK_BOT_TOKEN or SLACK_APP_TOKEN.") from None
    except OSError as error:
        raise InputError(f"Slack cannot be reached: {error}") from None


def _post(client: WebClient, channel: str, thread: str, text: str, buttons: Buttons) -> None:
    elements = [
        {"type": "button", "text": {"type": "plain_text", "text": label}, "action_id": label, "value": value}
        for label, value in buttons.items()
    ]
    blocks: list[dict[str, Any]] = [
        {"type": "section", "text": {"type": "plain_text", "text": text}},
        {"type": "actions", "elements": elements},
    ]
    client.chat_postMessage(
        channel=channel,
        thread_ts=thread,
        text=html.escape(text, quote=False),
        blocks=blocks if buttons else None,
        mrkdwn=False,
        unfurl_links=False,
        unfurl_media=False,
    )
