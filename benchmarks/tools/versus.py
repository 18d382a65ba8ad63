"""Runs `prunekit versus --instructions` on asv's builds of two commits, building what is missing.

Other options go to `prunekit versus`.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import redirect_stdout
from pathlib import Path

import asv.plugin_manager  # noqa: F401 (It registers the kinds of environment.)
from asv.config import Config
from asv.console import log
from asv.environment import get_environments
from asv.repo import NoSuchNameError, get_repo
from asv.util import ProcessError, UserError

from .._checkout import PACKAGE


def unpack_builds(commits: dict[str, str], scratch: Path) -> tuple[Path, list[Path]]:
    """Returns asv's Python, which has the dependencies, and a folder with each commit's package."""
    conf = Config.load("asv.conf.json")
    repo = get_repo(conf)
    hashes = {role: repo.get_hash_from_name(f"{name}^{{commit}}") for role, name in commits.items()}
    environment = next(get_environments(conf, None))
    environment.create()
    python = Path(environment.find_executable("python"))
    folders = []
    for role, commit in hashes.items():
        environment.install_project(conf, repo, commit)
        (wheel,) = (python.parents[1] / "asv-build-cache" / commit).glob("*.whl")
        folders.append(scratch / f"{role}-{commit[:8]}")
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(folders[-1])
    return python, folders


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.tools.versus",
        usage="%(prog)s OLD NEW [OPTION]...",
        description=__doc__,
    )
    parser.add_argument("old", metavar="OLD", help="the commit to compare with")
    parser.add_argument("new", metavar="NEW", help="the commit to judge")
    parser.add_argument("options", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    commits = {"old": arguments.old, "new": arguments.new, "judge": "HEAD"}
    with tempfile.TemporaryDirectory(prefix="prunekit-") as scratch:
        try:
            # Standard output is kept for the report.
            with redirect_stdout(sys.stderr):
                log.enable()
                python, (old, new, judge) = unpack_builds(commits, Path(scratch))
                log.flush()
        except NoSuchNameError as error:
            parser.error(f"unknown commit {str(error).removesuffix('^{commit}')}")
        except (ProcessError, UserError) as error:
            parser.exit(2, f"\nasv made no build: {error}\n")
        # Either commit may be older than `versus`, so the checkout's runs, on HEAD's extension.
        compiled = shutil.ignore_patterns("*.so", "__pycache__")
        shutil.copytree(PACKAGE, judge / PACKAGE.name, ignore=compiled, dirs_exist_ok=True)
        sides = [shlex.join([f"PYTHONPATH={folder}", str(python)]) for folder in (old, new)]
        tables = {"PRUNEKIT_CACHE": str(python.parents[1] / "tables")}
        return subprocess.call(
            [python, "-m", "prunekit", "versus", *sides, "--instructions", *arguments.options],
            env=tables | dict(os.environ) | {"PYTHONPATH": str(judge)},
        )


if __name__ == "__main__":
    sys.exit(main())
