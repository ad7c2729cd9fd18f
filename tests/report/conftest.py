import json

import pytest
from support.browser import CHROMIUM, chromium


class Reviewer:
    """A person at the review page. Any request, console error or exception fails the test."""

    def __init__(self, context):
        self.context = context
        self.complaints = []
        self.page = self.tab()

    def tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._logged)
        page.on("request", self._requested)
        return page

    def _logged(self, message):
        if message.type in ("error", "warning"):
            self.complaints.append(message.text)

    def _requested(self, request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            self.complaints.append(request.url)

    def open(self, path):
        self.page.goto(path.as_uri())
        self.page.locator("#shown", has_text="shown").wait_for()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def retype(self, text):
        self.press("e", "ControlOrMeta+a")
        self.page.keyboard.type(text)

    def row(self, id):
        return self.page.locator(f".row[data-id='{id}']")

    def listed(self):
        return self.page.locator(".row").evaluate_all("rows => rows.map(row => row.dataset.id)")

    def active(self):
        return self.page.locator(".row[aria-current]").get_attribute("data-id")

    def states(self):
        return self.page.locator(".row .number + .state").all_inner_texts()

    def download(self):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name="Download decisions").click()
        return started.value

    def decisions(self):
        lines = self.download().path().read_bytes().splitlines()
        self.press("Escape")
        return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def reviewer(browser):
    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(20_000)
    person = Reviewer(context)
    yield person
    context.close()
    assert person.complaints == []
