"""Tells a publisher's notice, such as a copyright line or a call to subscribe, from a sentence that reports."""

from crewroom.models.local.embeddings import embed

# The model carries these over to other words and languages.
_NOTICES = [
    "All rights reserved. No part of this text may be reproduced without permission.",
    "Copyright belongs to the publisher.",
    "This article was first published on another website, and is republished here.",
    "Subscribe to our newsletter, and follow us on social media.",
    "Reporting by our correspondent, editing by our news desk.",
    "The author is a staff writer who covers this subject for us.",
    "The views expressed are the author's own.",
    "Support our journalism, or download our app.",
]
_REPORTS = [
    "The minister said on Tuesday that the plan would be delayed.",
    "Police have arrested two men, and three people are in hospital.",
    "The company has since raised its offer, and its shares fell.",
    "Officials now expect the work to take longer and cost more.",
    "The court rejected the appeal.",
    "Researchers found that the effect was larger than thought.",
    "The team won the match in the last minute.",
    "The new service will open in March.",
]
_MARGIN = 0.013  # How much closer to the reports a sentence has to be. A notice that names the story is near both.


def is_notice(sentence: str) -> bool | None:
    """None if the embedding model cannot be had."""
    vectors = embed([sentence, *_NOTICES, *_REPORTS])
    if vectors is None:
        return None
    cosines = vectors[1:] @ vectors[0]
    return bool(cosines[len(_NOTICES) :].mean() - cosines[: len(_NOTICES)].mean() < _MARGIN)
