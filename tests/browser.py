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
    """Pick an option from a list. That takes several tries, as a list closes when the page is drawn again under it."""
    box = tab.get_by_role("combobox", name=label, exact=True).locator("visible=true")

    def pick(timeout):
        box.click()
        box.fill(option)
        tab.get_by_role("option", name=option).first.click(timeout=timeout)

    for _ in range(4):
        try:
            return pick(4000)
        except Error:
            tab.keyboard.press("Escape")
    return pick(30_000)
