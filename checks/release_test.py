"""Gives release.py wrong cells, lists and files, which it must refuse. Needs the kernel installed."""

import tempfile
import unittest
from pathlib import Path

import java_options
import release
from release import Cell, Correction, Part

KERNEL = {"kernelspec": {"name": "philab", "display_name": "PhiLab"}}
TWO_BLOCKS = Cell(name="right", source="%%sketch f --quiet\nA -> B")


class WrongInput(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_only_cells_that_behave_as_released_or_as_corrected_pass(self) -> None:
        cells = [
            TWO_BLOCKS,
            Cell(name="raises", source="%check blocks = ?", raises="Unanswered"),
            Cell(name="corrected", source="%check blocks = 3"),
            Cell(name="unlisted", source="%check blocks = 3"),
            Cell(name="raises-nothing", source="%check blocks = 2", raises="WrongAnswer"),
            Cell(name="raises-another", source="%gone", raises="WrongAnswer"),
            Cell(name="needlessly-listed", source="%check blocks = 2"),
            Cell(name="fails-further-down", source="%check blocks = 3\n%gone"),
        ]
        corrections = [
            Correction("corrected", "= 3", "= 2", "Entry"),
            Correction("needlessly-listed", "= 2", "=  2", "Entry"),
            Correction("fails-further-down", "= 3", "= 2", "Entry"),
        ]
        found = release.run(Part(metadata=KERNEL, cells=cells), self.folder, corrections)
        self.assertEqual([fault.split()[0] for fault in found], [cell["name"] for cell in cells[3:]])

    def test_a_correction_needs_its_cell_and_its_entry(self) -> None:
        def faults(cell: str, was: str, entry: str) -> int:
            corrections = [Correction(cell, was, "", entry)]
            return len(list(release.unfounded(corrections, [TWO_BLOCKS], "- Blocks are\n  counted rightly.")))

        self.assertEqual(faults("right", "A -> B", "Blocks are counted"), 0)
        self.assertEqual(faults("right", "A -> B", "Loops are counted"), 1)
        self.assertEqual(faults("right", "A -> B", " "), 1)
        self.assertEqual(faults("right", "A -> C", "Blocks are counted"), 1)
        self.assertEqual(faults("other", "A -> B", "Blocks are counted"), 1)

    def test_a_file_must_come_back_whole(self) -> None:
        text = "@a = global i32 0\n@b = global i32 1\n"
        release.write(self.folder, {"again-whole.ll": text, "again-cut.ll": text.splitlines()[0]})
        found = release.changed_files(dict.fromkeys(["whole.ll", "cut.ll", "unread.ll"], text), self.folder)
        self.assertEqual([fault.split()[0] for fault in found], ["cut.ll", "unread.ll"])


if __name__ == "__main__":
    java_options.skip_optimizing_compiler()
    unittest.main()
