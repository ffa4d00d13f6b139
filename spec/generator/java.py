"""The source of `jcuda.*`'s regular classes: constants, handles and functions."""

from dataclasses import dataclass

from .functions import Api, Function
from .text import SPEC, rows_of

IMPORTS = ["static dev.ferrule.jcuda.internal.Pointers.at", "dev.ferrule.internal.*", "dev.ferrule.jcuda.internal.*"]


@dataclass(frozen=True)
class Constants:
    values: dict[str, int]
    are_flags: bool

    def fields(self) -> str:
        return "".join(f"    public static final int {name} = {value};\n" for name, value in self.values.items())


def simple(name: str) -> str:
    return name.rpartition(".")[2]


def rows_in(pattern: str) -> list[list[str]]:
    return [row.split() for file in sorted((SPEC / "java").glob(pattern)) for row in rows_of(file)]


def read_constants(words: list[str]) -> Constants:
    prefix = words[1][:-1] if words[1].endswith("*") else ""
    pairs = (word.split("=") for word in words if "=" in word)
    return Constants({prefix + name: int(value) for name, value in pairs}, "flags" in words)


def constant_class(name: str, constants: Constants) -> str:
    names = {value: name for name, value in reversed(constants.values.items())}
    firsts = [(value, name) for name, value in constants.values.items() if names[value] == name]
    other = f'"INVALID {name}: " + value'
    if constants.are_flags:
        other = " + ".join(f'((value & {value}) == 0 ? "" : "{name} ")' for value, name in firsts if value)
        firsts = [first for first in firsts if not first[0]]
    cases = "".join(f'            case {value} -> "{name}";\n' for value, name in firsts)
    return f"""\
/** The values of NVIDIA's {name}. */
public class {name} {{
{constants.fields()}
    private {name}() {{
    }}

    public static String stringFor(int value) {{
        return switch (value) {{
{cases}            default -> {other};
        }};
    }}
}}
"""


def handle_class(name: str, relation: str = "", other: str = "") -> str:
    alias = f"dev.ferrule.jcuda.internal.Handles.alias(this, new {other}())"
    extra = {
        "from": f"\n    public {name}({other} other) {{\n        super(other);\n    }}\n",
        "const": f"\n    public {other} asConst() {{\n        return {alias};\n    }}\n",
    }.get(relation, "")
    return f"""\
/** Stands for NVIDIA's {name}, once a function has filled it in. */
public class {name} extends jcuda.NativePointerObject {{
    public {name}() {{
    }}
{extra}
    @Override
    public String toString() {{
        return "{name}[nativePointer=0x" + Long.toHexString(getNativePointer()) + "]";
    }}
}}
"""


def method(function: Function, library: str) -> str:
    first, _, body = function.body.rpartition("\n")
    fail = f'{library}.fail("{function.name}", failure)'
    success, failure = {
        None: (f"{body};\n            return 0;", f"return {fail};"),
        "status": (f"return {library}.check({body});", f"return {fail};"),
        "void": (f"{body};", f"{fail};"),
        "String": (f"return {body};", f"{fail};\n            return null;"),
    }.get(function.result, (f"return {body};", f"{fail};\n            return 0;"))
    returned = "int" if function.result in (None, "status") else function.result
    success = f"{first}\n            {success}" if first else success
    return f"""
    /**
     * NVIDIA's {function.name}.{" It needs a GPU." if function.needs_gpu else ""} {function.remarks}
     *
     * @throws CudaException if it fails or is refused, where exceptions have been enabled
     */
    public static {returned} {function.name}({", ".join(function.parameters)}) {{
        try {{
            {success}
        }} catch (dev.ferrule.FerruleException | Refusal failure) {{
            {failure}
        }}
    }}
"""


def api_class(api: Api, constants: Constants | None) -> str:
    imports = "".join(f"import {name};\n" for name in [*IMPORTS, "jcuda.*", *api.setting("import")])
    members = "".join(f"    {line}\n" for line in api.setting("member"))
    return f"""\
{imports}
/** Functions under NVIDIA's names. They return a status, or throw where exceptions have been enabled. */
public class {simple(api.name)} {{
{constants.fields() if constants else ""}{members}
    private {simple(api.name)}() {{
    }}
{"".join(method(function, api.setting("library")[0]) for function in api.functions)}}}
"""


def sources(apis: list[Api]) -> dict[str, str]:
    """Each file's text, by its path."""
    constants = {words[0]: read_constants(words) for words in rows_in("*.constants")}
    classes = {name: constant_class(simple(name), values) for name, values in constants.items()}
    classes |= {name: handle_class(simple(name), *rest) for name, *rest in rows_in("*.handles")}
    classes |= {api.name: api_class(api, constants.get(api.name)) for api in apis}
    return {
        f"{name.replace('.', '/')}.java": f"// Generated from spec/.\npackage {name.rpartition('.')[0]};\n\n{code}"
        for name, code in classes.items()
    }
