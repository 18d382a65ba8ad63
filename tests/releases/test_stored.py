"""What a release wrote opens whole in every later one."""

import json
import shutil
import warnings
from pathlib import Path

import pytest

from command_line import run_cli
from prunekit import __version__, bench, jobs, tables

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))

pytestmark = pytest.mark.filterwarnings("error::prunekit.PrunekitWarning")


def recorded(file):
    return [
        pytest.param(release.name, name, content, id=f"{release.name}-{name}")
        for release in RELEASES
        for name, content in json.loads((release / file).read_text()).items()
    ]


def info(name):
    return next(table for table in tables.info() if table.name == name)


@pytest.mark.parametrize(("release", "name", "stored"), recorded("tables.json"))
def test_a_table_file_is_used_as_it_is(release, name, stored, tmp_path, monkeypatch, request):
    """The released header holds the hash of the released bytes, so today's must be the same."""
    tables.build(name)
    request.addfinalizer(lambda: tables.unload(name))
    path = tmp_path / stored["file"]
    # pytest keeps its temporary folders, and these files add up to a gigabyte.
    request.addfinalizer(lambda: shutil.rmtree(tmp_path))
    with info(name).path.open("rb") as fresh, path.open("wb") as file:
        file.write(bytes.fromhex(stored["header"]).ljust(stored["header_size"], b"\0"))
        fresh.seek(info(name).path.stat().st_size - stored["size"])
        shutil.copyfileobj(fresh, file)
    written = path.stat().st_mtime_ns

    tables.unload(name)
    monkeypatch.setenv("PRUNEKIT_CACHE", str(tmp_path))
    assert (info(name).path, info(name).built) == (path, True)
    tables.build(name)
    assert info(name).loaded
    assert path.stat().st_mtime_ns == written


def as_far_as(stored, loaded):
    """``loaded`` without the fields that came later."""
    if isinstance(stored, dict):
        return {key: as_far_as(stored[key], loaded[key]) for key in stored}
    if isinstance(stored, list):
        return [as_far_as(*pair) for pair in zip(stored, loaded, strict=True)]
    return loaded


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_profile_loses_nothing(release):
    path = release / "profile.json"
    stored = json.loads(path.read_text())
    del stored["version"]
    profile = bench.Profile.load(path)
    assert as_far_as(stored, json.loads(profile.to_json())) == stored
    assert stored["machine"]["cpu"] in str(profile)
    comparison = bench.compare(path, profile)
    assert {row.ratio for row in comparison.ratios} - {None} == {1}
    assert stored["workloads"][0]["id"] in comparison.to_html()


def resume(job, source, output):
    """Returns what the user is told."""
    if "command" in job:
        return run_cli(*job["command"].split(), "-f", source, "-o", output).err
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        summary = jobs.run(getattr(jobs, job["task"])(**job["settings"]), source, output)
    return "\n".join([*(str(each.message) for each in caught), "resuming" * (summary.resumed > 0)])


@pytest.mark.parametrize(("release", "name", "job"), recorded("jobs.json"))
def test_a_job_that_was_cut_short_resumes(release, name, job, tmp_path):
    for file, text in job["files"].items():
        (tmp_path / file).write_bytes(text.encode())
    told = resume(job, tmp_path / "in.txt", tmp_path / "out.txt")
    assert "resuming" in told
    assert (f"started by prunekit {release}" in told) == (release != __version__)
    assert (tmp_path / "out.txt").read_text() == job["output"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.txt", "out.txt"]
