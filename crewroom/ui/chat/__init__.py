"""The Chat page. messages.py polls a run's log and draws what the agents post."""
