"""Reads a CrewAI project as a crew: project.py finds its agents and tasks, and convert.py translates their keys."""
