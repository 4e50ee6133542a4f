"""The bundled newsletter's writer and checker, for work outside that crew: at the desk, and for `cite`."""

from functools import cache
from typing import Any

from crewroom.crewfile.output import keys_in_words
from crewroom.crewfile.placeholders import fill_text
from crewroom.crewfile.yamlfile import YamlFile
from crewroom.models.failures import ModelError
from crewroom.news.keyless.checking import judge_by_entailment
from crewroom.news.verify import Batch, Findings, Proof, Verdicts, in_batches
from crewroom.toolkit.context import Context
from crewroom.workspace import BUNDLED_CREWS, read_text


@cache
def bundled_task(name: str) -> dict[str, Any]:
    path = BUNDLED_CREWS["newsletter"]
    return dict(YamlFile(read_text(path), str(path)).data["tasks"][name])


def check(ctx: Context, proofs: list[Proof]) -> Findings:
    """The checker's verdicts on these claims. If it fails, they have none, and the chat says so."""
    batches = in_batches(proofs, ctx.model_is_local)
    return Findings(batches, [_verdicts_on(ctx, batch) for batch in batches])


def _verdicts_on(ctx: Context, batch: Batch) -> Verdicts | None:
    if not ctx.model_can_judge:
        return judge_by_entailment(batch)

    task = bundled_task("verify")
    description = fill_text(task["description"], {"item": batch.model_dump()})
    shape = f"Answer with one JSON object that has the keys {keys_in_words(task['output'])}."
    try:
        return ctx.ask("\n".join([description, task["expected_output"], shape]), Verdicts)
    except ModelError as error:
        ctx.skip("the check of each sentence", str(error))
        return None
