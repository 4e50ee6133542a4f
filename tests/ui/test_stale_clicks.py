"""In a browser: a click counts only for what was on the screen."""

import pytest
from playwright.sync_api import expect

from crewroom.publish.publications import load_publication, publication_files

pytestmark = pytest.mark.browser


def test_a_second_click_on_a_publication_that_is_gone_hits_no_other(open_chat, write):
    for name in ("apples", "boats"):
        write(f"config/publications/{name}.yaml", f"title: All about {name}")
    first, second, third = [open_chat("/publications") for _ in range(3)]
    for tab in (first, second):
        tab.get_by_role("button", name="Delete").click()
    expect(third.get_by_role("button", name="Pause")).to_be_visible()

    first.get_by_role("button", name="Delete this publication for good").dblclick()
    expect(first.get_by_text("apples is deleted.")).to_be_visible()
    second.get_by_role("button", name="Delete this publication for good").click()
    third.get_by_role("button", name="Pause").click()

    for tab in (second, third):
        expect(tab.get_by_text("apples was deleted or renamed elsewhere")).to_be_visible()
    assert list(publication_files()) == ["boats"] and not load_publication("boats").spec.paused
