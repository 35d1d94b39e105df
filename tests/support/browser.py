"""Working a panel in a page."""

from playwright.sync_api import expect


def square(panel, name):
    return panel.locator(f"[data-square={name}]")


def click(panel, *names):
    for name in names:
        square(panel, name).click()


def says(panel, text):
    expect(panel.locator(".chesskit-caption")).to_contain_text(text)


def button(panel, name):
    return panel.get_by_role("button", name=name, exact=True)
