"""The words that negate, hedge or attribute a statement, mostly in English. The small models overlook their loss."""

import re

_NEGATIONS = re.compile(
    r"(?i)\b(?:not|no|never|none|nobody|nothing|neither|nor|cannot|without|nicht|kein\w*|nie|pas|jamais|nunca)\b"
    r"|n['’]t\b|[不没沒未]"
)
_HEDGES = re.compile(
    r"(?i)\b(?:alleg\w+|reportedly|apparently|supposedly|accus\w+|suspect\w*|rumou?r\w*|may|might|could|would|should"
    r"|possibl\w+|potential\w*|probably|perhaps|(?:un)?likely|if|unless|whether|appear\w*|seem\w*|expect\w*|estimat\w+"
    r"|plan(?:s|ned|ning)?|propos\w+|consider\w*|aim\w*|hop(?:es?|ed|ing)|nearly|almost|up to|at least)\b"
)
_ATTRIBUTIONS = re.compile(
    r"(?i)\b(?:sa(?:ys?|id|ying)|told|tells?|according|claim\w*|report(?:s|ed)|announc\w+|argu\w+|believ\w+|warn\w*"
    r"|suggest\w*|testif\w+|wrote|den(?:y|ies|ied))\b"
)


def flips_negation(sentence: str, original: str) -> bool:
    return len(_NEGATIONS.findall(sentence)) != len(_NEGATIONS.findall(original))


def states_flatly(sentence: str, original: str) -> bool:
    """Whether the original hedges, and the sentence neither does so nor says who says it."""
    return bool(_hedges_in(original)) and not _hedges_in(sentence) and not _ATTRIBUTIONS.search(sentence)


def drops_hedge(sentence: str, original: str) -> bool:
    return not _hedges_in(original) <= _hedges_in(sentence)


def drops_attribution(sentence: str, original: str) -> bool:
    return len(_ATTRIBUTIONS.findall(sentence)) < len(_ATTRIBUTIONS.findall(original))


def _hedges_in(text: str) -> set[str]:
    """Each by its first letters, so that "planned" keeps "plans"."""
    return {hedge.lower()[:4] for hedge in _HEDGES.findall(text) if hedge != "May"}
