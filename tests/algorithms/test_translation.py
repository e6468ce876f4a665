import ast
import json
import re
from string import Formatter

import pytest
from qgis.core import QgsApplication, QgsProcessingException, QgsSettings

from clusterscape.algorithms.support import translation
from clusterscape.algorithms.support.resources import RESOURCES
from scripts.strings import CATALOGUE, first_arguments, source_strings, tidy
from tests.algorithms.helpers import memory_layer, run, run_and_load
from tests.scenes import grid

CHINESE = json.loads(CATALOGUE.read_bytes())
HAN = re.compile("[\u4e00-\u9fff]")


@pytest.fixture
def provider_in_chinese():
    provider = QgsApplication.processingRegistry().providerById("clusterscape")

    def restart(*, override):
        QgsSettings().setValue("locale/overrideFlag", override)
        translation.catalogue.cache_clear()
        provider.refreshAlgorithms()

    QgsSettings().setValue("locale/userLocale", "zh-Hans")
    restart(override=True)
    yield provider
    restart(override=False)


def test_every_string_has_a_translation_and_none_is_left_over():
    assert set(source_strings()) == set(CHINESE), "run python -m scripts.strings"
    assert [text for text, chinese in CHINESE.items() if not HAN.search(chinese)] == []


def test_only_errors_and_models_translate_a_string_that_cannot_be_listed():
    computed = {path for path, text in first_arguments() if not isinstance(text, ast.Constant)}
    assert computed == {"algorithms/support/job.py", "algorithms/support/model.py"}


def test_translations_keep_their_placeholders():
    def placeholders(text):
        return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}

    assert [text for text in CHINESE if placeholders(text) != placeholders(CHINESE[text])] == []


def test_translations_keep_the_names_that_users_type():
    name = re.compile(r"\b(?:[A-Z][A-Z_]{3,}[A-Z0-9]|robust|custom)\b", re.ASCII)
    assert [
        text for text in CHINESE if any(n not in CHINESE[text] for n in name.findall(text))
    ] == []


def test_a_quoted_title_is_translated_as_in_the_toolbox():
    quoted = [(text, title) for text in CHINESE for title in re.findall("“([A-Z].*?)”", text)]
    titles = [(text, CHINESE[title]) for text, title in quoted if title in CHINESE]
    assert titles
    assert [text for text, title in titles if f"“{title}”" not in CHINESE[text]] == []


def test_tidying_orders_the_catalogue_and_names_what_it_lacks(tmp_path):
    first, second, *rest = source_strings()
    path = tmp_path / "catalogue.json"
    path.write_text(json.dumps({second: "二", "Unused": "无", first: "一"}))
    assert tidy(path) == rest
    assert list(json.loads(path.read_bytes()).items()) == [(first, "一"), (second, "二")]


def test_forms_and_messages_are_chinese_in_a_chinese_qgis(provider_in_chinese):
    shown = []
    for algorithm in provider_in_chinese.algorithms():
        shown += [algorithm.displayName(), algorithm.group(), algorithm.shortHelpString()]
        shown += [output.description() for output in algorithm.outputDefinitions()]
        for parameter in algorithm.parameterDefinitions():
            shown += [parameter.description(), parameter.help()]
    assert [text for text in shown if not HAN.search(text)] == []
    with pytest.raises(QgsProcessingException, match=HAN):
        run("clusterscape:clusterpolygons", INPUT=memory_layer(grid(2)), MIN_SIZE=3, MAX_SIZE=2)


@pytest.mark.usefixtures("provider_in_chinese")
def test_a_model_gives_a_chinese_layer_legend_and_report(tmp_path):
    city, report = RESOURCES / "samples" / "helsinki_centre.gpkg", tmp_path / "report.html"
    layers = run_and_load(
        "clusterscape:roadstozones",
        ROADS=f"{city}|layername=roads",
        POIS=f"{city}|layername=pois",
        street_zones="TEMPORARY_OUTPUT",
        report=str(report),
    )
    legend = {each.value(): each.label() for each in layers["街道功能区"].renderer().categories()}
    assert legend["commercial"] == "商业"
    assert [label for label in legend.values() if not HAN.search(label)] == []
    assert ">沿街距离（米）</text>" in report.read_text(encoding="utf-8")
