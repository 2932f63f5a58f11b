"""Takes plain clang output of zlib's examples through PhiLab in JupyterLab, for three clangs.

Each module is loaded, promoted, hoisted and saved, and MemorySSA is drawn. The clang that wrote a
module must compile what was saved. The diff of each function with a loop must mark just the lines
by which the saved files differ, block by block, and no label may have passed to another value.

Usage: plain_clang.py [--all] [--screenshots FOLDER]     Without --all, each clang gets a third of the examples.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import nbformat
from nbformat import NotebookNode

import java_options
from viewer.browsers import Browser, expect
from viewer.lab import Notebook, jupyter_lab
from viewer.sites import viewer_in
from viewer.test_opening import expect_readable

EXAMPLES = Path("/usr/share/doc/zlib1g-dev/examples")
# infcover.c needs zlib's private headers.
SOURCES = sorted(path for path in EXAMPLES.glob("*.c") if path.stem != "infcover")
CLANGS = ["clang-18", "clang-22", "clang-23"]
STEPS = [("loaded", "promoted"), ("promoted", "hoisted")]

Lines = Counter[tuple[str, str]]


def plain(line: str) -> str:
    """A line without its comment, in which a value that has moved has its number again."""
    return re.sub(r"(%|^)(?:v|bb)(\d+)(?![\w.])", r"\1\2", re.sub(r" +; (preds|No pred).*", "", line)).strip()


def functions(path: Path) -> dict[str, Lines]:
    """The lines of each function, with the labels of their blocks."""
    found = {}
    for name, body in re.findall(r"(?ms)^define [^@]*@([\w.]+)[^\n]*\n(.*?)^}", path.read_text()):
        label = ""
        found[name] = Counter()
        for line in filter(None, map(plain, body.splitlines())):
            label = line if line.endswith(":") else label
            found[name][label, line] += 1
    return found


def opcodes(lines: Lines) -> dict[str, str]:
    return dict(match.groups() for _, line in lines if (match := re.match(r"(%\d+) = (\w+)", line)))


def faults_of_diff(before: Lines, after: Lines, diff: str) -> list[str]:
    faults = [f"the block {line} is gone" for _, line in before.keys() - after.keys() if line.endswith(":")]
    earlier = opcodes(before)
    faults += [f"{label} is another value" for label, opcode in opcodes(after).items() if earlier.get(label) != opcode]
    for sign, wanted in (("-", before - after), ("+", after - before)):
        marked = Counter(plain(line[1:]) for line in diff.splitlines()[2:] if line.startswith(sign) and line != sign)
        changed = Counter(line for _, line in wanted.elements())
        faults += [f"{sign}{line} did not change" for line in marked - changed]
        faults += [f"{sign}{line} is not shown" for line in changed - marked]
    return faults


def check_the_judge() -> None:
    before = Counter([("", "%1 = mul"), ("2:", "2:")])
    shifted = Counter([("", "%2 = mul"), ("3:", "3:")])
    erased = Counter([("2:", "2:")])
    expect(not faults_of_diff(before, erased, "---\n+++\n-  %1 = mul"), "the judge refuses a right diff")
    expect(faults_of_diff(before, erased, "---\n+++"), "the judge passes a diff that hides a change")
    expect(faults_of_diff(before, before, "---\n+++\n-2:\n+2:"), "the judge passes a diff that invents one")
    expect(faults_of_diff(before, shifted, "---\n+++\n-%1 = mul\n-2:\n+%2 = mul\n+3:"), "the judge passes new labels")


def write_notebook(clang: str, sources: list[Path], folder: Path) -> Path:
    cells = []
    for source in sources:
        stem = f"{clang}-{source.stem}"
        module = folder / f"{stem}.ll"
        subprocess.run(
            [clang, "-w", "-S", "-emit-llvm", "-idirafter", "/usr/include", source, "-o", module], check=True
        )
        cells += [
            f"%load {module.name} --as loaded\n%save {stem}.loaded.ll",
            f"%opt mem2reg --as promoted\n%save {stem}.promoted.ll",
            f"%opt licm --as hoisted\n%save {stem}.hoisted.ll",
        ]
        loops = [name for name, lines in functions(module).items() if any("!llvm.loop" in line for _, line in lines)]
        cells += [f"%mssa --fn {name}" for name in loops[:1]]
        cells += [f"%diff {first} {second} --fn {name}" for name in loops for first, second in STEPS]
    path = folder / f"{clang}.ipynb"
    metadata = {"kernelspec": {"name": "philab", "display_name": "PhiLab"}}
    nbformat.write(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=metadata), path)
    return path


def check_pictures(lab: Notebook, notebook: NotebookNode, screenshots: Path | None, clang: str) -> None:
    drawn = [cell for cell in notebook.cells if "philab-viewer" in str(cell.outputs)]
    expect(drawn, f"{clang}: there is no picture")
    for cell in drawn:
        expect_readable(viewer_in(lab.browser, lab.cell(cell.id)).look(), f"{clang}: {cell.source}")
        if screenshots:
            lab.browser.driver.save_screenshot(screenshots / f"{clang}-{notebook.cells.index(cell) + 1:03}.png")
    expect(not lab.browser.errors, f"{clang}: {lab.browser.errors}")


def check_outputs(notebook: NotebookNode, folder: Path, clang: str) -> tuple[int, int]:
    """Returns how many diffs were judged, and how many were cut at the limit of a listing."""
    judged = cut = 0
    saved = {}
    for cell in notebook.cells:
        errors = [output.evalue for output in cell.outputs if output.output_type == "error"]
        expect(not errors, f"{clang}: {cell.source}: {errors}")
        if match := re.search(r"%save (\S+\.(\w+)\.ll)", cell.source):
            saved[match[2]] = functions(folder / match[1])
        if match and match[2] == "hoisted":
            subprocess.run(
                [clang, "-w", "-c", "-fverify-intermediate-code", folder / match[1], "-o", folder / "a.o"], check=True
            )
        if match := re.fullmatch(r"%diff (\w+) (\w+) --fn (\S+)", cell.source):
            first, second, name = match.groups()
            diff = cell.outputs[0].data["text/plain"]
            faults = faults_of_diff(saved[first][name], saved[second][name], diff)
            if "; showing the first" in diff:
                faults = [fault for fault in faults if not fault.endswith("is not shown")]
                cut += 1
            expect(not faults, f"{clang}: {cell.source}: {faults[:5]}")
            judged += 1
    return judged, cut


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshots", type=Path)
    parser.add_argument("--all", action="store_true", help="give each clang all the examples, not a third of them")
    options = parser.parse_args()
    screenshots = options.screenshots
    if screenshots:
        screenshots.mkdir(parents=True, exist_ok=True)
    java_options.skip_optimizing_compiler()
    check_the_judge()
    expect(SOURCES, f"there are no examples in {EXAMPLES}")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = scratch / "notebooks"
        folder.mkdir()
        with jupyter_lab(folder, scratch) as url_of:
            for index, clang in enumerate(CLANGS):
                sources = SOURCES if options.all else SOURCES[index :: len(CLANGS)]
                with Browser("chromium") as browser:
                    lab = Notebook(browser, url_of(write_notebook(clang, sources, folder).name))
                    lab.run()
                    notebook = lab.contents()
                    judged, cut = check_outputs(notebook, folder, clang)
                    expect(any("is now %v" in str(cell.outputs) for cell in notebook.cells), "nothing moved")
                    check_pictures(lab, notebook, screenshots, clang)
                print(f"{clang}: {len(sources)} modules, {judged} diffs are right, of which {cut} are cut for length")


if __name__ == "__main__":
    main()
