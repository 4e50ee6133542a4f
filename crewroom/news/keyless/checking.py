"""Verdicts with no capable model to give them."""

from crewroom.news.keyless.claims import check_claim
from crewroom.news.verify import Batch, Verdict, Verdicts
from crewroom.news.write import without_numbers


def judge_by_entailment(batch: Batch) -> Verdicts:
    checks = [check_claim(claim.text, without_numbers(proof.listing)) for proof, claim in batch.claims]
    return Verdicts(
        verdicts=[Verdict(sentence=number, supported=one.supported) for number, one in enumerate(checks, 1)]
    )
