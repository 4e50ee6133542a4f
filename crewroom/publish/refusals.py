"""Whom a mail server's refusal is about. Codes and words often fit both sides, and then sender.py has to find out."""

import re
from typing import Literal

from crewroom.publish.addresses import addresses_in
from crewroom.publish.smtp import Reply

_NO_SUCH_MAILBOX = re.compile(
    r"(?i)^[45]\.1\.([1236]|10)\b|no such (user|mailbox|recipient)|(user|recipient) unknown|unknown (user|recipient)"
)
_ABOUT_OUR_ACCOUNT = re.compile(
    r"(?i)^[45]\.(4\.[56]|1\.[78])\b|\b(send\w*|relay|submission|daily|hourly|rate)\b.{0,20}\b(limit|quota)|throttl"
    r"|per (second|minute|hour|day)|too many (e-?mails|mails|messages|requests)|\bsender\b|STOREDRV\.Submission"
)


def cause_of(refusal: Reply, sender: str, recipient: str) -> Literal["recipient", "sender", "unclear"]:
    named = addresses_in(refusal.text)
    text = re.sub(r"\S+@\S+", "", refusal.text)  # An address may hold any word.
    if (sender in named and recipient not in named) or _ABOUT_OUR_ACCOUNT.search(text):
        return "sender"
    if _NO_SUCH_MAILBOX.search(text):
        return "recipient"
    return "sender" if refusal.is_permanent and "later" in text.lower() else "unclear"
