"""What the settings of every method share."""

import pytest

from clusterscape.core.errors import InputError
from clusterscape.core.patterns.settings import TrainingSettings
from clusterscape.core.polygons import PolygonSettings
from clusterscape.core.streets import PoiSettings, ZoneSettings
from clusterscape.core.watermasses import MassSettings
from clusterscape.core.watermasses.bottles import BottleSettings


@pytest.mark.parametrize(
    ("settings", "name", "first_option"),
    [
        (PolygonSettings, "method", "robust"),
        (ZoneSettings, "method", "robust"),
        (PoiSettings, "preset", "osm"),
        (TrainingSettings, "preset", "robust"),
        (MassSettings, "influence", "radius"),
        (BottleSettings, "discard", "bad"),
        (BottleSettings, "date_order", "auto"),
    ],
)
def test_an_unknown_choice_names_its_setting_and_the_options(settings, name, first_option):
    with pytest.raises(InputError, match=f"{name.upper()} is “x”. Choose one of: {first_option}, "):
        settings(**{name: "x"})


def test_zero_overrides_a_preset_and_none_does_not():
    thresholds = ZoneSettings(method="em", alpha=0).thresholds
    recipe = TrainingSettings(dropout=0).recipe
    assert (thresholds.alpha, thresholds.theta) == (0, 0.5)
    assert (recipe.dropout, recipe.depth, recipe.smoothing) == (0, 2, 0.03)
