"""Has the installed kernel draw every function of stb and zlib's examples, and reads the pictures back.

%cfg must have a box for each block of the file, with a line for each instruction and no box on another.
%mssa must have a box for each access that opt 22 prints, up to its limit.

Usage: whole_functions.py REAL_MODULES_DIR
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import java_options
import running_kernel

SVG = "{http://www.w3.org/2000/svg}"
PROGRAMS = ("stb_image", "stb_vorbis", "stb_sprintf", "gun", "enough")
MAX_ACCESSES = 2000
DEFINITION = re.compile(r"^define [^@]*@([\w.]+)\(.*?\{\n(.*?)^\}", re.MULTILINE | re.DOTALL)
# What an instruction's text starts with: its result, or else its opcode.
INSTRUCTION = re.compile(r"^  (%\S+ =|[a-z]+)", re.MULTILINE)
ACCESS = re.compile(r"; (?:\d+ = )?Memory(?:Def|Use|Phi)\(")


def boxes(svg: str) -> list[ElementTree.Element]:
    return [each for each in ElementTree.fromstring(svg) if each.get("class", "").startswith("box")]


def rows(box: ElementTree.Element) -> list[str]:
    """The lines of code, without the title and the further rows of a line that is wrapped."""
    texts = ["".join(text.itertext()) for text in box.iter(SVG + "text") if text.get("y") != "15"]
    return [text for text in texts if not text.startswith((" ", "]"))]


def bounds(box: ElementTree.Element) -> tuple[int, int, int, int]:
    x, y = (int(number) for number in re.findall(r"-?\d+", box.attrib["transform"]))
    left, width, height = (int(box[0].attrib[name]) for name in ("x", "width", "height"))
    return x + left, y, x + left + width, y + height


def cfg_faults(body: str, svg: str) -> Iterator[str]:
    blocks = [INSTRUCTION.findall(block) for block in body.split("\n\n")]
    drawn = [INSTRUCTION.findall("".join(f"  {row}\n" for row in rows(box))) for box in boxes(svg)]
    if sorted(blocks) != sorted(drawn):
        yield f"has {len(blocks)} blocks, of which {sum(block in drawn for block in blocks)} are drawn whole"
    for a, b in combinations([bounds(box) for box in boxes(svg)], 2):
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            yield f"has boxes on each other at {a}"


def mssa_faults(accesses: int, svg: str) -> Iterator[str]:
    # One box is liveOnEntry.
    drawn = len(boxes(svg)) - 1
    if accesses > MAX_ACCESSES:
        if drawn < MAX_ACCESSES or f"of {accesses + 1} accesses" not in svg:
            yield f"has {accesses} accesses, and no stated excerpt of them"
    elif drawn != accesses:
        yield f"has {accesses} accesses, but {drawn} are drawn"


def check(modules: list[Path]) -> list[str]:
    faults = []
    with running_kernel.started() as kernel:
        for module in modules:
            kernel.outputs(f'%load "{module}" --quiet')
            command = ["opt-22", "-disable-output", "-passes=print<memoryssa><no-ensure-optimized-uses>", module]
            printed = subprocess.run(command, check=True, capture_output=True, text=True).stderr
            accesses = {name: len(ACCESS.findall(body)) for name, body in DEFINITION.findall(printed)}
            functions = DEFINITION.findall(module.read_text())
            for name, body in functions:
                svg = kernel.picture(f"%cfg --fn {name}")
                found = list(cfg_faults(body, svg))
                if name == functions[0][0] and not list(cfg_faults(body + "  unreachable\n", svg)):
                    found.append("would pass with an instruction missing")
                found += mssa_faults(accesses[name], kernel.picture(f"%mssa --fn {name}"))
                faults += [f"{module.name}: @{name} {fault}" for fault in found]
            if len(functions) != module.read_text().count("\ndefine "):
                faults.append(f"{module.name}: not every function was found")
            print(f"{module.name}: {len(functions)} functions", flush=True)
    return faults


def main(folder: Path) -> None:
    modules = [folder / f"{program}.{form}.ll" for program in PROGRAMS for form in ("O0", "ssa", "O2g")]
    java_options.skip_optimizing_compiler()
    with ProcessPoolExecutor(2) as pool:
        faults = [fault for part in pool.map(check, (modules[::2], modules[1::2])) for fault in part]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
