#!/usr/bin/env python3
"""Compares the effects that `passes` tells from clang's -print-after-all with those of a log with both banners.

It compiles each C and C++ file of the folder with `$CXX -O2`, which must be a clang.
"""

import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from program import parse_arguments, reports_of


def effects_in(kernelpad: Path, source: Path, *banners: str) -> list[bool | None]:
    flags = [word for banner in banners for word in ("-mllvm", f"-print-{banner}-all")]
    with tempfile.NamedTemporaryFile() as log:
        subprocess.run(
            [os.environ.get("CXX", "clang++"), "-O2", "-c", source, "-o", os.devnull, *flags], stderr=log, check=True
        )
        return [each["changed"] for each in reports_of(kernelpad, "passes", log.name) if each["when"] == "after"]


def main() -> None:
    arguments = parse_arguments(__doc__)
    verdicts: Counter[str] = Counter()
    for source in sorted([*arguments.folder.glob("*.c"), *arguments.folder.glob("*.cpp")]):
        told = effects_in(arguments.kernelpad, source, "after")
        for own, certain in zip(told, effects_in(arguments.kernelpad, source, "before", "after"), strict=True):
            verdicts["unknown" if own is None or certain is None else "equal" if own == certain else "different"] += 1
    print(dict(verdicts))


if __name__ == "__main__":
    main()
