"""The functions of a `jcuda.*` class: those that an `.api` file spells out, and those of its families."""

import re
from dataclasses import dataclass
from pathlib import Path

from .families import Extent, Family, read_families
from .text import SPEC, SpecError, rows_of

CHOICE = re.compile(r"\{([\w()]*)\|([\w()]*)\}")
WIDTHS = ("Float.BYTES", "Double.BYTES")


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[str]
    body: str
    needs_gpu: bool
    result: str | None = None
    """None for a statement, after which the function returns the status for success."""
    remarks: str = ""


@dataclass(frozen=True)
class Api:
    name: str
    settings: list[tuple[str, str]]
    functions: list[Function]
    families: list[Family]

    def setting(self, key: str) -> list[str]:
        return [value for name, value in self.settings if name == key]


def native_form(kind: str, name: str, width: str) -> str:
    forms = {"Pointer": f"at({name})", "Scalar": f'Scalars.read(queue, {width}, {name}, "{name}")'}
    return {**forms, "char": f'Legacy.code({name}, "{name}")'}.get(kind, name)


def spelt_out(text: str, width: str, queue: str | None) -> Function:
    parts = re.fullmatch(r"(gpu )?(?:(\w+) )?(\w+)\((.*?)\) => (.+)", text.replace("$", width))
    if not parts:
        raise SpecError(f"not a function: {text}")
    parameters = [parameter.split() for parameter in parts[4].split(",") if parameter]
    forms = {name: native_form(kind, name, width) for kind, name in parameters}
    needed = [name for name in forms if not re.fullmatch("handle|_.*", name)]
    body = re.sub(r"\*(\w+)", lambda star: forms[star[1]], parts[5].replace("...", ", ".join(needed)))
    body = body.replace("(*)", f"({', '.join(['queue', width, *(forms[name] for name in needed)])})")
    if queue and ("handle" in forms or re.search(r"\bqueue\b", body)):
        body = f"Handle queue = {queue};\n{body}"
    declared = [f"{'Pointer' if kind == 'Scalar' else kind} {name.removeprefix('_')}" for kind, name in parameters]
    return Function(parts[3], declared, body, bool(parts[1]), parts[2])


def described(extent: Extent) -> str:
    roles = {role: re.sub(r"(\w+)\?(\w+):(\w+)", r"(\1 == 0 ? \2 : \3)", text) for role, text in extent.roles.items()}
    shape = "{rows} x {columns}" + (" after {op}" if "op" in roles else "") + ", with columns {ld} apart"
    holds = {
        "scalar": "one value, on the host or on the device",
        "array": "{len} values",
        "optional": "{len} values, or is null",
        "pivots": "{count} times {rows} pivots, or is null",
        "mat": f"a matrix of {shape}",
        "table": f"{{count}} pointers to matrices of {shape}",
        "strided": f"{{count}} matrices, {{stride}} apart, of {shape}",
    }.get(extent.kind, "{len} values, {inc} apart")
    return f"<li>{extent.name} {'receives' if extent.pointer.is_written else 'holds'} {holds.format(**roles)}."


def of_family(family: Family, queue: str) -> list[Function]:
    java_types = {name: "long" if kind == "i64" else "int" for name, kind in family.types.items()}
    declared = ["cublasHandle handle", *(f"{java_types.get(p.name, 'Pointer')} {p.name}" for p in family.parameters)]
    arguments = [f"at({p.name})" if p.depth else p.name for p in family.parameters]
    remarks = f"<ul>{''.join(map(described, family.extents.values()))}</ul>"
    functions = []
    for variant in family.variants:
        element = [str(variant.element.code)] if variant.element else []
        body = f"CublasNatives.{family.name}({', '.join([queue, *element, *arguments])})"
        needs_gpu = not family.runs_on_host(variant)
        functions += [Function(variant.name + end, declared, body, needs_gpu, None, remarks) for end in family.suffixes]
    return functions


def read_api(file: Path) -> Api:
    rows = []
    for row in rows_of(file):
        rows += rows_of(file.with_name(row.split()[1])) if row.startswith("@include ") else [row]
    settings = [row[1:].partition(" ")[::2] for row in rows if row.startswith("@")]
    queue = dict(settings).get("queue")
    functions = []
    for row in (row for row in rows if not row.startswith("@")):
        for side in (1, 2) if CHOICE.search(row) else (1,):
            functions.append(spelt_out(CHOICE.sub(rf"\{side}", row), WIDTHS[side - 1], queue))
    families = [family for key, name in settings if key == "rows" for family in read_families(SPEC / name)]
    functions += [function for family in families for function in of_family(family, str(queue))]
    return Api(file.stem, settings, functions, families)
