"""Turns a crew file into a CrewAI crew, and its work into events. It knows nothing about news."""
