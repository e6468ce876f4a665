"""How the ready models appear in the Toolbox. Their steps are in ``resources/models``."""

from __future__ import annotations

from .support import Description, tr


def model_descriptions() -> list[Description]:
    """Return the names and the help of each ready model."""
    group = {"group_id": "models", "group": tr("Ready models")}
    return [
        Description(
            name="buildingstopatterns",
            title=tr("From buildings to patterns"),
            help=tr(
                "Runs “Cluster polygons”, then “Classify building patterns” on each cluster.\n\n"
                "Adds CLUSTER_ID, CLUSTER_SIZE, SILHOUETTE, PATTERN, P_REGULAR and REGULARITY. "
                "A cluster of fewer than three buildings has no pattern."
            ),
            tags=tr("model,building,cluster,pattern"),
            **group,
        ),
        Description(
            name="roadstozones",
            title=tr("From raw roads and POIs to zones"),
            help=tr(
                "Runs “Build streets” and “Classify POIs”, then “Zone streets by function”.\n\n"
                "Takes roads and points of interest as they come from OpenStreetMap. For POIs "
                "from Baidu or Amap, choose their preset."
            ),
            tags=tr("model,road,street,POI,zone,osm"),
            **group,
        ),
        Description(
            name="eventtomasses",
            title=tr("From an event to water masses"),
            help=tr(
                "Runs “Optimise mixing thresholds” for a known event, such as a typhoon, then "
                "“Water masses on a grid” with the best α and β.\n\n"
                "The data needs time steps before, during and after the event. If no pair "
                "passes, the maps use the default α and β, and the log warns of it."
            ),
            tags=tr("model,water mass,mixing,event,optimize,netcdf"),
            **group,
        ),
    ]
