package dev.philab.conformance;

import static java.util.stream.Collectors.joining;

import dev.philab.analysis.AnalysisPrinter;
import dev.philab.analysis.DominatorTree;
import dev.philab.analysis.FlowGraph;
import dev.philab.analysis.LoopInfo;
import dev.philab.analysis.PostDominatorTree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An analysis of control flow prints what opt prints, for every function of a file.
 *
 * @param heading how the text of each function begins
 * @param normalize takes out of one function's lines what is an accident of order
 */
record FlowCheck(
    String name,
    String heading,
    java.util.function.Function<FlowGraph, String> printer,
    UnaryOperator<List<String>> normalize)
    implements Check {
  static final List<FlowCheck> ALL =
      List.of(
          new FlowCheck(
              "domtree",
              "DominatorTree for function",
              graph -> AnalysisPrinter.dominatorTree(DominatorTree.of(graph)),
              lines -> lines),
          new FlowCheck(
              "postdomtree",
              "PostDominatorTree for function",
              graph -> AnalysisPrinter.postDominatorTree(PostDominatorTree.of(graph)),
              FlowCheck::parents),
          new FlowCheck(
              "domfrontier",
              "DominanceFrontier for function",
              graph -> AnalysisPrinter.dominanceFrontier(DominatorTree.of(graph)),
              FlowCheck::frontiers),
          new FlowCheck(
              "loops",
              "Loop info for function",
              graph -> AnalysisPrinter.loops(LoopInfo.of(DominatorTree.of(graph))),
              lines -> lines.stream().map(line -> line.replace("Parallel Loop", "Loop")).toList()),
          new FlowCheck(
              "cycles", "CycleInfo for function", AnalysisPrinter::cycles, FlowCheck::cycles));

  private static final Pattern NODE = Pattern.compile(" +\\[\\d+\\] (.*) \\{.*\\} \\[(\\d+)\\]");
  private static final Pattern CYCLE =
      Pattern.compile("( +depth=\\d+: entries\\([^ )]*)(.*)\\)(.*)");

  @Override
  public void run(Sample sample, ShareTally tally) {
    String ours =
        sample.module(TextVersion.MODERN).definitions().stream()
            .map(FlowGraph::of)
            .map(printer)
            .collect(joining());
    tally.compare(facts(Printout.of(ours)), facts(sample.printout()));
  }

  /** The normalized lines of each section that is this analysis's. */
  private List<String> facts(Printout printout) {
    List<String> facts = new ArrayList<>();
    for (List<String> section : printout.under(heading)) {
      facts.add(section.get(0));
      facts.addAll(normalize.apply(section.subList(1, section.size())));
    }
    return facts;
  }

  private static List<String> parents(List<String> lines) {
    List<String> path = new ArrayList<>();
    List<String> facts = new ArrayList<>();
    for (String line : lines) {
      Matcher node = NODE.matcher(line);
      if (node.matches()) {
        int level = Integer.parseInt(node.group(2));
        path.subList(level, path.size()).clear();
        path.add(node.group(1));
        facts.add(node.group(1) + (level == 0 ? "" : " below " + path.get(level - 1)));
      } else {
        facts.add(line.startsWith("Roots:") ? sortedWords(line) : line);
      }
    }
    return facts.stream().sorted().toList();
  }

  private static List<String> frontiers(List<String> lines) {
    return lines.stream()
        .map(line -> line.split("\t", -1))
        .map(parts -> parts[0] + sortedWords(parts[parts.length - 1]))
        .sorted()
        .toList();
  }

  /** The header stays first. The nesting follows from the depths and the sets of blocks. */
  private static List<String> cycles(List<String> lines) {
    List<String> facts = new ArrayList<>();
    for (String line : lines) {
      Matcher cycle = CYCLE.matcher(line);
      facts.add(
          cycle.matches()
              ? cycle.group(1) + sortedWords(cycle.group(2)) + ")" + sortedWords(cycle.group(3))
              : line);
    }
    return facts.stream().sorted().toList();
  }

  private static String sortedWords(String text) {
    return Stream.of(text.split(" ")).sorted().collect(joining(" "));
  }
}
