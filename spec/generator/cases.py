"""A valid call of each function that is NVIDIA's, on memory of exactly the size that its row declares.

A case is one line: its name, the script for Ferrule, and any other for JCuda, with tabs between.
`Script.java` runs them.
"""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from types import CodeType
from typing import Any

from . import legacy, samples
from .functions import LETTERS, Function, Parameter, read_functions
from .roles import ROLES
from .rust import form_of, natives, query_of, role_of, type_of, unwrapped
from .text import SPEC, SpecError, rows_of, simple, split_outside

LIBRARIES = ("cublas", "cusolver", "cusparse")
WORKSPACES = ("work", "kept_work", "host_work")
# Functions with these roles are tested by hand.
BY_HAND = ("lent", "address", "product_step", "product_result", "kept", "counted_output", "whole_output")
LEGACY_LETTERS = {"uplo": "LU", "side": "LR", "diag": "NU"}


@dataclass
class Settings:
    values: dict[str, str] = field(default_factory=dict)
    clauses: dict[str, list[str]] = field(default_factory=dict)


@cache
def setting_rows() -> list[tuple[re.Pattern[str], Settings]]:
    def read(row: str) -> tuple[re.Pattern[str], Settings]:
        first, *rest = split_outside(row, ";")
        pattern, _, said = first.partition(":")
        pairs = (word.split("=", 1) for word in split_outside(said, " "))
        values = {name: value for names, value in pairs for name in names.split(",")}
        return re.compile(pattern), Settings(values, {words[0]: words[1:] for words in map(str.split, rest)})

    return [read(row) for file in sorted((SPEC / "cases").glob("*.cases")) for row in rows_of(file)]


@cache
def settings_of(name: str) -> Settings:
    """A later row overrides an earlier one."""
    found = Settings()
    for pattern, settings in setting_rows():
        if pattern.fullmatch(re.sub("(_v2)?_64", "", name)):
            found.values = settings.values | {
                key: text for key, text in found.values.items() if key not in settings.values
            }
            found.clauses |= settings.clauses
    return found


@cache
def by_name() -> dict[str, Function]:
    return {each.name: each for each in reversed(read_functions()) if not each.library.name.endswith("JCublas")}


@cache
def compiled(expression: str | ast.expr) -> CodeType:
    return compile(expression if isinstance(expression, str) else ast.unparse(expression), "a case", "eval")


@cache
def life_of(kind: str, is_start: bool) -> Function:
    """The function that makes a handle from nothing, or that ends it."""
    own = (each for each in by_name().values() if [parameter.kind for parameter in each.parameters] == [kind])
    return next(each for each in own if re.search("[cC]reate" if is_start else "[dD]estroy", each.name))


