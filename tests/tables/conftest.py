import pytest

from prunekit.tables import _store
from prunekit.tables._catalog import catalog
from toy_tables import TOY


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """A cache that does not exist yet, no table loaded, and the toy table in the catalog."""
    log = tmp_path / "builds"
    log.touch()
    monkeypatch.setenv("TOY_BUILD_LOG", str(log))
    monkeypatch.setenv("PRUNEKIT_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("PRUNEKIT_STORAGE", raising=False)
    monkeypatch.setattr(_store, "_loaded", {})
    monkeypatch.setitem(catalog(), "toy", TOY)
    return tmp_path / "cache"


@pytest.fixture
def toy_file(cache):
    """The toy table's file, built once and not loaded."""
    _store.load(TOY)
    _store.unload(TOY)
    return cache / "toy.v1.table"
