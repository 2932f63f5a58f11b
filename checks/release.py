"""Runs what the last release taught on the installed kernel: its lessons, solutions, manual and graded quiz.

Each cell must succeed, or fail with the same kind of error, as it did then. Each .ll file that the release
saved must be read and saved again unchanged. In checks/release/:

  released.json    The release's cells, without outputs, and its files. --record writes it.
  manual.toml      What each example of the manual takes for granted, and what it must give.
  corrected.toml   The cells that may fail, as an entry of CHANGELOG.md has corrected them.

Usage: release.py [PART...]         Default: all parts. A part is the start of a name, such as 09 or manual.
       release.py --record COMMIT   Needs the git history, and that commit's kernel as the installed one.
"""

import contextlib
import io
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import java_options
import lessons

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "checks/release"
FENCE = re.compile(r"^```(\w*)\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
# This comment follows the order of uses, which a file does not hold.
PREDECESSORS = re.compile(r" *; preds = .*")
# The manual has this name only for a folder of LLVM's tests.
LLVM_NAMES = {"DeadStoreElimination"}
# What a cell that is tagged raises-exception raises, until it has been run.
ANY_ERROR = "an error"


class Cell(TypedDict):
    name: str
    source: str
    raises: NotRequired[str]


class Part(TypedDict):
    """Cells that run in one kernel, which the metadata of their notebook names."""

    metadata: dict[str, Any]
    cells: list[Cell]


class Release(TypedDict):
    commit: str
    types: list[str]
    notebooks: dict[str, Part]
    options: dict[str, str]
    examples: dict[str, str]
    saved: dict[str, str]
    grading: dict[str, str]


@dataclass(frozen=True)
class Correction:
    cell: str
    was: str
    now: str
    changelog: str


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def execute(part: Part, folder: Path) -> list[nbformat.NotebookNode | None]:
    """The error of each cell. The folder is the kernel's home too."""
    notebook = new_notebook(metadata=part["metadata"], cells=[new_code_cell(cell["source"]) for cell in part["cells"]])
    NotebookClient(notebook, timeout=120, allow_errors=True).execute(cwd=folder, env=os.environ | {"HOME": str(folder)})
    return [next((out for out in cell.outputs if out.output_type == "error"), None) for cell in notebook.cells]


def fault(cell: Cell, error: nbformat.NotebookNode | None) -> str | None:
    if (error and error.ename) == cell.get("raises"):
        return None
    outcome = f"failed with {error.ename}: {error.evalue}" if error else f"did not raise {cell['raises']}"
    return f"{cell['name']} {outcome}\n    " + cell["source"].replace("\n", "\n    ")


def run(part: Part, folder: Path, corrections: list[Correction]) -> Iterator[str]:
    """A corrected cell must fail as it was released. It then runs corrected, so that all its lines are tried."""
    cells: list[Cell] = []
    outdated: set[int] = set()
    for cell in part["cells"]:
        # With several corrections, each version but the last must fail, which shows that each is needed.
        for correction in (each for each in corrections if each.cell == cell["name"]):
            outdated.add(len(cells))
            cells.append(cell)
            cell = cell | {"source": cell["source"].replace(correction.was, correction.now)}
        cells.append(cell)
    errors = execute(part | {"cells": cells}, folder)
    for index, (cell, error) in enumerate(zip(cells, errors, strict=True)):
        found = fault(cell, error)
        if index in outdated and not found:
            yield f"{cell['name']} works without an entry of corrected.toml; remove that"
        elif found and (index not in outdated or (error and error.ename == "InternalError")):
            yield found


def manual(release: Release) -> Part:
    """Each example between the cells that manual.toml has for it."""
    contexts = tomllib.loads((DATA / "manual.toml").read_text())
    if unknown := contexts["example"].keys() - release["examples"].keys():
        sys.exit(f"manual.toml has examples that the release lacks: {sorted(unknown)}")
    cells = [Cell(name=f"manual start {n}", source=source) for n, source in enumerate(contexts["start"], 1)]
    for name, source in release["examples"].items():
        context = contexts["example"].get(name, {})
        if "skip" in context:
            continue
        lines = source.splitlines()
        length = context.get("lines", len(lines))
        example = Cell(name=name, source=context.get("prefix", "") + "\n".join(lines[:length]))
        if "raises" in context:
            example["raises"] = context["raises"]
        before = [contexts["reset"], *context.get("before", [])]
        after = [f"%check output = {line}" for line in lines[length:]] + context.get("after", [])
        cells += [Cell(name=f"{name} before {n}", source=text) for n, text in enumerate(before)]
        cells += [example, *(Cell(name=f"{name} after {n}", source=text) for n, text in enumerate(after, 1))]
    cells += [Cell(name=f"manual prose {name}", source=source) for name, source in contexts["prose"].items()]
    for command, names in release["options"].items():
        lines = [f"%help {command}", *(f"%check -- output = {option}" for option in names.split())]
        cells.append(Cell(name=f"manual options {command}", source="\n".join(lines)))
    # A new class of the same name in another imported package would make one of these ambiguous.
    imported = [name.rpartition(".")[2] for name in release["types"] if ".transform." not in name]
    cells.append(Cell(name="manual imports", source=f"List.of({', '.join(f'{name}.class' for name in imported)});"))
    return Part(metadata=next(iter(release["notebooks"].values()))["metadata"], cells=cells)


def files(release: Release) -> Part:
    cells = [
        Cell(name=name, source=f"%load {name} --no-verify --quiet\n%save again-{name}") for name in release["saved"]
    ]
    return Part(metadata=next(iter(release["notebooks"].values()))["metadata"], cells=cells)


def changed_files(saved: dict[str, str], folder: Path) -> Iterator[str]:
    for name, text in saved.items():
        again = folder / f"again-{name}"
        if not again.exists() or PREDECESSORS.sub("", again.read_text()) != PREDECESSORS.sub("", text):
            yield f"{name} is not saved as it was read"


def command_line(folder: Path) -> Iterator[str]:
    flags = ["-passes=mem2reg", "-S", "-verify-each", "-verify-memoryssa", "-disable-verify", "-aa-pipeline=basic-aa"]
    command = ["philab", "opt", *flags, "manual.ll"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode or "define " not in done.stdout:
        yield f"philab opt failed: {done.stderr}"


def quiz(release: Release, folder: Path) -> Iterator[str]:
    # nbgrader takes seconds to import, so only this part does.
    import grading

    write(folder, release["grading"])
    warnings.simplefilter("ignore", grading.SAWarning)

    def right(notebook: nbformat.NotebookNode) -> None:
        grading.answer(notebook, parent="test", merges="join, head")

    def half_right(notebook: nbformat.NotebookNode) -> None:
        grading.answer(notebook, parent="test", merges="join")

    with contextlib.chdir(folder):
        nbgrader = grading.NbGraderAPI(config=grading.PyFileConfigLoader("nbgrader_config.py").load_config())
        grading.succeed(nbgrader.generate_assignment("dominance"))
        for student, expected in ((right, 3), (half_right, 1)):
            points = grading.score(nbgrader, Path("release/dominance/quiz.ipynb"), student)
            if points != expected:
                yield f"the submission {student.__name__} gets {points:g} points, not {expected}"


def parts(release: Release) -> dict[str, Part]:
    return {"manual": manual(release), **release["notebooks"], "files": files(release)}


def check(release: Release, corrections: list[Correction], name: str) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if name == "quiz":
            found = list(quiz(release, folder))
        else:
            write(folder, release["saved"])
            found = list(run(parts(release)[name], folder, corrections))
        if name == "files":
            found += [*changed_files(release["saved"], folder), *command_line(folder)]
    print("\n".join(f"{name}: {line}" for line in found or ["no faults"]), flush=True)
    return not found


def unfounded(corrections: list[Correction], cells: list[Cell], changelog: str) -> Iterator[str]:
    sources = {cell["name"]: cell["source"] for cell in cells}
    for correction in corrections:
        if not correction.was or correction.was not in sources.get(correction.cell, ""):
            yield f"there is no cell '{correction.cell}' with the text '{correction.was}'"
        words = " ".join(correction.changelog.split())
        if not words or words not in " ".join(changelog.split()):
            yield f"CHANGELOG.md does not say '{words}', which is to explain {correction.cell}"


def named_types(tree: Path) -> list[str]:
    """The library's public types that the manual, a lesson or a solution has in code."""
    texts = [page.read_text() for page in [tree / "README.md", *tree.glob("docs/*.md"), *tree.glob("notebooks/*/*.md")]]
    for path in tree.glob("notebooks/*.ipynb"):
        cells = nbformat.read(path, as_version=4).cells
        texts += [f"```{cell.source}```" if cell.cell_type == "code" else cell.source for cell in cells]
    words = {word for text in texts for code in CODE.findall(text) for word in re.findall(r"\w+", code)} - LLVM_NAMES
    sources = tree / "ir-lib/src/main/java"
    return sorted(
        ".".join(path.relative_to(sources).with_suffix("").parts)
        for path in sources.rglob("*.java")
        if path.stem in words and re.search("^public ", path.read_text(), re.MULTILINE)
    )


def options(tree: Path) -> dict[str, str]:
    """The options of each command of the reference, with spaces between them."""
    sections = re.split(r"^## `(%+[\w-]+)`$", (tree / "docs/commands.md").read_text(), flags=re.MULTILINE)[1:]
    return {
        command: " ".join(re.findall(r"^- `(--[\w-]+)", text, re.MULTILINE))
        for command, text in zip(sections[::2], sections[1::2], strict=True)
    }


def examples(tree: Path) -> dict[str, str]:
    """The manual's blocks of commands, Java and IR: by command in the reference, and elsewhere by number."""
    found = {}
    for page in [tree / "README.md", *sorted(tree.glob("docs/*.md"))]:
        blocks = [text for language, text in FENCE.findall(page.read_text()) if language in ("", "java", "llvm")]
        for number, text in enumerate(blocks, 1):
            found[f"{page.name} {text.split()[0] if page.stem == 'commands' else number}"] = text
    return found


def lesson(path: Path) -> Part:
    notebook = nbformat.read(path, as_version=4)
    named = [(f"cell {n}", cell) for n, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"]
    named += [(f"solution block {n}", cell) for n, (_, cell) in enumerate(lessons.solutions(path), 1)]
    cells = [Cell(name=f"{path.stem} {name}", source=cell.source) for name, cell in named]
    for cell, (_, stored) in zip(cells, named, strict=True):
        if "raises-exception" in stored.metadata.get("tags", []):
            cell["raises"] = ANY_ERROR
    return Part(metadata=notebook.metadata, cells=cells)


def record(commit: str) -> None:
    """Notes the errors that the lessons are meant to raise, and saves the module that each part ends with."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(fileobj=io.BytesIO(archive)) as packed:
        tree = Path(scratch)
        packed.extractall(tree, filter="data")
        course = tree / "docs/grading"
        release = Release(
            commit=commit,
            types=named_types(tree),
            notebooks={path.stem: lesson(path) for path in sorted(tree.glob("notebooks/*.ipynb"))},
            options=options(tree),
            examples=examples(tree),
            saved={},
            grading={str(path.relative_to(course)): path.read_text() for path in sorted(course.rglob("*.*"))},
        )
        release["notebooks"] = {name: part for name, part in release["notebooks"].items() if part["cells"]}
        misfits = []
        for name, part in {"manual": manual(release), **release["notebooks"]}.items():
            save = Cell(name="save", source=f"%save {name}.ll")
            errors = execute(part | {"cells": [*part["cells"], save]}, tree)
            for cell, error in zip(part["cells"], errors, strict=False):
                if error and cell.get("raises") == ANY_ERROR:
                    cell["raises"] = error.ename
                if found := fault(cell, error):
                    misfits.append(found)
            if misfits:
                sys.exit("The installed kernel or manual.toml does not fit that commit:\n" + "\n".join(misfits))
            release["saved"][f"{name}.ll"] = (tree / f"{name}.ll").read_text()
    (DATA / "released.json").write_text(json.dumps(release, indent=1, ensure_ascii=False) + "\n")


def main() -> None:
    java_options.skip_optimizing_compiler()
    wanted = tuple(sys.argv[1:])
    if len(wanted) == 2 and wanted[0] == "--record":
        record(wanted[1])
        return
    release: Release = json.loads((DATA / "released.json").read_text())
    names = ["quiz", *parts(release)]
    if not all(any(name.startswith(start) for name in names) for start in wanted):
        sys.exit(__doc__)
    listed = tomllib.loads((DATA / "corrected.toml").read_text())
    corrections = [Correction(**entry) for entry in listed.get("correction", [])]
    cells = [cell for part in parts(release).values() for cell in part["cells"]]
    if found := list(unfounded(corrections, cells, (ROOT / "CHANGELOG.md").read_text())):
        sys.exit("\n".join(f"corrected.toml: {line}" for line in found))
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        chosen = [name for name in names if name.startswith(wanted or "")]
        sys.exit(0 if all(list(pool.map(partial(check, release, corrections), chosen))) else 1)


if __name__ == "__main__":
    main()
