"""The source of `jcuda.*`'s classes of functions."""

import ast
import html

from . import classes, legacy
from .functions import Function, Library, Parameter, libraries, read_functions
from .roles import ROLES
from .rust import fingerprint, is_written, natives, unwrapped
from .text import simple

INTERNAL = "dev.ferrule.jcuda.internal"
IMPORTS = [f"{INTERNAL}.*", "jcuda.*", "jcuda.driver.*", "jcuda.runtime.*"]
# How many numbers, and how many objects, the natives of a fixed length take.
LENGTHS = ((4, 4), (13, 11))


def native_call(function: Function, arguments: list[str], switch: str) -> str:
    """`arguments` has the Java for each of its native parameters."""
    pairs = list(zip(function.native_parameters, arguments, strict=True))
    forms = {
        "boolean": "{} ? 1 : 0",
        "float": "Double.doubleToRawLongBits({})",
        "double": "Double.doubleToRawLongBits({})",
    }
    numbers = [forms.get(parameter.java, "{}").format(text) for parameter, text in pairs if parameter.is_number]
    objects = [text for parameter, text in pairs if not parameter.is_number]
    room = next((room for room in LENGTHS if len(numbers) <= room[0] and len(objects) <= room[1]), None)
    passed = [f"new long[] {{{', '.join(numbers)}}}", f"new Object[] {{{', '.join(objects or ['null'])}}}"]
    if room:
        passed = (numbers + ["0"] * room[0])[: room[0]] + (objects + ["null"] * room[1])[: room[1]]
    index = natives().index(function)
    return f"Library.{switch}.call({index}, {', '.join(passed)})"


def body_of(function: Function) -> str:
    if text := function.first("java"):
        return (
            f"{'return ' * (function.result != 'void')}{text.replace('SWITCH', 'Library.' + function.library.switch)};"
        )
    arguments = [
        "SystemDsGate.isCaller()" if each.name == "isSystemDs" else each.name for each in function.native_parameters
    ]
    call = native_call(function, arguments, function.library.switch)
    if function.first("short_lived") is not None:
        call = f"Leftovers.note({call}, {arguments[0]})"
    if function.returns_value:
        return f"{function.result}[] result = new {function.result}[1];\n        {call};\n        return result[0];"
    before = "SystemDsGate.check();\n        " * (function.name == "cuInit")
    return before + {"int": f"return {call};", "void": f"{call};"}[function.result]


def described(function: Function, parameter: Parameter) -> str:
    name, arguments, wrappers = unwrapped(function.roles[parameter.name])
    if name not in ROLES or not ROLES[name].sentence or not function.is_forwarded:
        return ""
    words = {key.strip("@?*"): ast.unparse(node) if node else "" for key, node in ROLES[name].bind(arguments).items()}
    words["op"] = f" after {words['op']}" if words.get("op") else ""
    ending = "".join(f", if {ast.unparse(condition)}" for condition in wrappers.get("when", [])) + ", or is null" * (
        "optional" in wrappers
    )
    verb = "receives" if is_written(function, parameter) and "work" not in name else "holds"
    return html.escape(f"{parameter.name} {verb} {ROLES[name].sentence.format(**words)}{ending}.", quote=False)


def remarks_of(function: Function) -> str:
    if reason := function.first("gone"):
        return f"It is not supported: {reason}."
    items = [described(function, parameter) for parameter in function.parameters if parameter.name in function.roles]
    listed = "".join(f"\n     * <li>{item}" for item in items if item)
    unchecked = "".join(f" Unchecked: {text}." for text in function.all("unchecked"))
    return (
        " It needs a GPU." * needs_gpu(function)
        + unchecked
        + (f"\n     * <ul>{listed}\n     * </ul>" if listed else "")
    )


def needs_gpu(function: Function) -> bool:
    if not function.is_forwarded or function.first("needs_gpu") is not None:
        return function.first("gpu", "needs_gpu") is not None
    has_twin = function.first("twin", "host") is not None and (function.element or 0) < 2 and "_64" not in function.name
    return not (
        has_twin
        or function.first("keeps")
        or function.name.startswith("cudnnCreate")
        and function.name.endswith("Descriptor")
    )


def method(result: str, name: str, parameters: list[Parameter], remarks: str, body: str) -> str:
    declared = ", ".join(f"{classes.java_type(each.java)} {each.name}" for each in parameters)
    return f"""
    /**
     * NVIDIA's {name}.{remarks}
     *
     * @throws CudaException if it fails or is refused, where exceptions have been enabled
     */
    public static {result} {name}({declared}) {{
        {body}
    }}
"""


def function_class(name: str, fields: str, functions: list[Function], more: str = "") -> str:
    methods = [method(each.result, each.name, each.parameters, remarks_of(each), body_of(each)) for each in functions]
    return f"""\
{"".join(f"import {each};{chr(10)}" for each in IMPORTS)}
/** Functions under NVIDIA's names. They return a status, or throw where exceptions have been enabled. */
public class {name} {{
{fields}
    private {name}() {{
    }}
{"".join(methods)}{more}}}
"""


def library_class(library: Library) -> str:
    fields = classes.constants()[library.name].fields() if library.name in classes.constants() else ""
    fields += "".join(f"    {member};\n" for member in library.members)
    functions = [each for each in read_functions() if each.library is library and not each.is_hidden]
    adapters = legacy.adapters() if simple(library.name) == "JCublas" else []
    more = [method(each.result, each.name, each.parameters, "", each.body(native_call)) for each in adapters]
    return function_class(simple(library.name), fields, functions, "".join(more))


def sources() -> dict[str, str]:
    """Each file's text, by its path."""
    code = classes.java_classes() | {library.name: library_class(library) for library in libraries().values()}
    hidden = [function for function in read_functions() if function.is_hidden]
    code[f"{INTERNAL}.Hidden"] = function_class(
        "Hidden", f"    static final int FINGERPRINT = {fingerprint()};\n", hidden
    )
    return {
        f"{name.replace('.', '/')}.java": f"// Generated from spec/.\npackage {name.rpartition('.')[0]};\n\n{text}"
        for name, text in code.items()
    }
