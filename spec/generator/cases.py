"""One call of each generated function, with exactly the memory that it needs, for `RowTest`."""

import math

from .families import ELEMENTS, Extent, Family, Variant

SIZES = {"m": 5, "n": 4, "k": 3}
COUNT = 2
# Each option leaves its first value, the result is of floats, and the other operands of a mixed product are halves.
OPTIONS = {"Operation": 1, "Side": 1, "Fill": 1, "Diagonal": 1, "Element": 2, "Compute": 68, "Algorithm": -1}
NUMBERS = {"usize": 7, "i32": 2, "i64": 48}


def numbers_of(family: Family) -> dict[str, int]:
    numbers = {name: {**OPTIONS, **NUMBERS}[kind] for name, kind in family.types.items()}
    return numbers | {name: SIZES.get(name, COUNT) for name in family.sizes()} | {"Ctype": 0}


def evaluate(text: str, numbers: dict[str, int]) -> int:
    if "?" in text:
        option, choices = text.split("?")
        return numbers[choices.split(":")[numbers[option] != 0]]
    return math.prod(numbers[name] for name in text.split("*"))


def elements_in(extent: Extent, numbers: dict[str, int]) -> int:
    role = {name: evaluate(text, numbers) for name, text in extent.roles.items()}
    if "ld" in role:
        rows, columns = (role["columns"], role["rows"]) if role.get("op") else (role["rows"], role["columns"])
        return (columns - 1) * role["ld"] + rows + role.get("stride", 0) * (role.get("count", 1) - 1)
    if "inc" in role:
        return (role["len"] - 1) * role["inc"] + 1
    return math.prod(role.values())


def arguments_of(family: Family, variant: Variant) -> list[str]:
    """A number, or a pointer as its kind, its count of elements and their size."""
    numbers, arguments = numbers_of(family), []
    for parameter in variant.parameters:
        if extent := family.extents.get(parameter.name):
            is_half = numbers.get(f"{parameter.name}type") == OPTIONS["Element"]
            size = ELEMENTS[parameter.base].size if parameter.base in ELEMENTS else 2 if is_half else 4
            arguments.append(f"{extent.kind}:{elements_in(extent, numbers)}:{size}")
        else:
            arguments.append(str(numbers[parameter.name]))
    return arguments


def cases(families: list[Family]) -> str:
    lines = []
    for family in families:
        for variant in family.variants:
            place = "anywhere" if variant.element and family.runs_on_host(variant) else "gpu"
            lines += [
                f"{variant.name}{end},{place},{' '.join(arguments_of(family, variant))}\n" for end in family.suffixes
            ]
    return "".join(lines)
