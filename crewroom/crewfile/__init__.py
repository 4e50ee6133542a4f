"""The YAML format of a crew: its keys, loading, validation, placeholders and editing, and CrewAI projects."""
