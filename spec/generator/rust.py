"""A family's checked call, and its declaration as a native."""

import re

from .families import Extent, Family
from .text import wrapped

HEADER = "// Generated from spec/cublas.rows by `spec/generate`.\n"

CALLS_HEADER = """\
#![allow(non_snake_case)]

use super::extent::Access::{Read, Write};
use super::extent::{Algorithm, Compute, Layout, array, pivots, vector};
use super::scalar::{Scalar, TypedMemory, with_blas};
use super::table::Table;
use crate::backend::cuda::symbol::untyped;
use crate::error::{Result, refuse};
use crate::memory::{Call, Ptr};
use crate::ops::rows::Place;
use crate::ops::{batched, blas, dense};
use crate::options::{Diagonal, Element, Fill, Op, Operation, Side};
"""

NATIVES_HEADER = """\
use super::address::JavaMemory;
use super::declare::natives;
use crate::memory::Ptr;
use crate::ops::rows::Place;
use crate::options::{Diagonal, Element, Fill, Operation, Side};
use crate::vendor::cublas;
use crate::vendor::extent::{Algorithm, Compute};

natives! {
    class CublasNatives: "cuBLAS's functions, one for each family.";
"""


def size(text: str) -> str:
    return re.sub(r"(\w+)\?(\w+):(\w+)", r"if \1.code() == 0 { \2 } else { \3 }", text).replace("*", " * ")


def element_of(family: Family, extent: Extent) -> str:
    """An expression for the type of what a pointer holds."""
    if extent.pointer.base == "c_void":
        return "element" if extent.kind == "scalar" else f"{extent.name}type"
    if extent.pointer.base == "c_int":
        return "Element::Int32"
    last = family.variants[-1].parameters
    own, first = (next(p.base for p in last if p.name == name) for name in (extent.name, next(iter(family.extents))))
    return "element" if own == first else "element.real()"


def layout(family: Family, extent: Extent) -> str:
    roles = extent.roles
    op = f"{roles['op']}.op()" if "op" in roles else "Op::Plain"
    element = element_of(family, extent)
    fields = [
        f'names: ["{extent.name}", "{roles["ld"]}"]',
        element if element == "element" else f"element: {element}",
        f"op: {op}",
        f"shape: ({size(roles['rows'])}, {size(roles['columns'])})",
        f"ld: {roles['ld']}",
    ]
    return f"Layout {{ {', '.join(fields)} }}"


def claim(family: Family, extent: Extent) -> list[str]:
    """Statements that replace a pointer by its address, and its numbers by those that go with that."""
    name, roles, element = extent.name, extent.roles, element_of(family, extent)
    access = "Write" if extent.pointer.is_written else "Read"
    match extent.kind:
        case "scalar":
            return [f"let {name}_at = {name}.claim(call, {access})?;"]
        case "pivots":
            return [f'let {name} = pivots(call, "{name}", {name}, {roles["rows"]}, {roles["count"]})?;']
        case "array" | "optional":
            length = size(roles["len"])
            length = f"if {name}.is_null() {{ 0 }} else {{ {length} }}" if extent.kind == "optional" else length
            return [f'let {name} = array(call, {access}, {element}, "{name}", {name}, {length})?.address();']
        case "mat":
            return [f"let ({name}, {roles['ld']}) = {layout(family, extent)}.claim(call, {access}, {name})?;"]
        case "table":
            return [f"let {roles['ld']} = {name}.claim(call, {access})?;"]
        case "strided":
            claimed = f"claim_strided(call, {access}, {name}, {roles['stride']}, {roles['count']})"
            return [f"let ({name}, {roles['ld']}, {roles['stride']}) = {layout(family, extent)}.{claimed}?;"]
    inc = roles["inc"]
    claimed = f'vector(call, {access}, {element}, ["{name}", "{inc}"], {name}, {size(roles["len"])}, {inc})'
    return ["call.next_step();"] * (extent.kind == "interleaved") + [f"let ({name}, {inc}) = {claimed}?;"]


def preparation(family: Family) -> list[str]:
    lines = [f"let element = {name}.factor(Ctype);" for name in family.of_type("Compute")]
    for extent in family.of_kind("forward"):
        length, inc = extent.roles["len"], extent.roles["inc"]
        lines.append(f"let ({length}, {inc}) = if {inc} > 0 {{ ({length}, {inc}) }} else {{ (0, 1) }};")
    for extent in family.of_kind("table"):
        opened = f"Table::open(call, {layout(family, extent)}, {extent.name}, {extent.roles['count']})"
        lines.append(f"let {extent.name} = {opened}?;")
    for extent in family.of_kind("scalar"):
        found = f'Scalar::find(call, "{extent.name}", {element_of(family, extent)}, {extent.name})'
        lines.append(f"let mut {extent.name} = {found}?;")
    on_device = " && ".join(f"{extent.name}.is_on_device()" for extent in family.of_kind("scalar"))
    return [*lines, f"let are_on_device = {on_device or 'false'};"]


