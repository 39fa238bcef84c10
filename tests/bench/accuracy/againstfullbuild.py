#!/usr/bin/env python3
"""Compares `kernelpad resources` with a full nvcc build of the cuda.cu of load_inline scripts. No script is run.

Give it scripts without extra_cuda_cflags: the full build has only PyTorch's default flags.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

from againstnvcc import TORCH_FLAGS, output_of

Figures = list[tuple[int, int, int]]


def full_figures(kernelpad: str, script: Path, includes: list[str]) -> Figures | None:
    """Registers, shared bytes and spilled bytes of each kernel; None if nvcc refuses the file."""
    with tempfile.TemporaryDirectory() as folder:
        output_of(kernelpad, "extract", "--output", folder, script)
        flags = TORCH_FLAGS + [flag for include in includes for flag in ("-isystem", include)]
        source = next(Path(folder).glob("*/cuda.cu"))
        command = ["nvcc", "-cubin", "-Xptxas=-v", "-w", *flags, source.name]
        run = subprocess.run(command, cwd=source.parent, capture_output=True, text=True)
    if run.returncode:
        return None

    def total(unit: str, text: str) -> int:
        return sum(map(int, re.findall(rf"(\d+) {unit}", text)))

    sections = run.stderr.split("Compiling entry function")[1:]
    return sorted((total("registers", s), total("bytes smem", s), total("bytes spill stores", s)) for s in sections)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernelpad", default="build/kernelpad")
    parser.add_argument("--python", required=True, help="the Python that has PyTorch")
    parser.add_argument("--include", action="append", default=[], help="a folder of its headers, for nvcc")
    parser.add_argument("scripts", nargs="+", type=Path)
    arguments = parser.parse_args()
    for script in arguments.scripts:
        start = time.monotonic()
        options = ["--json", "--arch=sm_80", "--python", arguments.python]
        report = output_of(arguments.kernelpad, "resources", *options, script)
        middle = time.monotonic()
        rows = map(json.loads, report.splitlines())
        ours = sorted((row["registers"], row["shared_bytes"], row["spill_bytes"]) for row in rows)
        theirs = full_figures(arguments.kernelpad, script, arguments.include)
        verdict = "nvcc fails" if theirs is None else "same" if ours == theirs else f"DIFFERENT {ours} {theirs}"
        times = f"{middle - start:.1f} s against {time.monotonic() - middle:.1f} s"
        print(f"{script}: {verdict}, {len(ours)} kernels, {times}", flush=True)


if __name__ == "__main__":
    main()
