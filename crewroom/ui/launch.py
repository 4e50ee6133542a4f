"""Starting a run from a page."""

from typing import Any

import streamlit as st

from crewroom.engine.crews import load_crew
from crewroom.runs.control import carry_out_in_background, create_run
from crewroom.settings import Settings


def launch(settings: Settings, crew: str, inputs: dict[str, Any], model: str | None = None) -> None:
    """The run's id goes into the address, so that a reload finds the run and does not start another."""
    run_id = create_run(settings, load_crew(crew), inputs, model)
    carry_out_in_background(settings, run_id)
    st.query_params["run"] = run_id
    st.rerun()
