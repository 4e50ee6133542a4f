"""Crews and agents in a team's chat. conversation.py does the work, and each service has a small adapter."""
