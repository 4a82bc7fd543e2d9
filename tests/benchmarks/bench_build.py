"""The time that the make targets take in a fresh clone, over an earlier commit's."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
PEER = "62248e8"
STEPS = [
    ("First make html", "html", 0.6),
    ("make html with nothing changed", "html", 0.2),
    ("make test", "test", 0.7),
]


def seconds(commit, targets):
    """Make each target in turn, in a new clone with empty download caches."""
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "-q", "-n", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "-q", commit], cwd=clone, check=True)
        caches = {"PIP_CACHE_DIR": f"{folder}/pip", "UV_CACHE_DIR": f"{folder}/uv"}
        environment = {k: v for k, v in os.environ.items() if not k.startswith("MAKE")}
        for target in targets:
            start = time.perf_counter()
            result = subprocess.run(
                ["make", target],
                cwd=clone,
                env=environment | caches,
                capture_output=True,
                text=True,
            )
            if result.returncode:
                sys.exit(f"make {target} failed at {commit}:\n{result.stdout}")
            yield time.perf_counter() - start


def main():
    targets = [target for _, target, _ in STEPS]
    *ours, check = seconds("HEAD", [*targets, "check"])
    theirs = list(seconds(PEER, targets))
    for (name, _, goal), a, b in zip(STEPS, ours, theirs, strict=True):
        print(f"{a / b:.2f} (target: {goal})  {name}: {a:.0f} s against {b:.0f} s")
    print(f"make check, the first time: {check:.0f} s (aim: 60)")


if __name__ == "__main__":
    main()
