package dev.philab.kernel.view;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import dev.philab.kernel.view.markup.Ink;
import dev.philab.kernel.view.markup.Line;
import dev.philab.kernel.view.markup.Mark;
import dev.philab.kernel.view.markup.Span;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The unified diff of two texts of LLVM assembly. */
final class TextDiff {
  /** Myers's algorithm takes time quadratic in the number of differences. */
  static final int MAX_DIFFERENCES = 4000;

  private static final int CONTEXT = 3;

  private TextDiff() {}

  /** Whether few enough lines are in only one of the texts for a diff to be quick and of use. */
  static boolean isFeasible(String before, String after) {
    Map<String, Integer> surplus = new HashMap<>();
    before.lines().forEach(line -> surplus.merge(line, 1, Integer::sum));
    after.lines().forEach(line -> surplus.merge(line, -1, Integer::sum));
    return surplus.values().stream().mapToInt(Math::abs).sum() <= MAX_DIFFERENCES;
  }

  static Figure of(String beforeName, String before, String afterName, String after) {
    List<String> original = before.lines().toList();
    Patch<String> patch =
        DiffUtils.diff(
            original,
            after.lines().toList(),
            (String left, String right) -> {
              Interrupts.poll();
              return left.equals(right);
            });
    List<String> lines =
        UnifiedDiffUtils.generateUnifiedDiff(beforeName, afterName, original, patch, CONTEXT);
    return Listing.of(lines, TextDiff::line, "%save writes a snapshot for other tools to compare");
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
