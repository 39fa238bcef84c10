#!/usr/bin/env python3
"""Types one character into each notebook with a kernel, saves it, and checks that the file differs by that byte alone.

It works on copies, and needs xdotool and a display with a window manager.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from program import parse_arguments, reports_of

PATIENCE_SECONDS = 5


def saved_with_one_key(kernelpad: Path, original: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "trial.ipynb")
        path.write_bytes(original)
        with subprocess.Popen([kernelpad, path], env=os.environ | {"HOME": home}, stderr=subprocess.DEVNULL) as window:
            steps = f"search --sync --onlyvisible --name ^{path.name} sleep 0.4"
            subprocess.run(["xdotool", *steps.split()], capture_output=True, check=True)
            subprocess.run(["xdotool", "key", "F2", "End", "7", "ctrl+s"], check=True)
            deadline = time.monotonic() + PATIENCE_SECONDS
            while path.read_bytes() == original and time.monotonic() < deadline:
                time.sleep(0.05)
            window.kill()
        return path.read_bytes()


def main() -> None:
    arguments = parse_arguments(__doc__)
    files = {region["file"] for region in reports_of(arguments.kernelpad, "regions", arguments.folder)}
    notebooks = sorted(Path(file) for file in files if file.endswith(".ipynb"))
    kept = 0
    for notebook in notebooks:
        before = notebook.read_bytes()
        after = saved_with_one_key(arguments.kernelpad, before)
        place = len(os.path.commonprefix([before, after]))
        if after[:place] + after[place + 1 :] == before != after:
            kept += 1
        else:
            print(f"{notebook} differs otherwise at byte {place}")
    print(f"{kept} of {len(notebooks)} differ by the one byte")


if __name__ == "__main__":
    main()
