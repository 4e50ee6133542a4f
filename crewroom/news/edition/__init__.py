"""An edition: its title and intro, how it is stored, and how it is rendered as Markdown, HTML or text."""
