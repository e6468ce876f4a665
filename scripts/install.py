"""Puts the plugin into one of the user's QGIS profiles."""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from qgis.PyQt.QtCore import QCoreApplication, QStandardPaths

from .package import build_zip


def profile_folder(profile: str, qgis_major: int) -> Path:
    """Return where QGIS keeps a profile, asking Qt as QGIS does, on any system."""
    QCoreApplication.setOrganizationName("QGIS")
    QCoreApplication.setApplicationName(f"QGIS{qgis_major}")
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)
    return Path(data) / "profiles" / profile


def install(profile: Path) -> Path:
    """Unpack the zip into a profile, in place of an earlier copy, and return the new folder."""
    target = profile / "python" / "plugins" / "clusterscape"
    if target.is_symlink() or (target / ".git").exists():
        raise SystemExit(f"{target} is a link or a checkout, so it was left as it is.")
    with TemporaryDirectory() as folder:
        archive = build_zip(Path(folder), {})
        if target.exists():
            shutil.rmtree(target)
        shutil.unpack_archive(archive, target.parent)
    return target


def main() -> None:
    """Install from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", default="default")
    parser.add_argument("--qgis", type=int, default=3, help="the major version of QGIS")
    arguments = parser.parse_args()
    print(f"Installed in {install(profile_folder(arguments.profile, arguments.qgis))}")
    print("Restart QGIS, and tick Clusterscape under Plugins > Manage and Install Plugins.")


if __name__ == "__main__":
    main()
