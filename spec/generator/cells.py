"""The functions of cells, for the GPU, the host and Java."""

import ast
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

from .text import LINE_WIDTH, ROOT, SPEC, SpecError, rows_of

HEADER = "// Generated from spec/cells.rows by `spec/generate`.\n"
JAVA = ROOT / "java/ferrule/src/main/java/dev/ferrule"
ARITHMETIC = {"Add": "+", "Sub": "-", "Mult": "*", "Div": "/"}
LOGIC = {"Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Eq": "==", "NotEq": "!=", "Or": "||", "And": "&&"}
TESTS = {"isnan": "is_nan", "isinf": "is_infinite", "isfinite": "is_finite"}
# Rust's name for each of C's functions, where the two differ.
METHODS = TESTS | {"fabs": "abs", "log": "ln", "log1p": "ln_1p", "expm1": "exp_m1", "pow": "powf"}
METHODS |= {"rsqrt": "sqrt().recip", "fma": "mul_add"}
# Rust's own library lacks these, or loses their digits.
FROM_LIBM = {"erf", "erfc", "rint", "fmod", "asinh", "acosh", "atanh"}
# kernels/cell_math.cuh has these in place of CUDA's.
UNBRANCHED = {"exp", "log1p", "asin", "acos", "asinh", "atanh", "pow", "erfc"}


def written(node: ast.expr, is_rust: bool) -> str:
    def whole(part: ast.expr) -> str:
        return written(part, is_rust)

    def operand(part: ast.expr) -> str:
        return whole(part) if isinstance(part, ast.Name | ast.Constant | ast.Call) else f"({whole(part)})"

    match node:
        case ast.Name(id=name):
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
        case ast.Call(func=ast.Name(id=name), args=arguments) if is_rust and name in FROM_LIBM:
            return f"T::of(libm::{name}({', '.join(f'{operand(part)}.widen()' for part in arguments)}))"
        case ast.Call(func=ast.Name(id=name), args=[first, *rest]) if is_rust:
            return f"{operand(first)}.{METHODS.get(name, name)}({', '.join(map(whole, rest))})"
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return f"{'unbranched::' if name in UNBRANCHED else ''}{name}({', '.join(map(whole, arguments))})"
    raise SpecError(f"cells.rows cannot have {ast.unparse(node)}")


@dataclass
class Function:
    name: str
    formula: str
    description: str

    @property
    def arity(self) -> int:
        return len(set(re.findall(r"\b[xyz]\b", self.formula)))

    @property
    def variant(self) -> str:
        return self.name[0].upper() + self.name[1:]

    @property
    def constant(self) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "_", self.name).upper()

    def statements(self, is_rust: bool) -> list[str]:
        *assignments, last = (part.strip() for part in self.formula.split(";"))
        lines = [
            f"{'let' if is_rust else 'T'} {name} = {written(ast.parse(value, mode='eval').body, is_rust)};"
            for name, value in (assignment.split(" = ") for assignment in assignments)
        ]
        result = ast.parse(last, mode="eval").body
        if isinstance(result, ast.Compare | ast.BoolOp) or last.split("(")[0] in TESTS:
            result = ast.IfExp(result, ast.Constant(1), ast.Constant(0))
        return [*lines, written(result, True) if is_rust else f"return {written(result, False)};"]


def filled(text: str, indent: str, later: str = "    ") -> str:
    return textwrap.fill(text, LINE_WIDTH, initial_indent=indent, subsequent_indent=indent + later) + "\n"


def cuda_source(functions: list[Function]) -> str:
    definitions = "".join(
        filled(f"CELL_FUNCTION({function.variant}) {{ {' '.join(function.statements(False))} }}", "")
        for function in functions
    )
    uses = [f"    USE({code}, {function.variant})" for code, function in enumerate(functions)]
    listed = " \\\n".join(["#define CELL_FUNCTIONS(USE)", *uses])
    declaration = "#define CELL_FUNCTION(NAME) template <class T> __device__ T NAME(T x, T y, T z)"
    return f'{HEADER}#pragma once\n#include "cell_math.cuh"\n\n{declaration}\n\n{definitions}\n{listed}\n'


