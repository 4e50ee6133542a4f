"""The bundled newsletter's writer and checker, for work outside that crew: at the desk, and for `cite`."""

from functools import cache
from typing import Any

from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.spec import keys_in_words
from crewroom.crewfile.yamlfile import YamlFile
from crewroom.desk.intents import RewriteOpening
from crewroom.errors import InputError
from crewroom.models.failures import ModelError
from crewroom.news.edition.languages import name_of
from crewroom.news.edition.model import Edition
from crewroom.news.keyless.checking import judge_by_entailment
from crewroom.news.verify import Batch, Findings, Proof, Verdicts, in_batches, proof_of_opening
from crewroom.news.write import Opening, with_opening, without_numbers
from crewroom.toolkit.context import Context
from crewroom.workspace import BUNDLED_CREWS, read_text


@cache
def bundled_task(name: str) -> dict[str, Any]:
    path = BUNDLED_CREWS["newsletter"]
    return dict(YamlFile(read_text(path), str(path)).data["tasks"][name])


def rewrite_opening(
    ctx: Context, edition: Edition, wish: RewriteOpening, source: str, voice: dict[str, str]
) -> Edition:
    """The edition with these parts written again, and checked. `voice` has its audience and its tone."""
    task = bundled_task("opening")
    description = fill_text(
        task["description"], voice | {"assign": {"language": name_of(edition.language), "listing": source}}
    )
    now = f"The title so far: {edition.title}\nThe intro so far: {edition.intro}\n"
    now += f"The editor asks, above any other rule: {wish.how}"
    written = with_opening(
        edition, ctx.ask(f"{description}\n{_form_of_answer(task)}\n{now}", Opening), "", without_numbers(source)
    )
    if not set(wish.parts) <= set(written.doubtful_opening):
        raise InputError("The new wording had a fact that the articles lack.")

    changed = edition.model_copy(update={part: getattr(written, part) for part in wish.parts}).without_flags(wish.parts)
    changed.edited_opening = [part for part in edition.edited_opening if part not in wish.parts]
    proof = proof_of_opening(changed.with_doubts(wish.parts), source)
    findings = check(ctx, [proof])
    doubted = [part for part in wish.parts if not findings.supports(proof.key, getattr(changed, part))]
    return changed.with_doubts([*changed.doubtful_opening, *doubted])


def check(ctx: Context, proofs: list[Proof]) -> Findings:
    """The checker's verdicts on these claims. If it fails, they have none, and the chat says so."""
    batches = in_batches(proofs, ctx.model_is_local)
    return Findings(batches, [_verdicts_on(ctx, batch) for batch in batches])


def _verdicts_on(ctx: Context, batch: Batch) -> Verdicts | None:
    if not ctx.model_can_judge:
        return judge_by_entailment(batch)

    task = bundled_task("verify")
    description = fill_text(task["description"], {"item": batch.model_dump()})
    try:
        return ctx.ask(f"{description}\n{_form_of_answer(task)}", Verdicts)
    except ModelError as error:
        ctx.skip("the check of each sentence", str(error))
        return None


def _form_of_answer(task: dict[str, Any]) -> str:
    return f"{task['expected_output']}\nAnswer with one JSON object that has the keys {keys_in_words(task['output'])}."
