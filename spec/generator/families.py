"""Reads a `.rows` file into families of functions, and holds each row against its signatures."""

import re
from dataclasses import dataclass
from pathlib import Path

from .bindings import Parameter, signature
from .text import SpecError, rows_of


@dataclass(frozen=True)
class Element:
    name: str
    code: int
    """Its `cudaDataType`."""
    size: int


ELEMENTS = {
    "f32": Element("Float", 0, 4),
    "f64": Element("Double", 1, 8),
    "cuComplex": Element("ComplexFloat", 4, 8),
    "cuDoubleComplex": Element("ComplexDouble", 5, 16),
    "c_int": Element("Int32", 10, 4),
}

# The Rust type of each of NVIDIA's enums.
OPTIONS = {
    "cublasOperation_t": "Operation",
    "cublasFillMode_t": "Fill",
    "cublasSideMode_t": "Side",
    "cublasDiagType_t": "Diagonal",
    "cudaDataType": "Element",
    "cublasComputeType_t": "Compute",
    "cublasGemmAlgo_t": "Algorithm",
}

# The arguments of each kind of extent. `op` may be left out.
ROLES = {
    "scalar": [],
    "array": ["len"],
    "optional": ["len"],
    "pivots": ["rows", "count"],
    "vec": ["len", "inc"],
    "forward": ["len", "inc"],
    "interleaved": ["len", "inc"],
    "mat": ["op", "rows", "columns", "ld"],
    "table": ["op", "rows", "columns", "ld", "count"],
    "strided": ["op", "rows", "columns", "ld", "stride", "count"],
}
SIZES = ("len", "rows", "columns", "count")
NUMBER_TYPES = {"inc": "i32", "stride": "i64", "ld": "usize", **dict.fromkeys(SIZES, "usize")}


@dataclass(frozen=True)
class Extent:
    """What one pointer must hold."""

    pointer: Parameter
    kind: str
    roles: dict[str, str]

    @property
    def name(self) -> str:
        return self.pointer.name


@dataclass(frozen=True)
class Variant:
    """One of NVIDIA's functions."""

    name: str
    symbol: str
    parameters: list[Parameter]
    element: Element | None
    """None where the arguments give the types."""


@dataclass(frozen=True)
class Family:
    name: str
    variants: list[Variant]
    extents: dict[str, Extent]
    types: dict[str, str]
    """The Rust type of each parameter that is not a pointer."""
    twin: str | None
    """Ferrule's own operation, which does the real types' work on the host back end."""
    is_twin_preferred: bool
    """Whether the twin runs on a GPU too, unless the scalars are there."""
    needs_aligned_tables: bool
    """Whether the twin also takes matrices that are less aligned than their columns."""
    suffixes: list[str]
    """JCuda has each function under its name and each of these."""

    @property
    def parameters(self) -> list[Parameter]:
        return self.variants[0].parameters

    def of_kind(self, kind: str) -> list[Extent]:
        return [extent for extent in self.extents.values() if extent.kind == kind]

    def of_type(self, rust: str) -> list[str]:
        return [name for name, kind in self.types.items() if kind == rust]

    def sizes(self) -> list[str]:
        roles = [text for extent in self.extents.values() for role, text in extent.roles.items() if role in SIZES]
        return [name for name in self.of_type("usize") if any(name in re.findall(r"\w+", text) for text in roles)]

    def runs_on_host(self, variant: Variant) -> bool:
        return self.twin is not None and not (variant.element and variant.element.name.startswith("Complex"))


def read_extent(pointer: Parameter, text: str) -> Extent:
    kind, *arguments = re.split(r"[(,]", text.rstrip(")"))
    roles = ROLES.get(kind, [])
    if roles[:1] == ["op"] and len(arguments) < len(roles):
        roles = roles[1:]
    if kind not in ROLES or len(arguments) != len(roles) or (kind == "table") != (pointer.depth == 2):
        raise SpecError(f"{pointer.name} cannot be {text}")
    return Extent(pointer, kind, dict(zip(roles, arguments, strict=True)))


def read_variant(library: str, name: str) -> Variant:
    symbol, parameters = signature(library, name)
    return Variant(name, symbol, parameters, ELEMENTS.get(next(each.base for each in parameters if each.depth)))


def type_of(parameter: Parameter, extents: dict[str, Extent]) -> str:
    if parameter.base in OPTIONS:
        return OPTIONS[parameter.base]
    for extent in extents.values():
        for role, text in extent.roles.items():
            if parameter.name in re.findall(r"\w+", text):
                return NUMBER_TYPES[role]
    raise SpecError(f"no extent depends on {parameter.name}")


def read_family(library: str, row: str) -> Family:
    title, *words = row.split()
    before, choices, after = re.split("[{}]", title[:-1]) if "{" in title else (title[:-1], "", "")
    variants = [read_variant(library, before + choice + after) for choice in choices.split(",")]
    parameters, settings = variants[0].parameters, dict(word.split("=") for word in words)
    twin, host, tables, also = (settings.pop(key, None) for key in ("twin", "host", "tables", "also"))
    pointers = {parameter.name: parameter for parameter in parameters if parameter.depth}
    if unmatched := pointers.keys() ^ settings.keys():
        raise SpecError(f"each pointer needs an extent, and nothing else has one: {', '.join(sorted(unmatched))}")
    shapes = {tuple((each.name, each.depth, each.is_written) for each in variant.parameters) for variant in variants}
    if len(shapes) > 1:
        raise SpecError("its functions have different parameters")
    extents = {name: read_extent(pointer, settings[name]) for name, pointer in pointers.items()}
    types = {parameter.name: type_of(parameter, extents) for parameter in parameters if not parameter.depth}
    name = re.sub(rf"^{library}(Is|S|C)?", "", variants[0].name)
    name, suffixes = name[0].lower() + name[1:], ["", also] if also else [""]
    return Family(name, variants, extents, types, twin or host, bool(twin), tables == "aligned", suffixes)


def read_families(file: Path) -> list[Family]:
    families = []
    for row in rows_of(file):
        try:
            families.append(read_family(file.stem, row))
        except SpecError as error:
            raise SpecError(f"{file.name}: {row.split()[0]} {error}") from None
    return families
