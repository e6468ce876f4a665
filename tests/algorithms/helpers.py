"""Builds layers, runs algorithms as a user's script would, and reads the results."""

import processing
import shapely
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsField,
    QgsGeometry,
    QgsProcessingFeedback,
    QgsProject,
    QgsVariantUtils,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QMetaType

FIELD_TYPES = {
    bool: QMetaType.Type.Bool,
    int: QMetaType.Type.LongLong,
    float: QMetaType.Type.Double,
    str: QMetaType.Type.QString,
}
# In this CRS small coordinates are metres on the ground: its origin is on its central meridian.
METRIC_CRS = "PROJ:+proj=tmerc +lat_0=50 +lon_0=10 +datum=WGS84 +units=m"


def memory_layer(geometries, *, crs=METRIC_CRS, kind="Polygon", **columns):
    """Return a layer of WKT strings, shapely geometries or None, with a list for each field."""
    layer = QgsVectorLayer(kind, "scene", "memory")
    layer.setCrs(QgsCoordinateReferenceSystem(crs or ""))
    for name, values in columns.items():
        first = next((value for value in values if value is not None), "")
        layer.dataProvider().addAttributes([QgsField(name, FIELD_TYPES[type(first)])])
    layer.updateFields()
    features = []
    for geometry, *values in zip(geometries, *columns.values(), strict=True):
        feature = QgsFeature(layer.fields())
        if geometry is not None:
            feature.setGeometry(QgsGeometry.fromWkt(str(geometry)))
        feature.setAttributes(values)
        features.append(feature)
    assert layer.dataProvider().addFeatures(features)[0]
    return layer


def saved(layer, destination):
    """Write a layer to a file, and return the file's layer."""
    written = processing.run("native:savefeatures", {"INPUT": layer, "OUTPUT": str(destination)})
    return QgsVectorLayer(written["OUTPUT"], "saved")


def run(algorithm, *, feedback=None, context=None, **parameters):
    """Run through `processing.run`, by default into a temporary OUTPUT."""
    parameters = {"OUTPUT": "TEMPORARY_OUTPUT", **parameters}
    return processing.run(algorithm, parameters, feedback=feedback, context=context)


def run_and_load(algorithm, **parameters):
    """Run as the dialog does, and return the project's styled layers by name."""
    processing.runAndLoadResults(algorithm, {"OUTPUT": "TEMPORARY_OUTPUT", **parameters})
    return {layer.name(): layer for layer in QgsProject.instance().mapLayers().values()}


def column(layer, field):
    """Return a field's values, with None for NULL."""
    values = (feature[field] for feature in layer.getFeatures())
    return [None if QgsVariantUtils.isNull(value) else value for value in values]


def shapes(layer):
    """Return a layer's geometries in shapely, with None for a null one."""
    blobs = [feature.geometry().asWkb().data() or None for feature in layer.getFeatures()]
    return list(shapely.from_wkb(blobs))


class Log(QgsProcessingFeedback):
    """Feedback that keeps its warnings and percentages, and can cancel at a percentage."""

    def __init__(self, cancel_at=None):
        super().__init__()
        self.warnings = []
        self.percentages = []
        self._cancel_at = cancel_at
        self.progressChanged.connect(self._record)

    def pushWarning(self, warning):  # noqa: N802
        self.warnings.append(warning)

    def _record(self, percentage):
        self.percentages.append(percentage)
        if self._cancel_at is not None and percentage >= self._cancel_at:
            self.cancel()
