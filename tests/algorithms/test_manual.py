"""The manual is true: its examples run, its links lead somewhere, and its reference is current."""

import contextlib
import io
import re

import processing
import pytest
import qgis.core

from scripts.checkout import ROOT
from scripts.reference import PAGE, reference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = {
    page.name: blocks
    for page in PAGES
    if (blocks := re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
}


@pytest.mark.parametrize("page", EXAMPLES)
def test_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    console = vars(qgis.core) | {"processing": processing, "samples": f"{ROOT}/resources/samples"}
    for example in EXAMPLES[page]:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(example, console)  # noqa: S102
        for promised in re.findall(r"^print\(.*\)  # (.*)$", example, re.MULTILINE):
            assert promised in printed.getvalue().splitlines()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_parameter_reference_is_current():
    assert PAGE.read_text("utf-8") == reference(), "run make docs"
