"""The functions of one cell, for the GPU, the host and Java."""

import ast
from pathlib import Path

from .text import ROOT, SPEC, SpecError, rows_of, wrapped

HEADER = "// Generated from spec/cells.rows by `spec/generate`.\n"
ARITHMETIC = {"Add": "+", "Sub": "-", "Mult": "*", "Div": "/"}
LOGIC = {"Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Eq": "==", "NotEq": "!=", "Or": "||", "And": "&&"}
# Rust's name for each of C's functions, where the two differ.
METHODS = {"fabs": "abs", "isnan": "is_nan", "log": "ln", "log1p": "ln_1p", "pow": "powf", "rsqrt": "sqrt().recip"}


def written(node: ast.expr, is_rust: bool) -> str:
    def whole(part: ast.expr) -> str:
        return written(part, is_rust)

    def operand(part: ast.expr) -> str:
        return whole(part) if isinstance(part, ast.Name | ast.Constant | ast.Call) else f"({whole(part)})"

    match node:
        case ast.Name(id="x" | "a" as name):
            return name
        case ast.Constant(value=int(number) | float(number)):
            return f"T::of({float(number)})" if is_rust else f"T({number})"
        case ast.UnaryOp(op=ast.USub(), operand=value):
            return f"-{operand(value)}"
        case (
            ast.BinOp(left=left, op=op, right=right)
            | ast.BoolOp(op=op, values=[left, right])
            | ast.Compare(left=left, ops=[op], comparators=[right])
        ):
            return f"{operand(left)} {(ARITHMETIC | LOGIC)[type(op).__name__]} {operand(right)}"
        case ast.IfExp(test=test, body=yes, orelse=no) if is_rust:
            return f"if {whole(test)} {{ {whole(yes)} }} else {{ {whole(no)} }}"
        case ast.IfExp(test=test, body=yes, orelse=no):
            return f"{operand(test)} ? {operand(yes)} : {operand(no)}"
        case ast.Call(func=ast.Name(id=name), args=[first, *rest]) if is_rust:
            return f"{operand(first)}.{METHODS.get(name, name)}({', '.join(map(whole, rest))})"
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return f"{name}({', '.join(map(whole, arguments))})"
    raise SpecError(f"cells.rows cannot have {ast.unparse(node)}")


def cuda_source(formulas: dict[str, ast.expr]) -> str:
    lines = [f"    MAP({name}_##SUFFIX, T, {written(formula, False)})" for name, formula in formulas.items()]
    return HEADER + " \\\n".join(["#define CELL_FUNCTIONS(T, SUFFIX)", *lines]) + "\n"


def rust_source(formulas: dict[str, ast.expr]) -> str:
    variants = {name: name.title().replace("_", "") for name in formulas}
    coded = wrapped(f"        {', '.join(f'{variant} = {code}' for code, variant in enumerate(variants.values()))}")
    arms = "".join(
        wrapped(f'            Function::{variants[name]} => $arm!("{name}", |x: T, a: T| {written(formula, True)}),')
        + "\n"
        for name, formula in formulas.items()
    )
    return f"""{HEADER}
use crate::error::{{Result, refuse}};
use crate::options::{{Coded, options}};

options! {{
    /// Of one value, and in some cases a parameter.
    Function {{
{coded}
    }}
}}

/// Gives `$arm!` the name of the function's kernel, and a closure of the value and the parameter, both of type `T`.
macro_rules! with_function {{
    ($function:expr, $arm:ident) => {{
        match $function {{
{arms}        }}
    }};
}}
pub(crate) use with_function;
"""


def java_source(formulas: dict[str, ast.expr]) -> str:
    constants = "".join(f"    {name.upper()},\n" for name in formulas)
    return f"""{HEADER}package dev.ferrule;

/** The functions of one cell, in the order of the native library's codes. */
enum CellFunction {{
{constants}}}
"""


def sources() -> dict[Path, str]:
    rows = (row.split(": ") for row in rows_of(SPEC / "cells.rows"))
    formulas = {name: ast.parse(text, mode="eval").body for name, text in rows}
    return {
        ROOT / "kernels/cell_functions.cuh": cuda_source(formulas),
        ROOT / "src/cell_function.rs": rust_source(formulas),
        ROOT / "java/ferrule/src/main/java/dev/ferrule/CellFunction.java": java_source(formulas),
    }
