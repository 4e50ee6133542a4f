"""Kinds where code used to read a wording, marks that earlier releases did not store, approvers and series' notes."""

from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Row,
    String,
    TableClause,
    Text,
    column,
    literal,
    select,
    table,
    update,
)

revision = "0004"
down_revision = "0003"

_runs = table("runs", *map(column, ["id", "owner", "thread", "error", "error_kind"]), column("result", JSON))
_events = table("events", *map(column, ["id", "run_id", "type"]), column("data", JSON))
_steps = table("steps", *map(column, ["run_id", "name"]), column("result", JSON))
_versions = table("versions", *map(column, ["run_id", "number"]), column("result", JSON))
_memories = table("memories", *map(column, ["owner", "text", "run_id"]))

_DOUBTS = [f"The articles may not support the {part}." for part in ("headline", "title", "intro")]
_DOUBTS += [f"The {part} may name a story that is no longer in the edition." for part in ("title", "intro")]


def upgrade() -> None:
    op.add_column("runs", Column("error_kind", String))
    op.execute(update(_runs).where(_runs.c.error.startswith("No articles")).values(error_kind="no news"))
    _give_fallbacks_a_cause()
    _mark_tool_results()
    _mark_replies_as_markdown()
    _take_doubts_out_of_notes()
    _mark_edited_openings()
    op.add_column("memories", Column("run_id", String))
    _give_memories_their_run()
    op.create_table(
        "approvers",
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", String, primary_key=True),
    )
    op.create_table(
        "series_notes",
        Column("id", String, primary_key=True),
        Column("owner", String),
        Column("series", Text, nullable=False, index=True),
        Column("kind", String, nullable=False),
        Column("text", Text, nullable=False),
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE")),
        Column("created", Double, nullable=False),
    )


def _give_fallbacks_a_cause() -> None:
    for is_row, row in _each(_events, ["id"], _events.c.type.in_(["task_finished", "item_finished"])):
        if reason := row.data.get("fallback"):
            op.execute(update(_events).where(*is_row).values(data=row.data | {"fallback_cause": _cause_of(reason)}))

    for is_row, row in _each(_steps, ["run_id", "name"], _steps.c.name.contains("/draft ")):
        if row.name.rpartition("/")[2].startswith("draft "):
            result, reason = row.result
            op.execute(update(_steps).where(*is_row).values(result=[result, reason, reason and _cause_of(reason)]))


def _cause_of(reason: str) -> str:
    if "failed the check" in reason:
        return "refused"
    return "no model" if "is set to none" in reason else "model failed"


def _mark_tool_results() -> None:
    for is_row, row in _each(_steps, ["run_id", "name"], _steps.c.name.contains("/call ")):
        if isinstance(row.result, dict) and row.result.keys() == {"arguments", "result"}:
            op.execute(update(_steps).where(*is_row).values(result=row.result | {"kind": "tool result"}))


def _mark_replies_as_markdown() -> None:
    in_a_thread = _events.c.run_id.in_(select(_runs.c.id).where(_runs.c.thread.is_not(None)))
    for is_row, row in _each(_events, ["id"], in_a_thread, _events.c.type == "message"):
        if row.data["kind"] == "text" and "is_markdown" not in row.data:
            op.execute(update(_events).where(*is_row).values(data=row.data | {"is_markdown": True}))


def _take_doubts_out_of_notes() -> None:
    """An edition has a flag for each, and the words are now added when it is shown."""
    for results, key in ((_runs, ["id"]), (_versions, ["run_id", "number"])):
        for is_row, row in _each(results, key):
            parts = [row.result, *row.result["stories"], *row.result.get("runners_up", [])] if _is_edition(row) else []
            doubted = [part for part in parts if any(doubt in part.get("note", "") for doubt in _DOUBTS)]
            for part in doubted:
                for doubt in _DOUBTS:
                    part["note"] = " ".join(part["note"].replace(doubt, "").split())
            if doubted:
                op.execute(update(results).where(*is_row).values(result=row.result))


def _mark_edited_openings() -> None:
    for is_row, row in _each(_versions, ["run_id", "number"]):
        if _is_edition(row) and "edited_opening" not in row.result:
            original = op.get_bind().execute(select(_runs.c.result).where(_runs.c.id == row.run_id)).scalar_one()
            if edited := [part for part in ("title", "intro") if row.result[part] != original[part]]:
                op.execute(update(_versions).where(*is_row).values(result=row.result | {"edited_opening": edited}))


def _give_memories_their_run() -> None:
    """Only a notice in the chat told which run had remembered what."""
    for _is_row, row in _each(_events, ["id"], _events.c.type == "message"):
        if row.data["kind"] == "notice" and row.data["body"].startswith("Remembered: "):
            owner = select(_runs.c.owner).where(_runs.c.id == row.run_id).scalar_subquery()
            is_named = literal(row.data["body"]).contains(_memories.c.text)
            its_facts = update(_memories).where(_memories.c.owner.is_not_distinct_from(owner), is_named)
            op.execute(its_facts.values(run_id=row.run_id))


def _is_edition(row: Row[Any]) -> bool:
    return isinstance(row.result, dict) and row.result.get("kind") == "edition" and "stories" in row.result


def _each(
    rows: TableClause, key: list[str], *conditions: ColumnElement[bool]
) -> Iterator[tuple[list[ColumnElement[bool]], Row[Any]]]:
    """Each row, with the conditions that find it. They are read one by one, as a store may not fit in memory."""
    connection = op.get_bind()
    for values in connection.execute(select(*(rows.c[name] for name in key)).where(*conditions)).all():
        is_row = [rows.c[name] == value for name, value in zip(key, values, strict=True)]
        yield is_row, connection.execute(select(rows).where(*is_row)).one()
