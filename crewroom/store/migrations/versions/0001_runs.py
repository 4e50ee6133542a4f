"""Runs, their events and their finished steps."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "runs",
        Column("id", String, primary_key=True),
        Column("created", Double, nullable=False, index=True),
        Column("crew", String, nullable=False),
        Column("crew_file", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("inputs", JSON, nullable=False),
        Column("model", String, nullable=False),
        Column("status", String, nullable=False),
        Column("attempt", Integer, nullable=False),
        Column("error", Text),
        Column("offer", JSON),
        Column("result", JSON),
    )
    op.create_table(
        "events",
        Column("id", Integer, primary_key=True),
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("attempt", Integer, nullable=False),
        Column("created", Double, nullable=False),
        Column("data", JSON, nullable=False),
    )
    op.create_table(
        "steps",
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("name", String, primary_key=True),
        Column("attempt", Integer, nullable=False),
        Column("result", JSON),
    )
