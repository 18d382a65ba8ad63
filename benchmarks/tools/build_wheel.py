"""asv's build command: builds the wheel of one commit, and installs its dependencies.

asv checks every commit out into the same folder. With a build folder that stays, and no isolated
build environment, the next commit compiles only what changed. asv then swaps wheels between
rounds with uv, which does it in a tenth of pip's time.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def main(source: Path, environment: Path, wheels: Path) -> None:
    variables = dict(os.environ)
    if ccache := shutil.which("ccache"):
        # Relative paths let one clone or environment reuse the objects of another.
        variables |= {"CMAKE_CXX_COMPILER_LAUNCHER": ccache, "CCACHE_BASEDIR": str(environment)}

    def pip(*arguments: object) -> None:
        command = [sys.executable, "-m", "pip", *map(str, arguments)]
        subprocess.run(command, env=variables, cwd=environment, check=True)

    pip("install", "cmake", "ninja", "uv")
    # Callgrind needs the symbols to name functions.
    settings = [f"build-dir={environment / 'build'}", "install.strip=false"]
    options = [f"--config-settings={each}" for each in settings]
    pip("wheel", "--no-deps", "--no-build-isolation", *options, "--wheel-dir", wheels, source)
    pip("install", *wheels.glob("*.whl"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
