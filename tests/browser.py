"""What the tests do in a browser's tab."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)


def send(tab, text):
    box = tab.get_by_test_id("stChatInputTextArea")
    box.fill(text)
    box.press("Enter")


def turn(tab, agent):
    return tab.get_by_test_id("stChatMessage").filter(has=tab.locator(".cr-name", has_text=agent))


def choose(tab, label, option):
    box = tab.get_by_role("combobox", name=label, exact=True).locator("visible=true")
    box.click()
    box.fill(option)
    tab.get_by_role("option", name=option).first.click()
