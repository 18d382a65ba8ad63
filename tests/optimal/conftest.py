import pytest

from prunekit import tables

LARGE_TABLES = ("line-m", "line-l", "huge")


@pytest.fixture(scope="session", autouse=True)
def _built_before_any_instruction_set_is_forced(shared_cache):
    tables.build("line-s")
    tables.build("standard")


@pytest.fixture(
    scope="session",
    params=[
        "line-s",
        "standard",
        *(pytest.param(name, marks=pytest.mark.slow) for name in LARGE_TABLES),
    ],
)
def table(request):
    """The name of each optimal solver's table. Only one large one is in memory at a time."""
    yield request.param
    if request.param in LARGE_TABLES:
        tables.unload(request.param)


@pytest.fixture(scope="session")
def known_distances(known):
    """Pairs of a cube and the length of its shortest solutions."""
    lines = (known / "cube_optimal.tsv").read_text().splitlines()[1:]
    return [(facelets, int(length)) for facelets, length in map(str.split, lines)]
