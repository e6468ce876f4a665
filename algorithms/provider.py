"""The Clusterscape group in the Processing Toolbox."""

from __future__ import annotations

from qgis.core import QgsApplication, QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .buildstreets import BuildStreets
from .classifypatterns import ClassifyPatterns
from .classifypois import ClassifyPois
from .clusterpolygons import ClusterPolygons
from .groupbuildings import GroupBuildings
from .models import model_descriptions
from .optimizemixing import OptimizeMixing
from .readbottles import ReadBottles
from .support import Algorithm
from .support.model import ReadyModel
from .support.resources import plugin_icon
from .trainpatterns import TrainPatterns
from .watermasses import WaterMasses
from .watermassesgrid import WaterMassesGrid
from .zonestreets import ZoneStreets

ALGORITHMS: tuple[type[Algorithm], ...] = (
    ClusterPolygons,
    BuildStreets,
    ClassifyPois,
    ZoneStreets,
    GroupBuildings,
    ClassifyPatterns,
    TrainPatterns,
    ReadBottles,
    WaterMasses,
    WaterMassesGrid,
    OptimizeMixing,
)


class Provider(QgsProcessingProvider):
    """Offers the algorithms under the id ``clusterscape``."""

    def id(self) -> str:
        """Return the prefix of every algorithm's id."""
        return "clusterscape"

    def name(self) -> str:
        """Return the name in the Toolbox."""
        return "Clusterscape"

    def icon(self) -> QIcon:
        """Return the icon in the Toolbox."""
        return plugin_icon()

    def load(self) -> bool:
        """Fill the provider once it is registered, since a model finds its steps there."""
        QgsApplication.processingRegistry().providerAdded.connect(self._fill)
        return True

    def loadAlgorithms(self) -> None:
        """Add one instance of each algorithm, and then the models that chain them."""
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())
        for description in model_descriptions():
            self.addAlgorithm(ReadyModel(description))

    def _fill(self, provider_id: str) -> None:
        if provider_id == self.id():
            QgsApplication.processingRegistry().providerAdded.disconnect(self._fill)
            self.refreshAlgorithms()
