from pathlib import Path

from matplotlib.figure import Figure

from clusterscape.algorithms.support import Report
from tests.algorithms.helpers import memory_layer
from tests.algorithms.support.probe import probe


def page(text):
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.bar([text, "other"], [1, 1000], label=text)
    axes.set(title=text, yscale="log")
    axes.legend()
    report = Report(text)
    report.heading(text)
    report.paragraph(text)
    report.table([text], [[text], [1.5]])
    report.figure(figure, text)
    return report.html()


PLACES_OF_THE_TEXT = 10  # seven in the page, and the figure's title, tick and legend


def test_markup_is_shown_and_never_obeyed():
    html = page("<b>a & b</b>")
    assert "<b>" not in html
    assert html.count("&lt;b&gt;a &amp; b&lt;/b&gt;") == PLACES_OF_THE_TEXT


def test_dollars_start_no_formula_but_a_log_axis_keeps_its_powers():
    html = page(r"$\nonsense{$")
    assert html.count(r">$\nonsense{$<") == PLACES_OF_THE_TEXT
    assert r">$\mathdefault" not in html


def test_chinese_stays_text_without_warnings(recwarn):
    assert page("建筑群").count(">建筑群<") == PLACES_OF_THE_TEXT
    assert not recwarn


def test_the_same_content_gives_the_same_bytes():
    assert page("a") == page("a")


def test_the_report_is_a_result():
    path = probe(memory_layer([None]), REPORT="TEMPORARY_OUTPUT")["REPORT"]
    assert path.endswith(".html")
    assert "<h1>1 polygons</h1>" in Path(path).read_text(encoding="utf-8")
