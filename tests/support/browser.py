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


def download_work(page, bar, path):
    path.parent.mkdir(exist_ok=True)
    if page.context.browser.browser_type.name == "chromium":
        with page.expect_download(timeout=90_000) as download:
            button(bar, "Download my work").click()
        download.value.save_as(path)
    else:  # Playwright sees no download in Firefox, so read what the page offers
        button(bar, "Download my work").click()
        read = "async (link) => [...await (await fetch(link.href)).bytes()]"
        path.write_bytes(bytes(bar.locator("a[download]").evaluate(read, timeout=90_000)))
