package dev.philab.kernel.view;

import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.Change;
import com.github.difflib.patch.DeltaType;
import com.github.difflib.patch.Patch;
import dev.philab.kernel.view.markup.Alignment;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.kernel.view.markup.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The unified diff of two texts of LLVM assembly. */
final class TextDiff {
  /** A longer diff is of no use to a reader. */
  static final int MAX_DIFFERENCES = 4000;

  private static final int CONTEXT = 3;

  /**
   * A line of text in the block with this label. Lines of different blocks never match; otherwise,
   * hoisting many instructions would show as moving the few lines that they pass.
   */
  private record Placed(String label, String text) {
    String key() {
      return label + "\n" + text;
    }
  }

  private TextDiff() {}

  private static List<Placed> placed(String assembly) {
    List<String> lines = assembly.lines().toList();
    List<Placed> placed = new ArrayList<>();
    String label = "";
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      // A blank line precedes each label but the entry's, and belongs to the block below it.
      if (line.isEmpty() && i + 1 < lines.size() && lines.get(i + 1).endsWith(":")) {
        label = lines.get(i + 1);
      } else if (line.equals("}")) {
        label = "";
      }
      placed.add(new Placed(label, line));
    }
    return placed;
  }

  /** Whether few enough lines are in only one of the texts for a diff to be of use. */
  static boolean isFeasible(String before, String after) {
    return Alignment.differInAtMost(MAX_DIFFERENCES, placed(before), placed(after));
  }

  static Figure of(
      String beforeName, String before, String afterName, String after, List<String> notes) {
    List<String> original = before.lines().toList();
    Patch<String> patch =
        Patch.generate(original, after.lines().toList(), changes(placed(before), placed(after)));
    List<String> lines =
        UnifiedDiffUtils.generateUnifiedDiff(beforeName, afterName, original, patch, CONTEXT);
    return Listing.of(
        lines, TextDiff::line, "%save writes a snapshot for other tools to compare", notes);
  }

  private static List<Change> changes(List<Placed> before, List<Placed> after) {
    List<Change> changes = new ArrayList<>();
    // How many lines of each side have been passed.
    int[] at = {0, 0};
    Alignment.align(
        before,
        after,
        Placed::key,
        (old, same) -> {
          at[0]++;
          at[1]++;
        },
        (gone, come) -> {
          changes.add(
              new Change(DeltaType.CHANGE, at[0], at[0] + gone.size(), at[1], at[1] + come.size()));
          at[0] += gone.size();
          at[1] += come.size();
        });
    return changes;
  }

  private static Line line(String text) {
    if (Stream.of("--- ", "+++ ", "@@ ").anyMatch(text::startsWith)) {
      return Line.of(text, Ink.COMMENT);
    }
    Mark mark =
        Stream.of(Mark.ADDED, Mark.REMOVED)
            .filter(kind -> text.startsWith(kind.sign()))
            .findFirst()
            .orElse(Mark.NONE);
    List<Span> spans = new ArrayList<>(Line.code(text.substring(1)).spans());
    spans.add(0, new Span(text.substring(0, 1), Ink.PLAIN));
    return new Line(spans, mark);
  }
}
