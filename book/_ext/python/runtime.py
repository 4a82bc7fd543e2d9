"""Put Python for the browser into the site: ``python -m _ext.python.runtime``.

A page opened from a file can load only scripts. So each file is compressed, written in
base64, and cut into data scripts, whose arrival also shows the download's progress.
Their names hold a hash, so a browser may cache them, and a rebuild skips them.
"""

import base64
import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from _ext import wheel
from _ext.data_scripts import data_script
from _ext.wheel import ROOT

HERE = Path(__file__).parent
MODULES = ROOT / "node_modules"
#: What was downloaded or bundled, under a hash of what it was made from.
CACHE = ROOT / "_build/python"
#: Lists the folder's files for the pages. Without it, they get no Run buttons.
MANIFEST = "manifest.json"

PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
#: The parts of NumPy's wheel that no cell uses. They are nearly half of it.
UNUSED = re.compile(r"/(tests|f2py|include)/|\.(pyi|a)$")
CHARACTERS_IN_A_PIECE = 2**20
NO_NPM = (
    "The site has no Run buttons. To get them, install Node.js 20 or later with npm."
)


def _hash(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _numpy() -> Path:
    """Download the pinned wheel, and return an archive of the parts that we use."""
    pins = HERE / "requirements.txt"
    path = CACHE / f"numpy-{_hash(pins.read_bytes(), UNUSED.pattern.encode())}.zip"
    if path.exists():
        return path
    info = json.loads((MODULES / "pyodide/pyodide-lock.json").read_bytes())["info"]
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        command += ["--platform", f"pyemscripten_{info['abi_version']}_wasm32"]
        command += ["--python-version", info["python"], "--dest", folder]
        subprocess.run([*command, "--require-hashes", "-r", pins], check=True)
        (download,), partial = Path(folder).iterdir(), Path(folder, "partial")
        with zipfile.ZipFile(download) as whole, zipfile.ZipFile(partial, "w") as kept:
            for member in whole.infolist():
                if ".dist-info/" in member.filename or not UNUSED.search(
                    member.filename
                ):
                    kept.writestr(member, whole.read(member), zipfile.ZIP_STORED)
        return partial.replace(path)


def _editor() -> Path:
    """Bundle editor.mjs with the parts of CodeMirror that it imports."""
    sources = HERE / "editor.mjs", ROOT / "package-lock.json"
    path = CACHE / f"editor-{_hash(*map(Path.read_bytes, sources))}.js"
    if not path.exists():
        options = ["--bundle", "--minify", "--global-name=Editor", "--log-level=error"]
        options.append(f"--outfile={path}")
        subprocess.run([MODULES / ".bin/esbuild", sources[0], *options], check=True)
    return path


def _notice() -> str:
    """Return NOTICE.txt, followed by the licences of the editor's modules and NumPy."""
    modules = re.findall(
        r'from "([^".][^"]*)"', (HERE / "editor.mjs").read_text("utf-8")
    )
    for module in modules:  # the list grows, to reach what each module depends on
        needs = json.loads((MODULES / module / "package.json").read_bytes())
        modules += sorted(set(needs.get("dependencies", ())) - set(modules))
    owners: dict[str, list[str]] = {}
    for module in sorted(set(modules)):
        text = (MODULES / module / "LICENSE").read_text("utf-8")
        owners.setdefault(text, []).append(module)
    with zipfile.ZipFile(_numpy()) as numpy:
        (name,) = (n for n in numpy.namelist() if n.endswith("/licenses/LICENSE.txt"))
        owners[numpy.read(name).decode()] = ["NumPy"]
    parts = (f"== {', '.join(names)} ==\n\n{text}" for text, names in owners.items())
    return "\n".join([(HERE / "NOTICE.txt").read_text("utf-8"), *parts])


def _pieces(folder: Path, name: str, content: bytes) -> list[str]:
    """Write a file as data scripts, unless they exist, and return their names."""
    stem = f"{name}-{_hash(content)}"
    if not (folder / f"{stem}-00.js").exists():
        text = base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()
        starts = list(enumerate(range(0, len(text), CHARACTERS_IN_A_PIECE)))
        for number, start in reversed(starts):  # the first piece shows that all exist
            piece = data_script(text[start : start + CHARACTERS_IN_A_PIECE])
            (folder / f"{stem}-{number:02}.js").write_text(piece)
    return sorted(path.name for path in folder.glob(f"{stem}-*.js"))


def write(folder: Path) -> None:
    """Fill the folder, and delete from it what earlier builds left."""
    for made in (folder, CACHE):
        made.mkdir(parents=True, exist_ok=True)
    contents = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYODIDE}
    contents["numpy.zip"] = _numpy().read_bytes()
    contents["prmlbook.zip"] = wheel.built().read_bytes()
    contents["session.py"] = (HERE / "session.py").read_bytes()
    files = {name: _pieces(folder, name, data) for name, data in contents.items()}
    pieces = [folder / piece for names in files.values() for piece in names]
    editor = Path(shutil.copy(_editor(), folder))
    for stale in set(folder.iterdir()) - {*pieces, editor}:
        stale.unlink()
    (folder / "NOTICE.txt").write_text(_notice(), encoding="utf-8")
    # A server that compresses what it sends undoes the third that base64 adds.
    megabytes = round(sum(piece.stat().st_size for piece in pieces) * 3 / 4 / 1e6)
    manifest = {"files": files, "editor": editor.name, "megabytes": megabytes}
    (folder / MANIFEST).write_text(json.dumps(manifest))


def main(folder: Path) -> None:
    if shutil.which("npm"):
        write(folder)
    elif os.environ.get("CI"):
        raise SystemExit(NO_NPM)
    else:
        shutil.rmtree(folder, ignore_errors=True)
        print(NO_NPM)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
