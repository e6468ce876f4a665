"""Where a destination parameter points: a file, a table of a database, or a scratch layer."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsProcessing

from .job import Job


def is_scratch(job: Job, name: str) -> bool:
    """Tell whether a destination is temporary or unwanted, and so replaces nothing."""
    text = str(job.plain_value(name) or "")
    return text in {"", QgsProcessing.TEMPORARY_OUTPUT} or text.startswith("memory:")


def file_of(job: Job, name: str) -> Path | None:
    """Return the file of a destination; None for a scratch one, or a table of a database."""
    text = str(job.plain_value(name))
    if is_scratch(job, name) or "dbname=" in text or "://" in text:
        return None
    path = text.removeprefix("ogr:").partition("|")[0]
    if Path(path).suffix:
        return Path(path)
    return Path(f"{path}.{job.algorithm.parameterDefinition(name).defaultFileExtension()}")
