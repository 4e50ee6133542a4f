"""The look's fields, for the workspace and for a publication."""

from mail import PUBLICATION
from streamlit.testing.v1 import AppTest

from crewroom.publish.publications import load_publication
from crewroom.settings import load_settings


def workspace_form():
    from crewroom.settings import load_settings
    from crewroom.ui.look_form import ask_for_workspace_look

    ask_for_workspace_look(load_settings())


def publication_form():
    from crewroom.publish.publications import load_publication
    from crewroom.ui.publications.forms import ask_for_settings

    ask_for_settings(load_publication("ferry"))


def save(form, values):
    for widget in [*form.text_input, *form.text_area, *form.checkbox]:
        if widget.label in values:
            widget.set_value(values[widget.label])
    [button] = (button for button in form.button if button.label.startswith("Save"))
    assert not button.click().run().exception


def test_the_workspaces_look_is_saved_only_if_all_of_it_is_valid():
    form = AppTest.from_function(workspace_form, default_timeout=60).run()
    note = "It's $HOME # here.\nSecond paragraph."

    save(form, {"Opening note": note, "Logo": "logo.png"})
    assert load_settings().opening_note == ""

    save(form, {"Logo": "", "Show the articles' pictures": False})
    assert (load_settings().opening_note, load_settings().pictures) == (note, False)

    save(form, {"Footer": "One more change"})
    assert (load_settings().opening_note, load_settings().footer) == (note, "One more change")


def test_a_publication_keeps_only_what_differs_from_the_workspace(write):
    write("config/crewroom.toml", 'sponsor = "Buy rope."\nfooter = "Ours"')
    write("config/publications/ferry.yaml", PUBLICATION)
    form = AppTest.from_function(publication_form, default_timeout=60).run()

    save(form, {"Sponsor's message": "", "Show the articles' pictures": False})

    publication = load_publication("ferry")
    assert publication.spec.look.model_dump(exclude_unset=True) == {"sponsor": "", "pictures": False}
    assert (publication.look().masthead, publication.look().footer) == ("Ferry Weekly", "Ours")
