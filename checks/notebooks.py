"""Runs each notebook from top to bottom, then its solutions and wrong answers, and converts it to HTML.

An error fails the check, unless its cell is tagged raises-exception, in which case having none
does. So do output on stderr, a warning from nbconvert, a stored output that is not what its cell
gives now, a wrong answer that does not fail as listed, and a lesson that is not in the form that lessons.py
gives. With --update, the new outputs are stored first.
Without it, lesson_proofs.py also proves the changes that the lessons make.

Usage: notebooks.py [--update] [NOTEBOOK...]     Default: all of the course, the reviews and the studies.
"""

import os
import shutil
import sys
import tempfile
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter

import java_options
import lesson_proofs
import lessons

COURSE = Path(os.path.relpath(Path(__file__).parent.parent / "notebooks"))
MAX_BYTES = 6_000_000


def execute(notebook, folder):
    # Cells may write files, so they run in a copy of their folder.
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "notebooks"))
        NotebookClient(notebook, timeout=120, allow_errors=True, record_timing=False).execute(cwd=copy)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = joined(cell.outputs)


def joined(outputs):
    """Joins text that came in pieces, as JupyterLab does. nbclient would also move it above the pictures."""
    result = []
    for output in outputs:
        if result and output.output_type == "stream" and output.name == result[-1].get("name"):
            result[-1].text += output.text
        else:
            result.append(output)
    return result


def faults(cell):
    expected = lessons.must_fail(cell)
    outputs = cell.get("outputs", [])
    errors = [output for output in outputs if output.output_type == "error"]
    if expected and not errors:
        yield "is tagged raises-exception, but raised none"
    for error in errors:
        # An exercise whose %given is out of date fails too, but no answer can mend it.
        if not expected or error.ename in ("InternalError", "WrongFunction"):
            yield f"failed with {error.ename}: {error.evalue}"
    for output in outputs:
        if output.get("name") == "stderr":
            yield f"wrote to stderr: {output.text}"


def wrong_answer_faults(wrong: lessons.WrongAnswer) -> Iterator[str]:
    errors = [output for cell in wrong.cells for output in cell.outputs if output.output_type == "error"]
    said = f"{errors[0].ename}: {errors[0].evalue}" if errors else "no error"
    if not errors or not wrong.error or wrong.error not in said:
        yield f"in exercise {wrong.number}, {wrong.text} must fail with '{wrong.error}', but gave {said}"


def check(path, update):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    solutions = lessons.solutions(path)
    found = list(lessons.faults(path, notebook.cells, solutions))

    # The solutions run in the lesson's kernel, as they do when a student pastes them in.
    length = len(notebook.cells)
    wrong_answers = list(lessons.wrong_answers(path, notebook.cells))
    notebook.cells += [cell for _, cell in solutions] + [cell for wrong in wrong_answers for cell in wrong.cells]
    execute(notebook, path.parent)
    for (number, _), cell in zip(solutions, notebook.cells[length:]):
        found += [f"solution {number} {fault}" for fault in faults(cell)]
    found += [fault for wrong in wrong_answers for fault in wrong_answer_faults(wrong)]
    del notebook.cells[length:]

    if update:
        nbformat.write(notebook, path)
    stored = nbformat.read(path, as_version=4)
    for number, (cell, old) in enumerate(zip(notebook.cells, stored.cells), 1):
        found += [f"cell {number} {fault}" for fault in faults(cell)]
        if cell.get("outputs") != old.get("outputs"):
            found.append(f"cell {number} has a stale output; run checks/notebooks.py --update")
    if notebook.metadata.language_info.name != "philab":
        found.append("its kernel is not philab")
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        HTMLExporter().from_notebook_node(notebook)
    summary = f"{length} cells, {len(solutions)} of solutions and {len(wrong_answers)} wrong answers, no faults"
    print("\n".join(f"{path}: {line}" for line in found or [summary]), flush=True)
    return not found


def main():
    names = [word for word in sys.argv[1:] if word != "--update"]
    if any(name.startswith("-") for name in names):
        sys.exit(__doc__)
    paths = [Path(name) for name in names] or [*sorted(COURSE.glob("*.ipynb")), *sorted(COURSE.glob("[!.]*/*.ipynb"))]
    java_options.skip_optimizing_compiler()
    with ProcessPoolExecutor(min(len(paths), os.cpu_count(), 4)) as pool:
        update = "--update" in sys.argv
        # An update rewrites the files that the proofs would read.
        taught = [path for path in paths if path.resolve().parent.name not in ("reviews", "studies")]
        proofs = [pool.submit(lesson_proofs.check, taught, timed=False)] if taught and not update else []
        passed = all([*pool.map(partial(check, update=update), paths), *(each.result() for each in proofs)])
    size = sum(path.stat().st_size for path in COURSE.glob("*.ipynb"))
    print(f"The course takes {size:,} bytes; it must stay under {MAX_BYTES:,}.")
    sys.exit(0 if passed and size < MAX_BYTES else 1)


if __name__ == "__main__":
    main()
