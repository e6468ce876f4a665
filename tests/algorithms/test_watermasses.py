from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsFeatureRequest, QgsProcessingException
from sklearn.metrics import adjusted_rand_score

from tests.algorithms.helpers import Log, column, memory_layer, run, run_and_load
from tests.dense_reference import dense_spectral

ALGORITHM = "clusterscape:watermasses"
TEMPERATURE = [2.0, 3.0, 2.5, 18.0, 19.0, 18.5]
SALINITY = [34.0, 34.1, 34.2, 36.0, 36.1, 36.2]


def stations(**more):
    points = [f"Point({x} 0)" for x in range(6)]
    return memory_layer(points, kind="Point", t=TEMPERATURE, s=SALINITY, **more)


def test_a_csv_with_units_and_missing_values(tmp_path):
    rows = [f" {t},{s}" for t, s in zip(TEMPERATURE, SALINITY, strict=True)]
    (tmp_path / "ctd.csv").write_text(
        "\n".join(["t,s", "deg C,PSS-78", *rows, "-999.0,35", "NaN,35", "4,"])
    )
    log, extras = Log(), {"CENTRES": "TEMPORARY_OUTPUT", "REPORT": str(tmp_path / "report.html")}
    results = run(
        ALGORITHM, INPUT=str(tmp_path / "ctd.csv"), FIELDS=["t", "s"], feedback=log, **extras
    )
    output = results["OUTPUT"]
    assert output.fields().names() == ["t", "s", "MASS_ID", "H_1", "H_2", "MIXING"]
    assert column(output, "MASS_ID") == [None, 1, 1, 1, 2, 2, 2, None, None, None]
    assert column(output, "H_1")[0] is None
    assert (results["NUM_MISSING"], log.warnings[0][-2:]) == (4, "4.")
    assert column(results["CENTRES"], "t") == pytest.approx([2.5, 18.5])
    assert "<td>18.5</td><td>36.1</td><td>3</td>" in Path(results["REPORT"]).read_text("utf-8")


def test_mixing_and_style():
    layer = run_and_load(ALGORITHM, INPUT=stations(), FIELDS=["t", "s"], ALPHA=1)["Water masses"]
    assert column(layer, "MIXING") == ["1+2"] * 6
    assert [c.label() for c in layer.renderer().categories()][:2] == [
        "1: t 2.5, s 34.1",
        "2: t 18.5, s 36.1",
    ]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"FIELDS": ["t", "depth"]}, "“depth” is constant"),
        ({"FIELDS": ["t", "ship"]}, "“ship” holds no numbers"),
        ({"FIELDS": ["t", "salt"]}, "fields are: t, s, depth, ship"),
        ({"FIELDS": ["t"], "K": 7}, "only 6 different samples"),
        ({"FIELDS": ["t"], "MIXING_MASSES": "one"}, "ids such as 1,2"),
    ],
)
def test_bad_input(parameters, message):
    with pytest.raises(QgsProcessingException, match=message):
        run(ALGORITHM, INPUT=stations(depth=[5] * 6, ship=["Meteor"] * 6), **parameters)


@pytest.mark.parametrize("variables", [2, 4, 6])
def test_a03_agrees_with_the_dense_solution_without_its_bad_salinity(
    variables, shared_data, tmp_path
):
    lines = (shared_data / "ocean" / "a03_hy1.csv").read_text().splitlines()
    (tmp_path / "a03.csv").write_text("\n".join(line for line in lines[1:] if "," in line))
    fields = ["CTDTMP", "CTDSAL", "OXYGEN", "SILCAT", "NO2+NO3", "PHSPHT"][:variables]
    results = run(ALGORITHM, INPUT=str(tmp_path / "a03.csv"), FIELDS=fields, K=3)
    found = np.array(column(results["OUTPUT"], "MASS_ID"), dtype=float)
    kept = ~np.isnan(found)
    samples = np.array([column(results["OUTPUT"], field) for field in fields]).T[kept].astype(float)
    assert results["NUM_OUTLIERS"] == 1
    assert samples[:, 1].min() > 30
    assert adjusted_rand_score(dense_spectral(samples, 3)[0], found[kept].astype(int)) >= 0.99


def test_a_mixing_bottle_shows_above_the_rest_of_its_cast():
    cast = memory_layer(
        ["Point(0 0)"] * 8, kind="Point", t=[9.0, *TEMPERATURE, None], s=[34.9, *SALINITY, 35.0]
    )
    layer = run_and_load(ALGORITHM, INPUT=cast, FIELDS=["t", "s"], K=2, ALPHA=0.6)["Water masses"]
    drawn = list(layer.getFeatures(QgsFeatureRequest().setOrderBy(layer.renderer().orderBy())))
    assert layer.renderer().orderByEnabled()
    assert (drawn[0]["s"], drawn[-1]["MIXING"]) == (35, "1+2")


def test_aliases_pass_to_a_temporary_layer_without_warnings():
    layer, log = stations(), Log()
    layer.setFieldAlias(0, "t [°C]")
    output = run(ALGORITHM, INPUT=layer, FIELDS=["t", "s"], feedback=log)["OUTPUT"]
    assert (output.fields()["t"].alias(), log.warnings) == ("t [°C]", [])
