"""The first format."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "threads",
        Column("id", String, primary_key=True),
        Column("owner", String, index=True),
        Column("updated", Double, nullable=False),
        Column("title", Text, nullable=False),
        Column("agent", String, nullable=False),
        Column("model", String),
        Column("tools", JSON),
    )
    op.create_table(
        "memories",
        Column("id", String, primary_key=True),
        Column("owner", String, index=True),
        Column("created", Double, nullable=False),
        Column("agent", Text, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "documents",
        Column("id", String, primary_key=True),
        Column("owner", String, index=True),
        Column("profile", String, nullable=False),
        Column("name", Text, nullable=False),
        Column("pages", JSON, nullable=False),
    )
    op.create_table(
        "runs",
        Column("id", String, primary_key=True),
        Column("created", Double, nullable=False, index=True),
        Column("owner", String, index=True),
        Column("thread", String, ForeignKey("threads.id", ondelete="CASCADE"), index=True),
        Column("parent", String, ForeignKey("runs.id", ondelete="CASCADE"), index=True),
        Column("may_read_files", Boolean, nullable=False),
        Column("crew", String, nullable=False),
        Column("crew_file", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("inputs", JSON, nullable=False),
        Column("model", String, nullable=False),
        Column("status", String, nullable=False, index=True),
        Column("attempt", Integer, nullable=False),
        Column("process", String),
        Column("pulse", Integer, nullable=False),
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
        Column("type", String, nullable=False),
        Column("data", JSON, nullable=False),
    )
    op.create_table(
        "steps",
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("name", String, primary_key=True),
        Column("attempt", Integer, nullable=False),
        Column("result", JSON),
    )
    op.create_table(
        "files",
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("name", String, primary_key=True),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_table(
        "users",
        Column("id", String, primary_key=True),
        Column("name", String, nullable=False, unique=True),
        Column("password_hash", String, nullable=False),
        Column("is_admin", Boolean, nullable=False),
    )
    op.create_table(
        "credentials",
        Column("digest", String, primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
        Column("kind", String, nullable=False),
        Column("expires", Double),
    )
    op.create_table(
        "login_tries",
        Column("name", String, primary_key=True),
        Column("tries", Integer, nullable=False),
        Column("next_allowed", Double, nullable=False),
    )
    op.create_table(
        "switches",
        Column("name", String, primary_key=True),
    )
    op.create_table(
        "versions",
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("created", Double, nullable=False),
        Column("label", Text, nullable=False),
        Column("result", JSON, nullable=False),
        Column("undo_to", Integer),
        Column("made_by", String),
    )
    op.create_table(
        "subscribers",
        Column("publication", String, primary_key=True),
        Column("address", String, primary_key=True),
        Column("name", Text, nullable=False),
        Column("status", String, nullable=False),
        Column("created", Double, nullable=False),
        Column("token", String, nullable=False, unique=True),
        Column("confirmation", String),
        Column("asked", Double),
    )
    op.create_table(
        "drafts",
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("publication", String, nullable=False, index=True),
        Column("created", Double, nullable=False),
        Column("state", String, nullable=False),
        Column("note", Text, nullable=False),
        Column("must_wait", Boolean, nullable=False),
        Column("letter", JSON(none_as_null=True)),
        Column("holder", String),
        Column("held", Double),
        Column("not_before", Double),
    )
    op.create_table(
        "deliveries",
        Column("run_id", String, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
        Column("address", String, primary_key=True),
        Column("state", String, nullable=False),
        Column("detail", Text, nullable=False),
        Column("tries", Integer, nullable=False),
        Column("not_before", Double, nullable=False),
    )
    op.create_table(
        "schedules",
        Column("publication", String, primary_key=True),
        Column("rule", String, nullable=False),
        Column("last", Double, nullable=False),
        Column("problem", Text),
    )
