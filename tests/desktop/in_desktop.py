"""A user's first minutes with the zip, run inside the QGIS desktop by `qgis --code`.

It takes `clusterscape.zip` from the working folder, and leaves what it saw in `seen.json`.
"""

import faulthandler
import json
import os
import sys
import traceback
from pathlib import Path

import processing
import pyplugin_installer
from qgis import utils
from qgis.core import Qgis, QgsApplication, QgsProject
from qgis.PyQt.QtCore import QEvent, QEventLoop, Qt, QThread, QTimer


def algorithms():
    provider = QgsApplication.processingRegistry().providerById("clusterscape")
    return sorted(each.id() for each in provider.algorithms()) if provider else []


def settle():
    """Do what QGIS does between two clicks, which includes deleting the closed dialogs."""
    QgsApplication.processEvents()
    QgsApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def open_dialog(algorithm):
    dialog = processing.createAlgorithmDialog(algorithm)
    dialog.show()
    settle()
    return dialog


def changed_defaults(algorithm):
    """Return the numbers that a fresh dialog would not pass on as they are declared."""
    dialog = open_dialog(algorithm)
    wrappers = dialog.mainWidget().wrappers
    changed = {
        each.name(): wrappers[each.name()].parameterValue()
        for each in dialog.algorithm().parameterDefinitions()
        if each.type() == "number" and wrappers[each.name()].parameterValue() != each.defaultValue()
    }
    dialog.close()
    return changed


def press_run(dialog):
    """Run a dialog to its end. Return whether it succeeded, and whether on a worker thread."""
    loop, outcomes, threads = QEventLoop(), [], []
    dialog.algorithmAboutToRun.connect(
        lambda _: dialog.feedback.progressChanged.connect(
            lambda _: threads.append(QThread.currentThread() != QgsApplication.instance().thread()),
            Qt.ConnectionType.DirectConnection,
        )
    )
    dialog.algorithmFinished.connect(lambda ok, _: (outcomes.append(ok), loop.quit()))
    dialog.runButton().click()
    if not outcomes:
        loop.exec()
    settle()
    return {"succeeded": outcomes == [True], "on_worker": any(threads)}


def cluster_the_sample():
    """Add the sample's buildings, and run the clusters' dialog just as it opens."""
    QgsProject.instance().clear()
    samples = Path(sys.modules["clusterscape"].__file__).parent / "resources" / "samples"
    utils.iface.addVectorLayer(f"{samples}/finland_suburb.gpkg|layername=buildings", "", "ogr")
    dialog = open_dialog("clusterscape:clusterpolygons")
    outcome = press_run(dialog)
    dialog.close()
    top = QgsProject.instance().layerTreeRoot().layerOrder()[0]
    return outcome | {"top": [top.name(), top.renderer().type(), top.featureCount()]}


def visit(seen):
    QgsApplication.messageLog().messageReceived.connect(
        lambda text, tag, level: (
            seen["errors"].append(text)
            if level == Qgis.MessageLevel.Critical or tag == "Python error"
            else None
        )
    )
    # QGIS would show an exception in a message box, and wait.
    utils.showException = lambda _kind, error, *_, **__: seen["errors"].extend(
        traceback.format_exception(error)
    )
    pyplugin_installer.instance().installFromZipFile(str(Path("clusterscape.zip").resolve()))
    seen["changed_defaults"] = {each: changed_defaults(each) for each in algorithms()}
    seen["first_run"] = cluster_the_sample()
    open_dialog("clusterscape:classifypatterns")  # left open, as it may be during an upgrade
    utils.unloadPlugin("clusterscape")
    settle()
    seen["unloaded"] = algorithms()
    seen["open_forms"] = sum(
        window.inherits("QgsProcessingAlgorithmDialogBase")
        for window in QgsApplication.topLevelWidgets()
    )
    utils.loadPlugin("clusterscape")
    utils.startPlugin("clusterscape")
    seen["reloaded"] = algorithms()
    seen["second_run"] = cluster_the_sample()


def main():
    # A message box would wait for ever. This says which step opened it.
    faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)
    seen = {"errors": []}
    try:
        visit(seen)
    except Exception:  # noqa: BLE001
        seen["errors"].append(traceback.format_exc())
    Path("seen.json").write_text(json.dumps(seen))
    os._exit(0)  # closing the window would ask about the unsaved project


QTimer.singleShot(0, main)
