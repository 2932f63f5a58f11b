"""Sets pictures with Typst, as Quarto's PDF does, and checks that their code keeps its columns.

Typst spreads out a text element that has both `textLength` and `tspan` children. So the check also
gives it such a picture, which it must find fault with.

Usage: typeset.py
"""

import re
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import java_options
from end_to_end import run_cells

SKETCH = """%%sketch sum --as größe --out cfg.svg
args n
entry: s = 0; i = 0 -> head
head:  -> i < n ? body : exit
body:  s = s + i; i = i + 1 -> head
exit:  return s"""

CELLS = [
    SKETCH,
    "%opt mem2reg --from größe --out diff.svg",
    "%opt mem2reg --from größe --steps 7 --out step.svg",
    "%mssa --from größe --out mssa.svg",
]

# A pixel of the picture becomes a point of the page, and a cell is 0.6 of the font's 12 pixels.
CELL = 7.2
PAGE = '#set page(width: auto, height: auto, margin: 0pt)\n#image("{name}", width: {width}pt)\n'


def typeset_words(picture: Path) -> list[tuple[str, float, float]]:
    """Each word of Typst's PDF, with its left end and the middle of its height."""
    source = picture.with_suffix(".typ")
    source.write_text(PAGE.format(name=picture.name, width=ElementTree.parse(picture).getroot().get("width")))
    subprocess.run(["typst", "compile", "--ignore-system-fonts", source], check=True)
    boxes = subprocess.check_output(["pdftotext", "-bbox", source.with_suffix(".pdf"), "-"])
    return [
        (word.text or "", float(word.attrib["xMin"]), (float(word.attrib["yMin"]) + float(word.attrib["yMax"])) / 2)
        for word in ElementTree.fromstring(boxes).iterfind(".//{*}word")
    ]


def garbled_lines(picture: Path) -> list[str]:
    """The highlighted lines whose words do not stand in their cells anywhere on the page."""
    texts = ElementTree.parse(picture).iterfind(".//{*}text[{*}tspan]")
    lines = [line for line in ("".join(text.itertext()) for text in texts) if len(line.split()) > 2]
    assert len(lines) >= 5, f"{picture.name} has too little code to tell"
    words = typeset_words(picture)

    def stands_at(line: str, left: float, middle: float) -> bool:
        # The first word may be joined to the sign in the margin.
        return all(
            any(
                text == word[0] and abs(x - left - word.start() * CELL) < 2 and abs(y - middle) < 2
                for text, x, y in words
            )
            for word in list(re.finditer(r"\S+", line))[1:]
        )

    def is_set(line: str) -> bool:
        last = line.split()[-1]
        return any(stands_at(line, x - line.rindex(last) * CELL, y) for text, x, y in words if text == last)

    return [line for line in lines if not is_set(line)]


def main() -> None:
    java_options.skip_optimizing_compiler()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_cells(CELLS, folder)
        pictures = sorted(folder.glob("*.svg"))
        assert len(pictures) == len(CELLS), pictures
        for picture in pictures:
            garbled = garbled_lines(picture)
            assert not garbled, f"Typst garbles {picture.name}: {garbled}"

        def fitted(text: re.Match[str]) -> str:
            columns = len(re.sub("<.*?>", "", text[0]))
            return text[0].replace("<text", f"<text textLength='{columns * CELL:.0f}'", 1)

        faulty = folder / "faulty.svg"
        faulty.write_text(re.sub(r"<text[^>]*>[^<]*<tspan.*?</text>", fitted, (folder / "cfg.svg").read_text()))
        assert garbled_lines(faulty), "the check misses textLength on highlighted code"
    print(f"Typst keeps the columns of the code in {len(pictures)} pictures.")


if __name__ == "__main__":
    main()
