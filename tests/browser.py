"""What the tests do in a browser's tab."""

from playwright.sync_api import Error, expect

expect.set_options(timeout=60_000)


def send(tab, text):
    box = tab.get_by_test_id("stChatInputTextArea")
    box.fill(text)
    box.press("Enter")


def turn(tab, agent):
    return tab.get_by_test_id("stChatMessage").filter(has=tab.locator(".cr-name", has_text=agent))


def choose(tab, label, option):
    box = tab.get_by_role("combobox", name=label, exact=True).locator("visible=true")
    for is_last in (False, False, False, False, True):  # A list closes when the page is drawn again under it.
        box.click()
        box.fill(option)
        try:
            return tab.get_by_role("option", name=option).first.click(timeout=30_000 if is_last else 4000)
        except Error:
            if is_last:
                raise
            tab.keyboard.press("Escape")
    return None
