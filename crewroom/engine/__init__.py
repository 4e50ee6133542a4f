"""Runs a crew on CrewAI. Read from the top: crew.py, task.py, agent.py, llm.py, and then callbacks.py."""
