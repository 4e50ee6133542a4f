"""Names of runs, the times of uploads, the chat's options, and the usage of deleted runs."""

from alembic import op
from sqlalchemy import JSON, Column, Double, String, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("runs", Column("name", Text))
    op.add_column("documents", Column("created", Double, nullable=False, server_default="0"))
    op.create_table(
        "deleted_calls",
        Column("owner", String, index=True),
        Column("created", Double, nullable=False),
        Column("crew", String, nullable=False),
        Column("data", JSON, nullable=False),
    )
    op.create_table(
        "options",
        Column("owner", String, primary_key=True),
        Column("crew", String, primary_key=True),
        Column("name", String, primary_key=True),
        Column("value", JSON),
        Column("changed", Double, nullable=False),
    )
