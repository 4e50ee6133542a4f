"""Does on import what CrewAI leaves for its first agent, which is not safe from several threads."""

import crewroom.models.quiet_crewai  # noqa: F401

# isort: split
from crewai.agents.agent_executor import AgentExecutor
from crewai.events.types.agent_events import (
    AgentExecutionCompletedEvent,
    AgentExecutionErrorEvent,
    AgentExecutionStartedEvent,
)

AgentExecutor.flow_definition()
AgentExecutionStartedEvent.model_rebuild()
AgentExecutionCompletedEvent.model_rebuild()
AgentExecutionErrorEvent.model_rebuild()
