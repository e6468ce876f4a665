"""A static check that the shipped code uses nothing that Qt 6, and so QGIS 4, has dropped.

Names are looked up in the installed bindings, so any enum member without its scope is found.
"""

import ast
import enum
from importlib import import_module

import pytest

from scripts.checkout import ROOT
from scripts.package import shipped_files

BINDINGS = {"PyQt5", "PyQt6", "PySide2", "PySide6", "sip"}
DROPPED = {
    *("exec_", "print_", "toTime_t", "fromTime_t", "setTime_t", "setCodec", "setMargin"),
    *("QRegExp", "QRegExpValidator", "QTextCodec", "QDesktopWidget", "QMatrix"),
    *("qRegisterResourceData", "QtWebKit", "QtWebKitWidgets"),
    # Fields take a QMetaType, and a null is None, so `QgsVariantUtils.isNull` tests for it.
    *("QVariant", "NULL"),
}


def qt6_faults(source):
    """Return the line and the name of each thing that would break."""
    nodes = list(ast.walk(ast.parse(source)))
    faults, imported = [], {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None) or ""
            for alias in node.names:
                parts = f"{module}.{alias.name}".strip(".").split(".")
                if parts[0] in BINDINGS or DROPPED.intersection(parts):
                    faults.append((node.lineno, ".".join(parts)))
                elif parts[0] == "qgis":
                    imported |= _bound(alias, module)
    faults += [
        (node.lineno, ast.unparse(node))
        for node in nodes
        if isinstance(node, ast.Attribute)
        and (node.attr in DROPPED or _is_unscoped(node, imported))
    ]
    return sorted(faults)


def _bound(alias, module):
    if module:
        holder = __import__(module, fromlist=[alias.name])
        return {alias.asname or alias.name: getattr(holder, alias.name, None)}
    if alias.asname:
        return {alias.asname: import_module(alias.name)}
    return {"qgis": __import__(alias.name)}


def _value(node, imported):
    if isinstance(node, ast.Name):
        return imported.get(node.id)
    if isinstance(node, ast.Attribute):
        return getattr(_value(node.value, imported), node.attr, None)
    return None


def _is_enum(kind):
    return isinstance(kind, enum.EnumMeta) or type(kind).__name__ == "enumtype"


def _is_unscoped(node, imported):
    return _is_enum(type(_value(node, imported))) and not _is_enum(_value(node.value, imported))


def test_the_shipped_code_is_ready_for_qt6():
    sources = [path for path in shipped_files() if path.suffix == ".py"]
    assert ROOT / "algorithms" / "provider.py" in sources
    faults = {path: qt6_faults(path.read_text(encoding="utf-8")) for path in sources}
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from PyQt5.QtCore import Qt",
        "import PyQt5.QtGui",
        "import sip",
        "from qgis.PyQt.QtCore import QVariant",
        "from qgis.PyQt.QtCore import QRegExp",
        "from qgis.PyQt import QtCore; QtCore.QVariant()",
        "from qgis.PyQt import QtCore; QtCore.Qt.FlatCap",
        "from qgis.PyQt.QtCore import Qt as Q; Q.UTC",
        "from qgis.PyQt.QtCore import QMetaType; QMetaType.Double",
        "from qgis.core import QgsFeatureSink; QgsFeatureSink.FastInsert",
        "from qgis.core import QgsProcessing; QgsProcessing.TypeVectorPolygon",
        "import qgis.core; qgis.core.Qgis.Warning",
        "dialog.exec_()",
    ],
)
def test_old_usage_is_found(source):
    assert len(qt6_faults(source)) == 1


def test_scoped_usage_passes():
    assert not qt6_faults(
        "from qgis.core import Qgis, QgsProcessing; from qgis.PyQt.QtCore import Qt\n"
        "Qt.PenCapStyle.FlatCap, Qgis.MessageLevel.Warning, QgsProcessing.TEMPORARY_OUTPUT"
    )
