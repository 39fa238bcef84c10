"""What the scripts here share: their two arguments, and kernelpad's answers."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def parse_arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("kernelpad", type=Path)
    parser.add_argument("folder", type=Path)
    return parser.parse_args()


def reports_of(kernelpad: Path, command: str, *arguments: str | Path) -> list[Report]:
    run = subprocess.run([kernelpad, command, "--json", *arguments], capture_output=True, text=True, check=False)
    return [json.loads(line) for line in run.stdout.split("\n") if line]