def choice_of_twin(family: Family) -> str:
    """An expression for the twin's precision, or `None` where cuBLAS is to be called."""
    suits_cublas = [
        "are_on_device" if family.is_twin_preferred else "!call.device().is_host()",
        *(f"{name} > 0" for name in family.sizes()),
        *(
            f"{extent.name}.is_aligned_as_columns()"
            for extent in family.of_kind("table")
            if family.needs_aligned_tables
        ),
    ]
    types = ", ".join(family.of_type("Element"))
    plain = "".join(f"{name}.is_plain(&[{types}]) && " for name in family.of_type("Compute"))
    return f"element.precision().filter(|_| {plain}!({' && '.join(suits_cublas)}))"


def twin_call(family: Family) -> str:
    arguments, result = ["call", "precision"], ""
    for parameter in family.parameters:
        name, kind = parameter.name, family.types.get(parameter.name) or family.extents[parameter.name].kind
        if kind == "scalar" and parameter.is_written:
            result = f".and_then(|value| {name}.deliver_real(call, value))"
        elif kind not in ("Element", "Compute", "Algorithm"):
            arguments.append(
                name + {"Operation": ".op()", "scalar": ".real(precision)", "table": ".places()"}.get(kind, "")
            )
    return f"{family.twin}({', '.join(arguments)}){result}"


def vendor_call(family: Family) -> list[str]:
    def argument(name: str) -> str:
        if name in family.extents:
            return f"{name}_at" if family.extents[name].kind == "scalar" else name
        if name in family.sizes():
            return f"{name} as i32"
        return name if family.types[name] in ("usize", "i32", "i64") else f"{name}.code()"

    arguments = ", ".join(["handle", *(argument(parameter.name) for parameter in family.parameters)])
    calls = [(variant.element, f"untyped!(cublas::{variant.symbol}({arguments}))") for variant in family.variants]
    if calls[0][0] is None:
        return [calls[0][1]]
    arms = [f"    Element::{element.name} => {call}," for element, call in calls if element]
    return ["match element {", *arms, '    _ => refuse!("there is no such function for {element:?}"),', "}"]


def body(family: Family) -> list[str]:
    scalars = family.of_kind("scalar")
    fetches = [f"    {extent.name}.fetch(call)?;" for extent in scalars if not extent.pointer.is_written]
    lines = preparation(family)
    if family.twin:
        lines.append(f"let twin = {choice_of_twin(family)};")
    if fetches:
        lines += [f"if {'twin.is_some() || ' if family.twin else ''}!are_on_device {{", *fetches, "}"]
    if family.twin:
        lines += ["if let Some(precision) = twin {", f"    return {twin_call(family)};", "}"]
    for extent in sorted(family.extents.values(), key=lambda extent: not extent.pointer.is_written):
        lines += claim(family, extent)
    lines += [f"let {extent.name} = {extent.name}.address(call)?;" for extent in family.of_kind("table")]
    delivery = "".join(f".and_then(|()| {each.name}.deliver(call))" for each in scalars if each.pointer.is_written)
    return [
        *lines,
        "// SAFETY: each pointer has been claimed with its extent, and the signature is cudarc's.",
        "with_blas(call, are_on_device, |handle| unsafe {",
        *(f"    {line}" for line in vendor_call(family)),
        f"}}){delivery}",
    ]


def declared(family: Family, memory: str) -> str:
    def type_of(name: str) -> str:
        return family.types.get(name) or (f"Place<{memory}>" if family.extents[name].kind == "scalar" else "Ptr")

    element = ["element: Element"] if family.variants[0].element else []
    return ", ".join([*element, *(f"{each.name}: {type_of(each.name)}" for each in family.parameters)])


def calls_source(families: list[Family]) -> str:
    lines = []
    for family in families:
        lines += ["", f"pub fn {family.name}(call: &mut Call, {declared(family, 'impl TypedMemory')}) -> Result<()> {{"]
        lines += [*(f"    {line}" for line in body(family)), "}"]
    return HEADER + CALLS_HEADER + "".join(f"{wrapped(line)}\n" for line in lines)


def natives_source(families: list[Family]) -> str:
    lines = [f"    fn {each.name}[call]({declared(each, 'JavaMemory')}) = cublas::{each.name};" for each in families]
    return f"{HEADER}{NATIVES_HEADER}\n" + "".join(f"{wrapped(line)}\n" for line in lines) + "}\n"
