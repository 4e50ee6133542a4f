"""An edition in sections: what each asks for, its search, its downloads, and which of them tells an event."""
