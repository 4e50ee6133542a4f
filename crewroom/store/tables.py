"""The tables as they are today. Each change needs a migration in migrations/versions/.

Times are seconds since the epoch.
"""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData()

# Conversations with one agent. Each turn is a run.
threads = Table(
    "threads",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, index=True),
    Column("updated", Double, nullable=False),
    Column("title", Text, nullable=False),
    Column("agent", String, nullable=False),
    Column("model", String),
    Column("tools", JSON),
)

runs = Table(
    "runs",
    metadata,
    Column("id", String, primary_key=True),
    Column("created", Double, nullable=False, index=True),
    Column("owner", String, index=True),  # None for runs from the terminal, or from before accounts.
    Column("thread", ForeignKey("threads.id", ondelete="CASCADE"), index=True),
    Column("parent", ForeignKey("runs.id", ondelete="CASCADE"), index=True),  # The edition that it is about.
    Column("may_read_files", Boolean, nullable=False),
    Column("crew", String, nullable=False),
    Column("crew_file", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("inputs", JSON, nullable=False),
    Column("model", String, nullable=False),
    Column("status", String, nullable=False, index=True),
    Column("attempt", Integer, nullable=False),
    Column("process", String),  # Which one executes the attempt.
    Column("pulse", Integer, nullable=False),  # That process's heartbeat.
    Column("error", Text),
    Column("offer", JSON),
    Column("result", JSON),
    Column("name", Text),  # What a person renamed it to. The title stays, as it is their first message.
    Column("crew_path", Text),  # None for a crew of the workspace, which is found by its name.
    Column("error_kind", String),  # RunError.kind.
)

# The run log, which is append-only.
events = Table(
    "events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("attempt", Integer, nullable=False),
    Column("created", Double, nullable=False),
    Column("type", String, nullable=False),
    Column("data", JSON, nullable=False),
)

# Finished tasks, items, model calls and tool calls, which a later attempt replays.
steps = Table(
    "steps",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("name", String, primary_key=True),
    Column("attempt", Integer, nullable=False),
    Column("result", JSON),
)

# Attachments of runs.
files = Table(
    "files",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("name", String, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# A run's result after each edit.
versions = Table(
    "versions",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("created", Double, nullable=False),
    Column("label", Text, nullable=False),
    Column("result", JSON, nullable=False),
    Column("undo_to", Integer),
    Column("made_by", String),
)

memories = Table(
    "memories",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, index=True),
    Column("created", Double, nullable=False),
    Column("agent", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("run_id", String),  # It is deleted with this run.
)

# The text of uploads.
documents = Table(
    "documents",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String, index=True),
    Column("profile", String, nullable=False),
    Column("name", Text, nullable=False),
    Column("pages", JSON, nullable=False),
    Column("created", Double, nullable=False, server_default="0"),
)

# The model_used events of deleted runs, which still count as usage. They hold no prompt or answer.
deleted_calls = Table(
    "deleted_calls",
    metadata,
    Column("owner", String, index=True),
    Column("created", Double, nullable=False),
    Column("crew", String, nullable=False),
    Column("data", JSON, nullable=False),
)

# Who sees a run besides its owner, because it has asked them to decide. An empty id stands for the admins.
approvers = Table(
    "approvers",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", String, primary_key=True),
)

# A series' standing rules, and what was decided at its desk.
series_notes = Table(
    "series_notes",
    metadata,
    Column("id", String, primary_key=True),
    Column("owner", String),
    Column("series", Text, nullable=False, index=True),  # Its name, casefolded.
    Column("kind", String, nullable=False),  # "rule", or what was decided about a story.
    Column("text", Text, nullable=False),
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE")),  # Of the edition that a decision was about.
    Column("created", Double, nullable=False),
)
# What each person has set under Options in the chat.
options = Table(
    "options",
    metadata,
    Column("owner", String, primary_key=True),  # Empty where there are no accounts.
    Column("crew", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("value", JSON),
    Column("changed", Double, nullable=False),
)

subscribers = Table(
    "subscribers",
    metadata,
    Column("publication", String, primary_key=True),
    Column("address", String, primary_key=True),
    Column("name", Text, nullable=False),
    Column("status", String, nullable=False),
    Column("created", Double, nullable=False),
    Column("token", String, nullable=False, unique=True),  # In their link to unsubscribe.
    Column("confirmation", String),  # In the link that they were last asked to confirm with.
    Column("asked", Double),
    Column("before_removal", String),  # The status that they had, if an admin unsubscribed them.
)

# What each publication's file said when it last used its list.
publications = Table(
    "publications",
    metadata,
    Column("name", String, primary_key=True),
    Column("traits", JSON, nullable=False),
    Column("workspace", Text, nullable=False),
    Column("missing_since", Double),  # When its file was seen to be gone.
)

# The names that publications had before, which links in sent mail still have.
former_names = Table(
    "former_names",
    metadata,
    Column("name", String, primary_key=True),
    Column("publication", String, nullable=False),
)

# Notices to owners, and links to confirm, that the mail server has not taken yet.
outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created", Double, nullable=False),
    Column("not_before", Double, nullable=False),
    Column("publication", String, nullable=False),
    Column("sender", Text, nullable=False),
    Column("address", String, nullable=False),
    Column("subject", Text, nullable=False),
    Column("text", Text, nullable=False),
)

# The runs that are editions of a publication.
drafts = Table(
    "drafts",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("publication", String, nullable=False, index=True),
    Column("created", Double, nullable=False),
    Column("state", String, nullable=False),
    Column("note", Text, nullable=False),
    Column("must_wait", Boolean, nullable=False),
    Column("letter", JSON(none_as_null=True)),  # What was approved.
    Column("holder", String),  # The sender that holds the mailing's lease.
    Column("held", Double),  # That sender's heartbeat.
    Column("not_before", Double),  # When sending goes on.
    Column("approved", Double),
    Column("pause_was_reported", Boolean, nullable=False, server_default=false()),
)
SENT_STATES = ("sending", "sent", "marked as sent")  # The states of a draft that readers have.

# Each recipient of an approved draft.
deliveries = Table(
    "deliveries",
    metadata,
    Column("run_id", ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True),
    Column("address", String, primary_key=True),
    Column("state", String, nullable=False),
    Column("detail", Text, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("not_before", Double, nullable=False),
    Column("sent", Double, index=True),  # When the mail server took the message, or may have.
)

# How far the schedule of each publication, and of each crew:NAME, is handled. DBOS has its own copy of the rule.
schedules = Table(
    "schedules",
    metadata,
    Column("publication", String, primary_key=True),
    Column("rule", String, nullable=False),
    Column("last", Double, nullable=False),  # The latest time that was dealt with.
    Column("problem", Text),
)

users = Table(
    "users",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False, unique=True),
    Column("password_hash", String, nullable=False),
    Column("is_admin", Boolean, nullable=False),
)

# Cookies and API tokens, by their SHA-256.
credentials = Table(
    "credentials",
    metadata,
    Column("digest", String, primary_key=True),
    Column("user_id", ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
    Column("kind", String, nullable=False),
    Column("expires", Double),
)

# Recent tries that have not ended in a login.
login_tries = Table(
    "login_tries",
    metadata,
    Column("name", String, primary_key=True),
    Column("tries", Integer, nullable=False),
    Column("next_allowed", Double, nullable=False),
)

# The switches that are on.
switches = Table(
    "switches",
    metadata,
    Column("name", String, primary_key=True),
)
