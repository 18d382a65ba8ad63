"""The flash, stack and table that firmware for cubes takes on a Cortex-M4.

    python -m benchmarks.firmware FOLDER

builds the checkout's firmware in FOLDER and prints the sizes. asv tracks them if PRUNEKIT_ASV=all.
It needs gcc-arm-none-eabi and qemu-system-arm.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLCHAIN = "cpp/bench/ports/cortex_m/toolchain.cmake"
QEMU = ("qemu-system-arm", "-M", "mps2-an386", "-nographic", "-semihosting")
_CUBES = 10


def _output(*command: object) -> str:
    return subprocess.check_output(
        list(map(str, command)), stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, text=True
    )


def build(sources: Path, folder: Path) -> None:
    table = folder.resolve() / "tiny.bin"
    folder.mkdir(parents=True, exist_ok=True)
    _output(
        sys.executable, "-m", "prunekit", "tables", "export", "tiny", "-o", table, "--overwrite"
    )
    options = [f"-DCMAKE_TOOLCHAIN_FILE={sources / TOOLCHAIN}", f"-DPRUNEKIT_TABLE={table}"]
    _output("cmake", "-S", sources, "-B", folder, *options)
    _output("cmake", "--build", folder, "--target", "solve-cubes")


def measure(folder: Path) -> dict[str, int]:
    """In bytes. The code includes its constants, and the stack is the most that the solves used."""
    from prunekit import cube

    program = folder / "solve-cubes"
    listed = _output("arm-none-eabi-size", "-A", program)
    sections = {name: int(size) for name, size in re.findall(r"^\.(\w+) +(\d+)", listed, re.M)}
    cubes = " ".join(str(cube.Cube(state)) for state in cube.random_states(_CUBES, seed=1))
    (stack,) = re.findall(
        r"stack bytes: (\d+)", _output(*QEMU, "-kernel", program, "-append", cubes)
    )
    return {
        "code": sections["text"],
        "table": sections["table"],
        "stack": int(stack),
        "variables": sections.get("data", 0) + sections.get("bss", 0),
    }


class _Sizes:
    params = (("code", "table", "stack", "variables"),)
    param_names = ("part",)
    unit = "bytes"
    timeout = 1800

    def setup_cache(self) -> dict[str, int]:
        """Empty for a commit that has no firmware, or a machine that cannot build and run it."""
        sources = ROOT
        if commit := os.environ.get("ASV_COMMIT"):
            sources = Path("sources").resolve()
            _output("git", "-C", ROOT, "archive", "-o", f"{sources}.tar", commit)
            shutil.unpack_archive(f"{sources}.tar", sources)
        if not all(
            [(sources / TOOLCHAIN).exists(), *map(shutil.which, ["arm-none-eabi-g++", QEMU[0]])]
        ):
            return {}
        build(sources, Path("firmware"))
        return measure(Path("firmware"))

    def track_bytes(self, sizes: dict[str, int], part: str) -> float:
        return sizes.get(part, float("nan"))


if os.environ.get("PRUNEKIT_ASV") == "all":
    Sizes = type("Sizes", (_Sizes,), {"__module__": __name__})

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build(ROOT, Path(sys.argv[1]))
    print(json.dumps(measure(Path(sys.argv[1]))))
