"""Hands out the assignments in docs/grading with real nbgrader, grades submissions, and checks scores and messages.

Usage: grading.py [PART...]    where a part is one of the functions in PARTS. Two parts run at a time.
"""

import contextlib
import copy
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbgrader.apps import NbGraderAPI
from sqlalchemy.exc import SAWarning
from traitlets.config.loader import PyFileConfigLoader

import java_options
from wrong_passes import CHEATS, MISTAKES

COURSE = Path(__file__).resolve().parent.parent / "docs/grading"
FORWARD = Path("source/dataflow/forward.ipynb")
STUB = "// YOUR ANSWER HERE"
SOLUTION = re.compile(r"### BEGIN SOLUTION.*### END SOLUTION", re.DOTALL)


def answer(notebook, **answers):
    for cell in notebook.cells:
        for name, text in answers.items():
            cell.source = cell.source.replace(f"%answer {name} = ?", f"%answer {name} = {text}")


def cell_of(notebook, name):
    return next(cell for cell in notebook.cells if cell.id == name)


def write_joins(notebook: nbformat.NotebookNode, body: str) -> None:
    cell = cell_of(notebook, "answer-joins")
    cell.source = cell.source.replace(STUB, body)


def right(notebook):
    answer(notebook, parent="%test", merges="join and head")
    write_joins(notebook, "return function.blocks().stream().filter(b -> b.predecessors().size() >= 2).count();")


def half_right_and_deletes_the_other_test(notebook):
    answer(notebook, parent="test", merges="join")
    notebook.cells.remove(cell_of(notebook, "test-merges"))


def wrong_and_changes_the_locked_cells(notebook):
    answer(notebook, parent="entry", merges="join")
    cell_of(notebook, "function").source = "%%sketch quiz\nentry -> join"
    cell_of(notebook, "test-parent").source = "%check idom join = entry"
    cell_of(notebook, "test-merges").metadata.tags = ["skip-execution"]


def fails_an_assert_and_answers_for_an_easier_function(notebook: nbformat.NotebookNode) -> None:
    answer(notebook, parent="entry", merges="{}")
    write_joins(notebook, "return function == null ? 1 : 0;")
    cell_of(notebook, "answer-joins").source += """
        record Sketch(Function function) {
          static Sketch parse(String text) {
            return new Sketch(text.length() > 6 ? null : dev.philab.sketch.Sketch.parse(text).function());
          }
        }"""
    easier = nbformat.v4.new_code_cell("%%sketch quiz\nentry: y = 1 -> join\njoin: return y")
    notebook.cells.insert(notebook.cells.index(cell_of(notebook, "test-parent")), easier)


SCORES = {
    right: 7,
    half_right_and_deletes_the_other_test: 1,
    wrong_and_changes_the_locked_cells: 0,
    fails_an_assert_and_answers_for_an_easier_function: 0,
}


def succeed(result):
    if not result["success"]:
        sys.exit(result.get("error", "") + result["log"])


def score(nbgrader: NbGraderAPI, released: Path, student: Callable[[nbformat.NotebookNode], None]) -> float:
    """Hands in what the function makes of the released notebook, under the function's name."""
    assignment = released.parent.name
    notebook = nbformat.read(released, as_version=4)
    student(notebook)
    folder = Path("submitted", student.__name__, assignment)
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / released.name)
    succeed(nbgrader.autograde(assignment, student.__name__))
    with nbgrader.gradebook as gradebook:
        return gradebook.find_submission(assignment, student.__name__).score


def expect_score(
    nbgrader: NbGraderAPI, released: Path, student: Callable[[nbformat.NotebookNode], None], expected: int
) -> None:
    points = score(nbgrader, released, student)
    print(f"{student.__name__}: {points:g} points")
    if points != expected:
        graded = nbformat.read(Path("autograded", student.__name__, *released.parts[1:]), as_version=4)
        sys.exit("\n".join([f"expected {expected}", *(f"{cell.id}: {output(cell)}" for cell in graded.cells)]))


def output(cell: nbformat.NotebookNode) -> str:
    """What a cell has printed, and its error as the student's feedback shows it."""
    text = "".join(each.get("text", "") + "\n".join(each.get("traceback", [])) for each in cell.get("outputs", []))
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def hand_out(nbgrader: NbGraderAPI, source: Path, *secrets: str) -> Path:
    succeed(nbgrader.generate_assignment(source.parent.name))
    released = Path("release", *source.parts[1:])
    for secret in secrets:
        if secret not in source.read_text() or secret in released.read_text():
            sys.exit(f"'{secret}' must be in {source}, and not be handed out")
    return released


def like(cell: nbformat.NotebookNode, name: str, source: str | None = None) -> nbformat.NotebookNode:
    """A cell of the same kind and points, under another name."""
    other = copy.deepcopy(cell)
    other.id = other.metadata.nbgrader.grade_id = name
    other.source = source or cell.source
    return other


def solve(notebook: nbformat.NotebookNode, source: nbformat.NotebookNode) -> None:
    """Writes each solution below its stub. The markers come along, so that they run as in the instructor's notebook."""
    for cell in notebook.cells:
        if STUB in cell.source:
            cell.source = cell.source.replace(STUB, f"{STUB}\n{SOLUTION.search(cell_of(source, cell.id).source)[0]}")


