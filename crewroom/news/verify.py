"""The sentences as the checker sees them, and what its verdicts do to an edition."""

from collections.abc import Iterable

from pydantic import BaseModel, computed_field

from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.model import Line
from crewroom.text import counted, estimate_tokens

_OPENING = "opening"
# Of one call. A local server's window may be as small as 4,096, with the answer.
_BATCH_TOKENS = 7000
_LOCAL_BATCH_TOKENS = 1800


class Claim(BaseModel):
    """A sentence, headline, title or intro, and the numbers of the passages that it cites."""

    text: Line
    cites: list[int] = []


class Proof(BaseModel):
    """The claims that rest on one set of passages, such as a story's."""

    key: str
    listing: str
    claims: list[Claim]


class Batch(BaseModel):
    """What the checker reads in one call."""

    proofs: list[Proof]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def listing(self) -> str:
        lines = []
        number = 0
        for proof in self.proofs:
            lines += ["<passages>", proof.listing, "</passages>"]
            for claim in proof.claims:
                number += 1
                lines.append(f"Sentence {number}: {claim.text}")
                if claim.cites:
                    lines.append(f"Cites {', '.join(map(str, claim.cites))}.")
            lines.append("")
        return "\n".join(lines)

    @property
    def claims(self) -> list[tuple[Proof, Claim]]:
        return [(proof, claim) for proof in self.proofs for claim in proof.claims]


class Verdict(BaseModel):
    """On the sentence with this number in its batch."""

    sentence: int
    problem: Line | None = None
    supported: bool


class Verdicts(BaseModel):
    """The checker's answer."""

    verdicts: list[Verdict]


class Findings:
    """All the verdicts, by claim. An answer is None if its call failed."""

    def __init__(self, batches: list[Batch], answers: list[Verdicts | None]) -> None:
        self.has_failed = None in answers
        self._verdicts: dict[tuple[str, str], Verdict] = {}
        for batch, answer in zip(batches, answers, strict=True):
            keys = {number: (proof.key, claim.text) for number, (proof, claim) in enumerate(batch.claims, 1)}
            # Of two verdicts on one claim, a refusal stands.
            for verdict in sorted(answer.verdicts if answer else [], key=lambda verdict: not verdict.supported):
                if verdict.sentence in keys:
                    self._verdicts[keys[verdict.sentence]] = verdict

    def supports(self, key: str, text: str) -> bool:
        """No verdict means doubtful."""
        verdict = self._verdicts.get((key, text))
        return bool(verdict and verdict.supported)

    def refuses(self, key: str, text: str) -> bool:
        return (key, text) in self._verdicts and not self.supports(key, text)

    def problem(self, key: str, text: str) -> str:
        verdict = self._verdicts.get((key, text))
        return (verdict.problem or "") if verdict else "The checker gave no verdict."


def proof_of_story(story: Story, listing: str) -> Proof:
    doubtful = [sentence for sentence in story.all_sentences if sentence.verdict == "doubtful"]
    claims = [Claim(text=sentence.text, cites=sentence.cites) for sentence in doubtful]
    headline = [Claim(text=story.headline)] if story.has_doubtful_headline else []
    return Proof(key=story.id, listing=listing, claims=headline + claims)


def proof_of_opening(edition: Edition, listing: str) -> Proof:
    claims = [Claim(text=getattr(edition, part)) for part in edition.doubtful_opening]
    return Proof(key=_OPENING, listing=listing, claims=claims)


def in_batches(proofs: Iterable[Proof], model_is_local: bool) -> list[Batch]:
    """As few calls as hold all the claims."""
    limit = _LOCAL_BATCH_TOKENS if model_is_local else _BATCH_TOKENS
    batches: list[Batch] = []
    for proof in (proof for proof in proofs if proof.claims):
        if batches and estimate_tokens(batches[-1].listing + proof.listing) <= limit:
            batches[-1].proofs.append(proof)
        else:
            batches.append(Batch(proofs=[proof]))
    return batches


def marked_story(story: Story, findings: Findings) -> Story:
    def marked(sentence: Sentence) -> Sentence:
        verdict = "supported" if findings.supports(story.id, sentence.text) else sentence.verdict
        return sentence.model_copy(update={"verdict": verdict, "cites": []})

    why = story.why_it_matters
    if why and findings.refuses(story.id, why.text):
        why = None  # It is an extra, and not worth the editor's time.
    is_doubtful = story.has_doubtful_headline and not findings.supports(story.id, story.headline)
    changes = {"sentences": list(map(marked, story.sentences)), "why_it_matters": why and marked(why)}
    return story.model_copy(update=changes).with_headline(story.headline, is_doubtful)


def marked_edition(edition: Edition, findings: Findings) -> Edition:
    stories = [marked_story(story, findings) for story in edition.stories]
    doubts = [part for part in edition.doubtful_opening if not findings.supports(_OPENING, getattr(edition, part))]
    failed_steps = [*edition.failed_steps, "checker"] if findings.has_failed else edition.failed_steps
    return edition.model_copy(update={"stories": stories, "failed_steps": failed_steps}).with_doubts(doubts)


def report_on(edition: Edition, findings: Findings) -> str:
    """What the editor is told about a marked edition."""
    proofs = [proof_of_opening(edition, ""), *(proof_of_story(story, "") for story in edition.stories)]
    doubts = [f"“{claim.text}” {findings.problem(proof.key, claim.text)}" for proof in proofs for claim in proof.claims]
    if findings.has_failed:
        return f"The checker failed, so {counted(len(doubts), 'line is', 'lines are')} doubtful. Read the evidence."
    if not doubts:
        return "The sources support every sentence."
    return "\n".join([f"Marked {counted(len(doubts), 'line')} as doubtful:", *map(str.strip, doubts)])
