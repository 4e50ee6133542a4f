"""The rows of a list of records, with no browser."""

from streamlit.testing.v1 import AppTest


def rows_page():
    import streamlit as st

    from crewroom.crewfile.spec import InputSpec
    from crewroom.ui.inputs import input_field

    fields = {"city": InputSpec(), "nights": InputSpec(type="integer", default=1)}
    spec = InputSpec(type="list", fields=fields, default=[{"city": "Oslo"}, {"city": "Riga", "nights": 3}], max=3)
    st.session_state["stops"] = input_field("stops", spec, "trip", in_form=False)


def test_rows_are_added_and_removed_and_the_others_keep_their_values():
    page = AppTest.from_function(rows_page, default_timeout=30).run()

    page.button(key="trip-add").click().run()
    assert page.session_state["stops"] == [{"city": "Oslo"}, {"city": "Riga", "nights": 3}]
    assert page.button(key="trip-add").disabled

    page.text_input[2].set_value("Bonn").run()
    page.button[0].click().run()
    assert page.session_state["stops"] == [{"city": "Riga", "nights": 3}, {"city": "Bonn"}]
