package dev.philab.conformance;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/**
 * What analyses print, in one section for each analysis and function.
 *
 * @param sections each as its lines, of which the first is the heading
 */
record Printout(List<List<String>> sections) {
  /** Starting opt costs more than its analyses, so one run prints them all. */
  static final String PASSES =
      FlowCheck.ALL.stream()
          .map(check -> "print<" + check.name() + ">")
          .collect(joining(",", "function(", "," + MemorySsaCheck.PASSES + ")"));

  static Printout of(String text) {
    List<List<String>> sections = new ArrayList<>();
    for (String line : text.lines().toList()) {
      if (sections.isEmpty() || isHeading(line)) {
        sections.add(new ArrayList<>());
      }
      sections.get(sections.size() - 1).add(line);
    }
    return new Printout(sections);
  }

  /** The sections whose first line begins so. */
  List<List<String>> under(String heading) {
    return sections.stream().filter(section -> section.get(0).startsWith(heading)).toList();
  }

  private static boolean isHeading(String line) {
    return line.startsWith(MemorySsaCheck.HEADING)
        || FlowCheck.ALL.stream().anyMatch(check -> line.startsWith(check.heading()));
  }
}