def rust_source(functions: list[Function]) -> str:
    coded = filled(", ".join(f"{function.variant}\0=\0{code}" for code, function in enumerate(functions)), " " * 8, "")
    arities = "".join(
        filled(
            " | ".join(f"Self::{each.variant}" for each in functions if each.arity == arity) + f" => {arity},", " " * 12
        )
        for arity in (1, 2, 3)
    )
    arms = "".join(
        filled(
            f"Self::{function.variant} => cells.for_each(|(cell, [{', '.join('xyz'[: function.arity])}, ..])| "
            f"{{ {' '.join(function.statements(True)[:-1])} *cell = {function.statements(True)[-1]} }}),",
            " " * 12,
        ).replace("{  *", "{ *")
        for function in functions
    )
    return f"""{HEADER}
use crate::error::{{Result, refuse}};
use crate::options::{{Coded, options}};
use crate::real::Real;

options! {{
    /// Of up to three values. `kernels/cell_functions.cuh` has each under the same name and code.
    Function {{
{coded.replace(chr(0), " ")}    }}
}}

impl Function {{
    pub fn arity(self) -> usize {{
        match self {{
{arities}        }}
    }}

    /// Gives each cell the function's value for its arguments.
    pub fn apply<'a, T: Real>(self, cells: impl Iterator<Item = (&'a mut T, [T; 3])>) {{
        match self {{
{arms}        }}
    }}
}}
"""


def java_codes(functions: list[Function]) -> str:
    constants = "".join(f"    {function.constant},\n" for function in functions)
    return f"""{HEADER}package dev.ferrule;

/** The functions of cells, in the order of the native library's codes. */
enum CellFunction {{
{constants}}}
"""


def java_pair(function: Function, parameter: str, scope: str) -> str:
    name, kind = function.name, parameter.split(" ")[0]
    applied = f"lazy().apply(CellFunction.{function.constant}{', y' if parameter else ''})"
    return f"""
{filled(f"/** {{@return {function.description} {scope}}} */", "    ", " * ")}\
    default R {name}({parameter}) {{
        return {applied}.resultFor(this);
    }}

    /** {{@return {{@code into}}, which receives {{@link #{name}({kind})}}}} */
    default DenseMatrix {name}({parameter}{", " if parameter else ""}DenseMatrix into) {{
        return {applied}.into(into);
    }}
"""


def java_methods(functions: list[Function]) -> str:
    forms = {
        1: [("", "for each value x")],
        2: [("double y", "for each value x"), ("DenseOperand y", "for each value x and the matching one of y")],
    }
    pairs = (java_pair(each, *form) for each in functions if each.description for form in forms[each.arity])
    return f"""{HEADER}package dev.ferrule;

/**
 * The usual functions of numbers, for each cell. {{@link CellFunctions}} says how shapes are matched.
 *
 * @param <R> {{@link DenseMatrix}} for a matrix or its transpose, and {{@link Expression}} for an expression
 */
public sealed interface MathFunctions<R extends DenseOperand> extends Operand permits CellFunctions {{
    /** {{@return these values as the start of an expression}} */
    Expression lazy();
{"".join(pairs)}}}
"""


def sources() -> dict[Path, str]:
    rows = (row.split(": ", 1) for row in rows_of(SPEC / "cells.rows"))
    functions = [Function(name, *text.partition(" -- ")[::2]) for name, text in rows]
    return {
        ROOT / "kernels/cell_functions.cuh": cuda_source(functions),
        ROOT / "src/cell_function.rs": rust_source(functions),
        JAVA / "CellFunction.java": java_codes(functions),
        JAVA / "MathFunctions.java": java_methods(functions),
    }
