"""Prints the figures that `core` gathered as Markdown, each against its target.

Usage: core_report.py FOLDER, which holds ferrule.tsv, jcuda.tsv and cpp.tsv, or some of them.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

MIB = 1 << 20
GIB = 1 << 30
PINNED_LIMIT = 128 * MIB
PROVIDERS = {"ferrule": "Ferrule", "jcuda": "JCuda", "cpp": "C++"}
NOTES = ("device", "libraries")
SIZES = [8, *(1 << power for power in range(4, 31, 2))]

Results = dict[str, dict[str, str]]


@dataclass(frozen=True)
class Target:
    """A floor under Ferrule's speed, or a ceiling over its time, as a multiple of the peer's."""

    bound: float
    is_speed: bool

    def ratio(self, ours: float, theirs: float) -> float:
        return theirs / ours if self.is_speed else ours / theirs

    def is_met(self, ratio: float) -> bool:
        return ratio >= self.bound if self.is_speed else ratio <= self.bound

    def __str__(self) -> str:
        return f"at least {self.bound:g}x" if self.is_speed else f"at most {self.bound:g}x"


@dataclass(frozen=True)
class Peer:
    label: str
    provider: str
    figure: str


@dataclass(frozen=True)
class Row:
    work: str
    figure: str
    peer: Peer
    target: Target | None = None
    size: int = 0


def speed(bound: float) -> Target:
    return Target(bound, is_speed=True)


def time(bound: float) -> Target:
    return Target(bound, is_speed=False)


def size_text(size: int) -> str:
    power = (size.bit_length() - 1) // 10
    return f"{size >> (10 * power)} {('B', 'KiB', 'MiB', 'GiB')[power]}"


def transfer_rows(way: str, jcuda_speeds: dict[int, float], pinned_speed: float) -> Iterator[Row]:
    for size in SIZES:
        figure = f"{way} {size}"
        target = speed(jcuda_speeds[size]) if size in jcuda_speeds else time(1.05)
        yield Row(f"{size_text(size)} {way}", figure, Peer("JCuda", "jcuda", figure), target, size)
    largest = f"{way} {GIB}"
    yield Row(f"1 GiB {way}", largest, Peer("C++, pinned", "cpp", f"pinned {way}"), speed(pinned_speed), GIB)
    double = Peer("double", "ferrule", largest)
    yield Row(f"1 GiB {way}, single", f"single auto {way}", double, time(1.05), GIB)
    for place in ("host", "device"):
        yield Row(f"1 GiB {way}, single, converted on the {place}", f"single {place} {way}", double, None, GIB)


def rows() -> Iterator[Row]:
    yield from transfer_rows("up", {16 * MIB: 3, GIB: 8}, 0.75)
    yield from transfer_rows("down", {16 * MIB: 1.5, GIB: 5}, 0.70)
    for work, figure, target in (
        ("`daxpy` of 1,024", "daxpy 1024", time(1.15)),
        ("`dgemm` of 32^3", "dgemm 32", time(1.15)),
        ("`csrmv` of 200,000 entries", "csrmv 200000", time(1.2)),
        ("`csrmv` of 20 million entries", "csrmv 20000000", speed(0.97)),
        ("`dgemm` of 8192^3", "dgemm 8192", speed(0.97)),
        ("`sgemm` of 8192^3", "sgemm 8192", speed(0.97)),
    ):
        yield Row(work, figure, Peer("C++", "cpp", figure), target)
        yield Row(work, figure, Peer("JCuda", "jcuda", figure))


def figure_text(seconds: float, size: int) -> str:
    duration = f"{seconds * 1e6:.2f} us" if seconds < 1e-3 else f"{seconds * 1e3:.2f} ms"
    return f"{duration}, {size / seconds / 1e9:.1f} GB/s" if size >= MIB else duration


def verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"


def cells(row: Row, results: Results) -> list[str]:
    """The row's cells, or none if nothing was measured that it could show."""
    ours = results["ferrule"].get(row.figure)
    theirs = results[row.peer.provider].get(row.peer.figure)
    if theirs is None and (ours is None or row.target is None):
        return []
    ratio_text = outcome = ""
    if ours and theirs:
        scale = row.target or speed(1)
        ratio = scale.ratio(float(ours), float(theirs))
        ratio_text = f"{ratio:.3f}x {'speed' if scale.is_speed else 'time'}"
        outcome = verdict(row.target.is_met(ratio)) if row.target else ""
    our_text, their_text = (figure_text(float(value), row.size) if value else "not run" for value in (ours, theirs))
    return [row.work, our_text, f"{row.peer.label}: {their_text}", ratio_text, str(row.target or ""), outcome]


def table(results: Results) -> Iterator[list[str]]:
    yield ["Work", "Ferrule", "Peer", "Ratio", "Target", "Result"]
    yield ["---", "--:", "--:", "--:", "---", "---"]
    yield from filter(None, (cells(row, results) for row in rows()))
    if pinned := results["ferrule"].get("pinned bytes"):
        held = int(pinned)
        limit = f"at most {size_text(PINNED_LIMIT)}"
        yield ["pinned memory held", f"{held / MIB:.1f} MiB", "", "", limit, verdict(held <= PINNED_LIMIT)]


def read(file: Path) -> dict[str, str]:
    """The median of each figure over the rounds. Notes, which are not numbers, are the same in all."""
    rounds: dict[str, list[str]] = {}
    for line in file.read_text().splitlines() if file.exists() else []:
        name, _, value = line.partition("\t")
        rounds.setdefault(name, []).append(value)
    return {
        name: values[0] if name in NOTES else sorted(values, key=float)[len(values) // 2]
        for name, values in rounds.items()
    }


def main(folder: Path) -> None:
    results = {provider: read(folder / f"{provider}.tsv") for provider in PROVIDERS}
    for provider, label in PROVIDERS.items():
        for note in NOTES:
            if note in results[provider]:
                print(f"- {label}'s {note}: {results[provider][note]}")
    if results["jcuda"]:
        print("- JCuda is 12.6.0, relinked to load CUDA 13's libraries. Its `csrmv` is set up at each call.")
    print()
    for line in table(results):
        print("|", " | ".join(line), "|")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
