"""NVIDIA's signatures, as cudarc has them."""

import json
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .text import ROOT, SpecError


@dataclass(frozen=True)
class Parameter:
    name: str
    base: str
    """The type without its pointers."""
    depth: int
    is_written: bool


@cache
def source_of(library: str) -> str:
    host = subprocess.check_output(["rustc", "--print=host-tuple"], text=True).strip()
    command = ["cargo", "metadata", "--format-version=1", "--locked", f"--filter-platform={host}"]
    packages = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    manifest = next(Path(package["manifest_path"]) for package in packages if package["name"] == "cudarc")
    return (manifest.parent / "src" / library / "sys/mod.rs").read_text()


def signature(library: str, function: str) -> tuple[str, list[Parameter]]:
    """The symbol, which may end in `_v2`, and the parameters after the handle."""
    found = re.search(rf"pub unsafe fn ({function}(?:_v2)?)\((.*?)\) ->", source_of(library))
    if not found:
        raise SpecError(f"cudarc has no {function}")
    declared = [text.split(": ") for text in found[2].split(", ")[1:]]
    return found[1], [
        Parameter(name, re.split("[ :]", kind)[-1], kind.count("*"), "*mut" in kind) for name, kind in declared
    ]