class Script:
    """Functions of one script share the variables that their parameters name."""

    def __init__(self, settings: Settings, variant: int) -> None:
        self.settings, self.variant = settings, variant
        self.steps: list[str] = []
        self.ends: list[str] = []
        self.data: dict[str, list[complex]] = {}
        self.numbers: dict[str, Any] = {}
        self.cells: list[tuple[int, int]] = []
        self.helpers: dict[str, Any] = {
            "either": lambda *choices: choices[variant],
            "entries": lambda offsets, _: int(offsets[-1].real) if offsets else self["nnzC"],
            "total": lambda counts, _: int(sum(counts).real) if counts else self["nnzC"],
            "fact": lambda _, index: self["facts"][index],
            **samples.HELPERS,
        }

    def setting(self, name: str) -> str | None:
        values = self.settings.values
        return next((values[key] for key in values if key == name or "*" in key and fnmatchcase(name, key)), None)

    def __getitem__(self, name: str) -> Any:
        for known in (self.helpers, self.numbers, self.data):
            if name in known:
                return known[name]
        text = self.setting(name)
        return None if text is None else self.value(text)

    def value(self, expression: str | ast.expr) -> Any:
        return eval(compiled(expression), {}, self)  # type: ignore[arg-type]

    def declare(self, name: str, place: str, code: int, count: object, values: list[complex], marks: str = "") -> str:
        self.data[name] = values
        self.steps.append(f"@{name}{marks} {place} {code} {count} {samples.listed(code, values)}".strip())
        return "$" + name

    def run(self, function: Function, tokens: list[str]) -> None:
        self.steps.append(" ".join([f"{simple(function.library.name)}.{function.name}", *tokens]))

    def handle(self, name: str, kind: str) -> None:
        self.data[name] = []
        operand = self.value(self.setting(name) or "None")
        if isinstance(operand, samples.Operand):
            arrays = [self.declare(f"{name}{at}", "device", *array) for at, array in enumerate(operand.arrays)]
            self.run(by_name()[operand.maker], ["$" + name, *operand.arguments.format(*arrays).split()])
            return
        self.run(life_of(kind, True), ["$" + name])
        self.end_later(name, kind)

    def end_later(self, name: str, kind: str) -> None:
        ender = life_of(kind, False)
        self.ends.insert(0, f"{simple(ender.library.name)}.{ender.name} ${name}")

    def prepare_pattern(self, function: Function, parameter: Parameter, role: str, given: dict[str, Any]) -> None:
        """Comes first, since it fixes the number of entries."""
        starts, place = ast.unparse(given["starts"]), "host" if role.startswith("host") else "device"
        self.cells = samples.band(self.value(given["rows"]), self.value(given["columns"]))
        if isinstance(given["nnz"], ast.Name):
            self.numbers[given["nnz"].id] = len(self.cells)
        if parameter.name not in self.data:
            offsets = samples.offsets_of(self.cells, self.value(given["rows"]))
            self.declare(starts, place, samples.INT, len(offsets), offsets, "~")
            self.declare(parameter.name, place, samples.INT, len(self.cells), [cell[1] for cell in self.cells], "~")

    def pointer(self, function: Function, parameter: Parameter, role: str, given: dict[str, Any]) -> None:
        name, size = parameter.name, ROLES[role].size
        known = {key: self.value(node) if node else 0 for key, node in given.items()}
        count = eval(compiled(size), dict(samples.HELPERS), known) if size else samples.SPARE
        code, chosen = self.code_of(function, parameter), self[name]
        values = (
            samples.cycled(chosen, count)
            if isinstance(chosen, list)
            else samples.usual(name, role, known, count, code, self.cells)
        )
        place = "host" if re.match("host|.*scalar", role) else "device"
        if role in ("table", "vec_table", "arrays"):
            place = f"table*{known['count']}"
        is_checked = size is not None and role != "relayed"
        self.declare(name, "array" if parameter.java in LETTERS else place, code, count, values, "~" * is_checked)

    def code_of(self, function: Function, parameter: Parameter) -> int:
        if parameter.java in LETTERS:
            return samples.INT if parameter.java in ("int[]", "long[]") else samples.DOUBLE
        kind = type_of(function, parameter)
        return int(self.value(kind) if kind else form_of(function, parameter)[1:])

    def workspace(
        self, function: Function, parameter: Parameter, role: str, given: dict[str, Any], tokens: list[str]
    ) -> None:
        """The size query runs first, and gives the size."""
        answer = f"${parameter.name}Size"
        if parameter.name not in self.data:
            index, sources = query_of(function).split("=")
            query, answers = natives()[int(index)], iter(["$first!", "$second!"])
            self.run(query, [
                tokens[int(source)] if source != "-" and tokens[int(source)] != "?"
                else next(answers) if each.java in LETTERS else "0" if each.is_number else "none"
                for each, source in zip(query.parameters, sources.split(","), strict=True)
            ])  # fmt: skip
            answer = (
                "$second!"
                if ast.unparse(given["needed"]) == "needed(1)" or "fact" in ast.unparse(given["needed"])
                else "$first!"
            )
            self.declare(
                parameter.name,
                "host" if role == "host_work" else "device",
                self.code_of(function, parameter),
                self["workspace"] or answer,
                [],
                "!",
            )
        tokens[function.index_of(parameter.name)[0]] = "$" + parameter.name
        if given.get("len"):
            tokens[function.index_of(given["len"].id)[0]] = answer

    def arguments(self, function: Function) -> list[str]:
        roles, tokens = {}, []
        for parameter in function.parameters:
            if node := role_of(function, parameter):
                role, arguments, wrappers = unwrapped(node)
                bound = ROLES[role].bind(arguments).items() if role in ROLES else ()
                roles[parameter] = role, {key.strip("@?*"): each for key, each in bound}, wrappers
                if role.endswith("pattern") and role in ROLES:
                    self.prepare_pattern(function, parameter, *roles[parameter][:2])
        lengths = [
            ast.unparse(given["len"] or ast.Name(""))
            for role, given, _ in roles.values()
            if role in WORKSPACES and given.get("len")
        ]
        for parameter in sorted(function.parameters, key=lambda each: not re.search("Ptr|PerRow", each.name)):
            name, (role, given, _) = parameter.name, roles.get(parameter, ("", {}, {}))
            if name in self.data or parameter.is_number or role in WORKSPACES or parameter.java.endswith("Complex"):
                continue
            if role == "made":
                self.end_later(name, parameter.kind or "")
            elif parameter.kind:
                self.handle(name, parameter.kind)
            else:
                self.pointer(function, parameter, role, given)
        for parameter in function.parameters:
            if parameter.name in lengths or roles.get(parameter, [""])[0] in WORKSPACES:
                tokens.append("?")
            elif parameter.is_number or parameter.java.endswith("Complex"):
                if (number := self[parameter.name]) is None:
                    raise SpecError(f"no case gives a value to {parameter.name} of {function.name}")
                tokens.append(str(ord(number) if isinstance(number, str) else number))
            else:
                tokens.append("$" + parameter.name)
        for parameter, (role, given, _) in roles.items():
            if role in WORKSPACES:
                self.workspace(function, parameter, role, given, tokens)
        return tokens

    def around(self, function: Function, key: str) -> None:
        """`#` stands for the function's type, or for D."""
        letter = re.match(r"(cublas|cusparse|cusolver..)([SDCZ](?=[a-z]))?", function.name)
        for name in self.settings.clauses.get(key, []):
            other = by_name()[name.replace("#", letter and letter[2] or "D")]
            self.run(other, self.arguments(other))

    def of(self, function: Function) -> "Script":
        self.around(function, "before")
        self.run(function, self.arguments(function))
        self.steps[-1] = "*" + self.steps[-1]
        self.around(function, "after")
        return self

    def of_legacy(self, adapter: legacy.Adapter) -> "Script":
        """It has the memory and the numbers of the function that it stands for."""
        tokens = dict(
            zip((each.name for each in adapter.target.parameters), self.arguments(adapter.target), strict=True)
        )
        passed = []
        for each in adapter.parameters:
            if each.java == "char":
                tokens[each.name] = str(ord(LEGACY_LETTERS.get(each.name, "NTC")[int(tokens[each.name])]))
            elif each.java != "Pointer" and tokens[each.name].startswith("$"):
                values = self.data[each.name]
                tokens[each.name] = (
                    str(values[0].real)
                    if "[]" not in each.java
                    else self.declare(each.name + "s", "array", 1, len(values), values)
                )
            passed.append(tokens[each.name])
        used = [step for step in self.steps if step.startswith("@") and "$" + step.split()[0].strip("@~") in passed]
        self.steps, self.ends = ["JCublas.cublasInit", *used, " ".join([f"*JCublas.{adapter.name}", *passed])], []
        return self

    def text(self) -> str:
        return ";".join([*self.steps, "=" + ",".join(self.settings.clauses.get("compare", [])), *self.ends])


