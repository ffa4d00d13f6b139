"""The table of functions in the manual."""

import re

from .functions import Api, Function
from .java import simple

HEADER = "| Class | On a GPU and on the host back end | On a GPU only |\n|---|---|---|\n"
TYPED = re.compile(
    r"(cublasI?|cusparse|cusolverDn)(Sc(?=asum|nrm2)|Dz|(?<=I)[sdcz]|[SDCZ])(?!reate|estroy|et[A-Z])([a-z].*)"
)


def listed(functions: list[Function]) -> str:
    """Functions that differ only in the letter of their type stand together."""
    groups: dict[tuple[str, str], dict[str, None]] = {}
    for function in functions:
        typed = TYPED.fullmatch(function.name)
        start, letter, end = typed.groups() if typed else (function.name, "", "")
        groups.setdefault((start, end), {})[letter] = None
    middles = [",".join(letters).join("{}" if len(letters) > 1 else ("", "")) for letters in groups.values()]
    return " ".join(f"`{start}{middle}{end}`" for (start, end), middle in zip(groups, middles, strict=True))


def with_coverage(manual: str, apis: list[Api]) -> str:
    rows = []
    for api in apis:
        cells = [listed([each for each in api.functions if each.needs_gpu == needs]) for needs in (False, True)]
        rows.append(f"| `{simple(api.name)}` | {' | '.join(cells)} |\n")
    return re.sub(r"(?m)^\| Class \| On a GPU.*\n(\|.*\n)*", lambda _: HEADER + "".join(rows), manual)
