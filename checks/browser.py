"""Clicks, zooms and steps through pictures in Chromium and Firefox, and checks what a reader would see.

The cells of viewer/samples.py are run once, and put below some outputs that the last release stored. That notebook
is opened in JupyterLab, trusted and untrusted, and exported to HTML: light, dark and in narrow windows.
The tests are in viewer/test_*.py. They also press Tab and Shift-Tab in a cell.
An error in a browser's console fails the test during which it came.

Usage: browser.py [--screenshots FOLDER] [PATTERN]

PATTERN picks tests by a regular expression, such as 'firefox.*lab.*wheel'. With --screenshots, each leaves one.
"""

import argparse
import re
import shutil
import tempfile
import time
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from selenium.common import WebDriverException

import java_options
from viewer import (
    samples,
    test_following,
    test_moving,
    test_names,
    test_notebook,
    test_opening,
    test_stepping,
    test_typing,
)
from viewer.browsers import NAMES, Browser, expect_equal
from viewer.lab import jupyter_lab, set_windowing, trust
from viewer.sites import Alone, Exported, Lab, Site, export

Test = Callable[[Any], None]

ALL = [*test_opening.TESTS, *test_moving.TESTS, *test_following.TESTS, *test_stepping.TESTS, *test_names.TESTS]
ALONE = [
    test_following.a_click_marks_a_definition,
    test_moving.buttons_zoom_and_fit,
    test_stepping.a_pipeline_steps_and_keeps_its_selection,
]
BASIC = [test_following.a_click_marks_a_definition, test_moving.buttons_zoom_and_fit, test_stepping.a_trace_steps]
DARK = [*BASIC, test_opening.text_stands_out_from_its_ground]
NARROW = [*BASIC, test_opening.pictures_open_readable, test_opening.the_state_goes_below_a_narrow_picture]
PHONE = [
    *NARROW,
    test_opening.pictures_open_on_what_they_are_about,
    test_stepping.each_step_shows_its_changed_line,
    test_moving.fingers_pinch_pan_and_tap,
]

# The place, the theme, the width of the window, and the tests.
PLAN: list[tuple[str, str, int, Sequence[Test]]] = [
    ("export", "light", 1280, [*ALL, test_notebook.outputs_of_the_last_release_still_work]),
    ("export", "light", 390, PHONE),
    ("export", "dark", 1280, DARK),
    ("alone", "light", 1280, ALONE),
    ("untrusted", "light", 1280, [*test_notebook.UNTRUSTED, *test_typing.TESTS]),
    ("windowed", "light", 1280, [test_notebook.hidden_cells_come_back_as_they_were]),
    ("lab", "light", 1280, [*ALL, *test_notebook.TRUSTED]),
    ("lab", "light", 800, NARROW),
    ("lab", "light", 390, NARROW),
    ("lab", "dark", 1280, DARK),
]


def write_pages(folder: Path) -> None:
    notebook = samples.run(folder)
    notebook.cells[:0] = nbformat.read(Path(__file__).parent / "viewer/released.ipynb", as_version=4).cells
    for theme in ["light", "dark"]:
        export(notebook, folder / f"{theme}.html", theme)
    for place in ["lab", "windowed"]:
        nbformat.write(notebook, folder / f"{place}.ipynb")
    notebook.cells.append(nbformat.v4.new_code_cell(samples.cells()["trace"], id="trace-again"))
    notebook.cells.append(nbformat.v4.new_code_cell(id="scratch"))
    nbformat.write(notebook, folder / "untrusted.ipynb")


@dataclass
class Run:
    """The tests in one browser. It has its own server and its own copy of the pages."""

    browser: Browser
    scratch: Path
    url_of: Callable[[str], str]
    screenshots: Path | None

    def open(self, place: str, theme: str) -> Site:
        folder = self.scratch / "pages"
        if place == "alone":
            return Alone(self.browser, folder)
        if place == "export":
            return Exported(self.browser, folder, theme)
        # By default the browser skips the cells that are far off. In the full mode JupyterLab takes them out.
        set_windowing(self.scratch, "full" if place == "windowed" else "contentVisibility")
        return Lab(self.browser, folder, self.url_of(f"{place}.ipynb"))

    def follow_plan(self, pattern: str) -> list[bool]:
        """Whether each test passed."""
        passed = []
        site, opened = None, ""
        for place, theme, width, tests in PLAN:
            labelled = {f"{self.browser.name}-{place}-{theme}-{width}-{test.__name__}": test for test in tests}
            for label in filter(re.compile(pattern).search, labelled):
                self.browser.resize(width)
                # JupyterLab is slow to open, and can change its theme.
                wanted = place + theme if place == "export" else place
                if not site or opened != wanted:
                    site, opened = self.open(place, theme), wanted
                if isinstance(site, Lab):
                    site.notebook.set_theme(f"JupyterLab {theme.title()}")
                passed.append(self.attempt(labelled[label], site, label))
        return passed

    def attempt(self, test: Test, site: Site, label: str) -> bool:
        start = time.monotonic()
        failure = ""
        try:
            test(site)
            expect_equal(site.browser.errors, [], "the errors in the console")
        except (AssertionError, LookupError, ValueError, WebDriverException):
            failure = "\n" + traceback.format_exc()
        site.browser.errors.clear()
        if self.screenshots:
            site.browser.driver.save_screenshot(self.screenshots / f"{label}.png")
        print(f"{'FAILED' if failure else 'ok'} {label} ({time.monotonic() - start:.1f} s){failure}", flush=True)
        return not failure


def run_in(name: str, pages: Path, arguments: argparse.Namespace) -> list[bool]:
    scratch = pages.with_name(name)
    folder = shutil.copytree(pages, scratch / "pages")
    trust(scratch, folder / "lab.ipynb")
    with jupyter_lab(folder, scratch) as url_of, Browser(name) as browser:
        return Run(browser, scratch, url_of, arguments.screenshots).follow_plan(arguments.pattern)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--screenshots", type=Path)
    parser.add_argument("pattern", nargs="?", default="")
    arguments = parser.parse_args()
    java_options.skip_optimizing_compiler()
    if arguments.screenshots:
        arguments.screenshots.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        pages = Path(scratch) / "pages"
        pages.mkdir()
        write_pages(pages)
        passed = [each for results in pool.map(lambda name: run_in(name, pages, arguments), NAMES) for each in results]
    print(f"{sum(passed)} of {len(passed)} tests passed")
    raise SystemExit(not passed or not all(passed))


if __name__ == "__main__":
    main()
