"""Finds and calls tools: functions, prompts, LangChain, crewai-tools and MCP."""
