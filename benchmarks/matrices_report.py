"""Prints the figures that `matrices` gathered as Markdown, each against its target.

Usage: matrices_report.py FOLDER, which holds ferrule.tsv and cupy.tsv, or one of them.
"""

import statistics
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from core_report import MIB, figure_text, verdict

VARIANTS = [f"{precision}, {size}" for size in ("small", "large") for precision in ("single", "double")]
LARGE = VARIANTS[2:]

Row = list[str]


@dataclass
class Side:
    notes: dict[str, str] = field(default_factory=dict)
    seconds: dict[tuple[str, str], float] = field(default_factory=dict)
    bytes: dict[tuple[str, str], int] = field(default_factory=dict)

    @staticmethod
    def read(file: Path) -> "Side":
        side = Side()
        for line in file.read_text().splitlines() if file.exists() else []:
            match line.split("\t"):
                case [name, note]:
                    side.notes[name] = note
                case [work, variant, seconds, size]:
                    side.seconds[work, variant], side.bytes[work, variant] = float(seconds), int(size)
        return side

    def works(self, variants: list[str]) -> list[str]:
        return list(dict.fromkeys(work for work, variant in self.seconds if variant in variants))

    def variants(self, wanted: str) -> list[str]:
        return [variant for work, variant in self.seconds if work == wanted]

    def rate(self, work: str, variant: str) -> float:
        return self.bytes[work, variant] / self.seconds[work, variant]

    def text(self, work: str, variant: str) -> str:
        return figure_text(self.seconds[work, variant], 0) if (work, variant) in self.seconds else "not run"


def bandwidth(ours: Side) -> Iterator[Row]:
    if any(("copy", variant) not in ours.seconds for variant in LARGE):
        return
    copy = max(ours.rate("copy", variant) for variant in LARGE)
    for work in ours.works(LARGE):
        if work != "copy" and all(ours.bytes.get((work, variant)) for variant in LARGE):
            shares = [ours.rate(work, variant) / copy for variant in LARGE]
            least = 0.0 if work.startswith("X'") else 0.70 if "variance" in work else 0.85
            target = [f"{least:.0%}", verdict(min(shares) >= least)] if least else ["", ""]
            yield [work, *(f"{share:.1%}" for share in shares), *target]
    yield ["the copy, read and written", f"{copy / 1e9:.0f} GB/s", "", "", ""]


def boolean_or(ours: Side, theirs: Side) -> Iterator[Row]:
    """The variant names the counts of entries, so two sides that disagree on a result have no row in common."""
    speeds = []
    for variant in ours.variants("OR"):
        key, our_memory = ("OR", variant), f"{ours.bytes['OR', variant] / MIB:.1f}"
        if key not in theirs.seconds:
            yield [variant, ours.text(*key), "not run, or other counts", "", our_memory, "", ""]
            continue
        speeds.append(theirs.seconds[key] / ours.seconds[key])
        result = verdict(speeds[-1] >= 1 and ours.bytes[key] < theirs.bytes[key])
        their_memory = f"{theirs.bytes[key] / MIB:.1f}"
        yield [variant, ours.text(*key), theirs.text(*key), f"{speeds[-1]:.2f}x", our_memory, their_memory, result]
    if speeds:
        mean = statistics.geometric_mean(speeds)
        yield ["geometric mean, against 2x", "", "", f"{mean:.2f}x", "", "", verdict(mean >= 2)]


def operations(ours: Side, theirs: Side) -> Iterator[Row]:
    for work in ours.works(VARIANTS[:2]):
        keys = [(work, variant) for variant in VARIANTS]
        speeds = {
            key: theirs.seconds[key] / ours.seconds[key] for key in keys if key in theirs.seconds.keys() & ours.seconds
        }
        cells = [ours.text(*key) + (f", {speeds[key]:.2f}x" if key in speeds else "") for key in keys]
        result = verdict(min(speeds.values()) >= 1 / 1.05) if speeds else "no peer"
        yield [work, *(cell.removeprefix("not run") for cell in cells), result]


def autoencoder(ours: Side, theirs: Side) -> Iterator[Row]:
    for variant in ours.variants("autoencoder step"):
        key = ("autoencoder step", variant)
        speed = theirs.seconds.get(key, 0) / ours.seconds[key]
        yield [
            variant,
            ours.text(*key),
            theirs.text(*key),
            *([f"{speed:.2f}x", verdict(speed >= 2)] if speed else ["", ""]),
        ]


def print_table(header: Row, rows: Iterable[Row]) -> None:
    if body := list(rows):
        print()
        for line in [header, ["---", *["--:"] * (len(header) - 2), "---"], *body]:
            print("|", " | ".join(line), "|")


def main(folder: Path) -> None:
    ours, theirs = Side.read(folder / "ferrule.tsv"), Side.read(folder / "cupy.tsv")
    print(f"- Device: {ours.notes.get('device', 'not run')}")
    print(f"- CuPy: {theirs.notes.get('version', 'not run')}")
    print_table(["Time, and speed against CuPy (at least 0.95x)", *VARIANTS, "Result"], operations(ours, theirs))
    print_table(["Share of a copy's bandwidth, on 1 GiB", "Single", "Double", "Target", "Result"], bandwidth(ours))
    print_table(
        ["Boolean OR", "Ferrule", "`csrgeam2`", "Speed", "Ferrule, MiB", "`csrgeam2`, MiB", "Result"],
        boolean_or(ours, theirs),
    )
    print_table(["Autoencoder step, against 2x", "Ferrule", "CuPy", "Speed", "Result"], autoencoder(ours, theirs))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