def has_case(function: Function) -> bool:
    roles = {unwrapped(role)[0] for role in function.roles.values()}
    is_ours = function.library.binding in LIBRARIES and function.is_forwarded and not function.is_hidden
    return is_ours and roles.isdisjoint(BY_HAND) and "skip" not in settings_of(function.name).clauses


def lines_of(name: str, script: Callable[[Script], Script]) -> list[str]:
    function = name.partition(".")[2]

    def line(label: str, settings: Settings, variant: int) -> str:
        ours = theirs = script(Script(settings, variant)).text()
        for like in settings.clauses.get("like", []) if "JCublas." not in name else []:
            like = like.replace("$", re.sub("(_v2)?_64", "", function))
            like = like.replace("#", function[len("cusolverDn") :][:1] * 2)
            theirs = Script(settings, variant).of(by_name()[like]).text()
        return f"{label}\t{ours}\t{theirs * (theirs != ours)}\n"

    usual = settings_of(function)
    lines = [line(name, usual, variant) for variant in (0, 1)]
    if "large" in usual.clauses:
        sizes = dict(word.split("=") for word in usual.clauses["large"])
        others = {key: text for key, text in usual.values.items() if key not in sizes}
        lines.append(line(f"{name} large", Settings(sizes | others, usual.clauses), 0))
    return list(dict.fromkeys(lines))


def text() -> str:
    lines = []
    for function in filter(has_case, read_functions()):
        lines += lines_of(f"{simple(function.library.name)}.{function.name}", lambda script: script.of(function))  # noqa: B023
    for adapter in legacy.adapters():
        lines += lines_of(f"JCublas.{adapter.name}", lambda script: script.of_legacy(adapter))  # noqa: B023
    return "".join(lines)


def symbols() -> str:
    """Those of the libraries that the cases use, for the stubs."""
    names = {each.symbol for each in read_functions() if each.library.binding in LIBRARIES}
    return "".join(f"{name}\n" for name in sorted(names))


def unsupported() -> str:
    return "".join(f"{each.name}\n" for each in read_functions() if each.first("gone"))