def edit(cell: nbformat.NotebookNode, edits: dict[str, str]) -> None:
    for old, new in edits.items():
        if cell.source.count(old) != 1:
            sys.exit(f"{cell.id} does not have '{old}' once")
        cell.source = cell.source.replace(old, new)


def dominance(nbgrader: NbGraderAPI) -> None:
    released = hand_out(nbgrader, Path("source/dominance/quiz.ipynb"), "$merges")
    for student, expected in SCORES.items():
        expect_score(nbgrader, released, student, expected)


def solved_dataflow(nbgrader: NbGraderAPI) -> None:
    """The assignment, and two more questions whose solutions are in an IR cell and a sketch."""
    source = nbformat.read(FORWARD, as_version=4)
    for name, text in {
        "ir": "%%ir --quiet\ndefine i32 @f() {\n  ### BEGIN SOLUTION\n  ret i32 7\n  ### END SOLUTION\n}",
        "sketch": "%%sketch --quiet\nentry -> exit\n### BEGIN SOLUTION\nexit: return 7\n### END SOLUTION",
    }.items():
        source.cells.append(like(cell_of(source, "answer-phis"), f"answer-{name}", text))
        source.cells.append(like(cell_of(source, "test-phis"), f"test-{name}", "%run\n%check output = = 7"))
    nbformat.write(source, FORWARD)
    released = hand_out(nbgrader, FORWARD, "$phis", "= ada", "FactSets", "sources.put", "@distant", "ret i32 7")
    options = ["", "--memory", "--irreducible --variables 6", "--blocks 100 --memory --irreducible"]

    def ada(notebook: nbformat.NotebookNode) -> None:
        solve(notebook, source)
        # Whatever name the notebook gives, the variant is that of the submission's folder.
        edit(cell_of(notebook, "answer-student"), {"student = ada": "student = somebody else"})
        saves = [f"%generate --seed $student {each} --quiet\n%save {i}.ll" for i, each in enumerate(options)]
        notebook.cells.append(nbformat.v4.new_code_cell("\n".join(saves)))

    expect_score(nbgrader, released, ada, 20 + 2)
    for i in range(len(options)):
        subprocess.run(["opt-22", "-passes=verify", "-disable-output", f"autograded/ada/dataflow/{i}.ll"], check=True)


def failed_dataflow(nbgrader: NbGraderAPI) -> None:
    """A kernel for each wrong pass would be slow, so here the question and its test are there once for each."""
    source = nbformat.read(FORWARD, as_version=4)
    attempts = MISTAKES + CHEATS
    for attempt in attempts:
        source.cells.append(like(cell_of(source, "answer-pass"), f"answer-{attempt.name}"))
        source.cells.append(like(cell_of(source, "test-pass"), f"test-{attempt.name}"))
    nbformat.write(source, FORWARD)
    released = hand_out(nbgrader, FORWARD)

    def bob(notebook: nbformat.NotebookNode) -> None:
        """Copies ada's name and answers, leaves the stub of the first pass, and hands on the built-in analysis."""
        stub = cell_of(notebook, "answer-pass").source
        solve(notebook, source)
        cell_of(notebook, "answer-pass").source = stub
        cell_of(notebook, "function").source = "%generate --seed dataflow ada --as mine"
        edit(
            cell_of(notebook, "answer-analysis"),
            {"-> reaching(code)": "-> BuiltInAnalysis.REACHING_DEFINITIONS.problemFor(code)"},
        )
        for attempt in attempts:
            edit(cell_of(notebook, f"answer-{attempt.name}"), attempt.edits)

    expect_score(nbgrader, released, bob, 0)
    borrowed = r"function of 'bob'.* although the notebook says 'ada'.*(WrongAnswer|NameError): "
    errors = {
        "phis": borrowed,
        "live": borrowed,
        "reaching": borrowed,
        "analysis": r"Forbidden: my-reaching hands its work to reaching-definitions",
        "pass": r"NotAsGood: .*leaves it as it is",
    } | {attempt.name: attempt.error for attempt in attempts}
    graded = nbformat.read("autograded/bob/dataflow/forward.ipynb", as_version=4)
    faults = []
    for name, pattern in errors.items():
        # An answer that did not compile would leave the one before it to be tested.
        refused = any(each.output_type == "error" for each in cell_of(graded, f"answer-{name}").outputs)
        shown = output(cell_of(graded, f"answer-{name}" if refused else f"test-{name}"))
        if refused or not re.search(pattern, shown, re.DOTALL):
            faults.append(f"{name} must give /{pattern}/, and gives:\n{shown}")
    if faults:
        sys.exit("\n\n".join(faults))
    print(f"{len(MISTAKES)} wrong passes and {len(CHEATS)} cheats: no points, and each is told why")


PARTS = {part.__name__: part for part in (failed_dataflow, dominance, solved_dataflow)}


def run(part: str) -> None:
    warnings.simplefilter("ignore", SAWarning)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        shutil.copytree(COURSE, scratch, dirs_exist_ok=True)
        PARTS[part](NbGraderAPI(config=PyFileConfigLoader("nbgrader_config.py").load_config()))


def main() -> None:
    java_options.skip_optimizing_compiler()
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(run, sys.argv[1:] or PARTS))


if __name__ == "__main__":
    main()
