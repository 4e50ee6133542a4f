"""The tables as they are today. Each change needs a migration in migrations/versions/."""

from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, MetaData, String, Table, Text

metadata = MetaData()

# Times are seconds since the epoch.
runs = Table(
    "runs",
    metadata,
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

events = Table(
    "events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("attempt", Integer, nullable=False),
    Column("created", Double, nullable=False),
    Column("data", JSON, nullable=False),
)

# Finished tasks and items, which a later attempt replays.
steps = Table(
    "steps",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("name", String, primary_key=True),
    Column("attempt", Integer, nullable=False),
    Column("result", JSON),
)
