"""What all the files of `spec/` have in common."""

import re
import textwrap
from pathlib import Path

SPEC = Path(__file__).resolve().parent.parent
ROOT = SPEC.parent
LINE_WIDTH = 120


class SpecError(Exception):
    """A row that is malformed, or does not say enough."""


def rows_of(file: Path) -> list[str]:
    """A line that starts with a space continues the row before it."""
    lines = [line for line in file.read_text().splitlines() if not line.startswith("#")]
    return [row for row in re.sub(r"\n +", " ", "\n".join(lines)).splitlines() if row]


def wrapped(line: str) -> str:
    """Breaks only after a comma or before an assigned value."""
    indent = " " * (len(line) - len(line.lstrip()) + 4)
    glued = re.sub(r"(?<![,=]) ", "\0", line)
    filled = textwrap.fill(glued, LINE_WIDTH, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return filled.replace("\0", " ")
