"""The rasters of a grid's water masses, written in one pass over its blocks."""

from __future__ import annotations

from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...core.watermasses import MassModel
from ...core.watermasses.grids.areas import Areas
from ...core.watermasses.grids.placing import Placement
from ...core.work import Work
from .. import support
from ..grids.geotiff import GeoTiff
from ..grids.selection import Plane, Selection, level_label
from ..support import tr
from ..support.drafts import draft_of
from .grids_styles import style_grids
from .grids_tables import trace, write_areas, write_polygons

_LAND = 255


def raster_paths(job: support.Job) -> dict[str, str]:
    """Return the path of each raster that is wanted, and refuse a bad one before any work."""
    names = ("OUTPUT", "MIXING", "MEMBERSHIP")
    return {
        name: job.raster_destination(name) for name in names if name == "OUTPUT" or job.wants(name)
    }


def write_grids(
    job: support.Job, selection: Selection, model: MassModel, paths: dict[str, str]
) -> Areas:
    """Write and style the rasters, the polygons and the table of areas."""
    work, wants_polygons = Work(progress=job.progress), job.wants("POLYGONS")
    placement = selection.layout.place(work.part(0, 0.1))
    if lost := placement.cells_lost(int(selection.layout.inside.sum())):
        message = tr(
            "{count:,} cells are too small to draw, but count in the areas. A smaller extent "
            "shows them."
        )
        job.warn(message.format(count=lost))
    with ExitStack() as files:
        drafts = {
            name: files.enter_context(draft_of(Path(path), job.label(name)))
            for name, path in paths.items()
        }
        if wants_polygons and "MIXING" not in drafts:
            # Polygons are traced from the rasters, so they need one of the zones, wanted or not.
            drafts["MIXING"] = Path(files.enter_context(TemporaryDirectory())) / "zones.tif"
        rasters = {
            name: files.enter_context(closing(_create(name, draft, selection, placement, model.k)))
            for name, draft in drafts.items()
        }
        areas = _fill(rasters, selection, model, work.part(0.1, 0.7 if wants_polygons else 1))
        if wants_polygons:
            shapes = trace(
                job, rasters["OUTPUT"], rasters["MIXING"], len(selection.planes), work.part(0.7, 1)
            )
            write_polygons(job, selection, model, areas, shapes)
        write_areas(job, selection, model, areas)
    job.written.update(paths)
    style_grids(job, selection, model, areas.present_zones.tolist())
    return areas


def _create(name: str, path: Path, selection: Selection, placement: Placement, k: int) -> GeoTiff:
    bands = [_band_name(selection, plane) for plane in selection.planes]
    if name == "MEMBERSHIP":
        bands = [f"H_{mass + 1}, {band}" for mass in range(k) for band in bands]
        return GeoTiff(path, selection.layout, placement, bands=bands, kind=np.float32, nodata=-1)
    nodata = _LAND if name == "MIXING" else 0
    return GeoTiff(path, selection.layout, placement, bands=bands, kind=np.uint8, nodata=nodata)


def _band_name(selection: Selection, plane: Plane) -> str:
    timeline = selection.source.timeline
    time, level = timeline.label(plane.step), level_label(plane.level)
    if not timeline.dates:
        time = "" if level and timeline.count == 1 else tr("step {number}").format(number=time)
    return ", ".join(filter(None, [time, level]))


def _fill(rasters: dict[str, GeoTiff], selection: Selection, model: MassModel, work: Work) -> Areas:
    planes = len(selection.planes)
    areas = Areas(planes, model)
    for (plane, rows), found, area in selection.predictions(model, work):
        areas.add(plane, found, area)
        rasters["OUTPUT"].write(plane, rows, found.mass_id)
        if "MIXING" in rasters:
            rasters["MIXING"].write(plane, rows, np.where(found.mass_id > 0, found.zone, _LAND))
        if "MEMBERSHIP" in rasters:
            for mass, share in enumerate(found.membership.T):
                rasters["MEMBERSHIP"].write(
                    mass * planes + plane, rows, np.where(found.mass_id > 0, share, -1)
                )
                work.report(0)  # a chance to cancel
    return areas
