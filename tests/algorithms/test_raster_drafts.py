from scripts.checkout import ROOT
from tests.algorithms.helpers import run


def test_a_new_raster_leaves_no_draft_and_nothing_of_the_old_one(tmp_path):
    for ending in ("", ".ovr", ".aux.xml"):
        (tmp_path / f"masses.tif{ending}").write_text("old")
    results = run(
        "clusterscape:watermassesgrid",
        INPUT=f"{ROOT}/resources/samples/kuroshio_levitus.nc",
        OUTPUT=str(tmp_path / "masses.tif"),
        POLYGONS="TEMPORARY_OUTPUT",
    )
    assert results["POLYGONS"].featureCount() >= results["NUM_MASSES"]
    assert (tmp_path / "masses.tif").read_bytes().startswith(b"II")
    assert all(path.is_file() and path.read_bytes() != b"old" for path in tmp_path.iterdir())
