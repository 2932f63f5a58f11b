package dev.philab.kernel.command.passes;

import dev.philab.diff.Lineage;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.passes.PastedDump.Version;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.PassHistory;
import dev.philab.kernel.view.PassHistory.Step;
import dev.philab.kernel.view.PassHistory.Tally;
import dev.philab.kernel.view.PipelineView;
import dev.philab.kernel.view.Prose;
import dev.philab.text.IrParser;
import dev.philab.text.SyntaxException;
import dev.philab.text.TerminalColours;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code %%ir} and {@code %load} make of opt's dumps: a module, and steps to look at. */
public final class DumpReading {
  public static final String BEFORE =
      "Of a dump of opt's passes, keeps the module as it is before this step. Default: at its end.";

  private static final int END = Integer.MAX_VALUE;
  private static final String WHOLE = "-print-module-scope";

  private final PastedDump dump;
  private final IrModule types;
  private final IrModule start;

  private DumpReading(String text, IrModule base) {
    dump = new PastedDump(text);
    if (dump.functions().isEmpty()) {
      throw Errors.syntax("this dump shows no whole function; give opt " + WHOLE + " too");
    }
    types =
        readable(() -> IrParser.append(new IrModule(base.preamble()), dump.preamble()).module());
    start = parse(dump.start()).freeze();
  }

  /**
   * Empty if the text is no dump.
   *
   * @param base may supply the struct types
   */
  public static Optional<DumpReading> of(String text, IrModule base) {
    String plain = TerminalColours.strip(text);
    return PastedDump.isDump(plain) ? Optional.of(new DumpReading(plain, base)) : Optional.empty();
  }

  /**
   * The text of the module at the end, or before a step.
   *
   * @param function whose step it is, if several have one of that label
   * @param notes is told what a reader must know of that module
   */
  public String module(@Nullable String step, @Nullable String function, Consumer<String> notes) {
    int line = step == null ? END : lineOf(step, function);
    notes.accept(
        step == null
            ? "The snapshot is the end of the dump; --before STEP keeps an earlier module."
            : "The snapshot is the module before " + step + ".");
    if (step == null && !dump.unseenPasses().isEmpty()) {
      notes.accept(
          "What %s did last is missing, as the dump shows only the code before it."
              .formatted(Prose.some(dump.unseenPasses())));
    }
    Optional<String> whole = dump.wholeModuleBefore(line);
    if (whole.isPresent()) {
      return whole.get();
    }
    notes.accept(
        "It is pieced together, without attribute groups and metadata; with "
            + WHOLE
            + " they are kept.");
    dump.functions()
        .forEach(
            (name, versions) -> {
              if (step == null && !versions.loopPasses.isEmpty()) {
                notes.accept(
                    "What %s did last to %s is missing, as the dump shows only a loop."
                        .formatted(Prose.some(List.copyOf(versions.loopPasses)), name));
              }
            });
    List<String> missing = dump.missingBefore(line);
    if (!missing.isEmpty()) {
      notes.accept("It lacks " + Prose.some(missing) + ", which the dump shows only later.");
    }
    String text = dump.piecedTogetherBefore(line);
    parse(text);
    return text;
  }

  private int lineOf(String step, @Nullable String function) {
    Set<String> known = new LinkedHashSet<>();
    Map<String, Integer> linesBefore = new LinkedHashMap<>();
    for (Map.Entry<String, PastedDump.Versions> entry : dump.functions().entrySet()) {
      if (function == null
          || entry.getKey().equals(function)
          || entry.getKey().equals("@" + function)) {
        List<Version> versions = entry.getValue().list;
        List<String> labels = PassHistory.numbered(passes(versions));
        if (labels.contains(step)) {
          return versions.get(labels.indexOf(step) + 1).causeLine();
        }
        known.addAll(labels);
        entry.getValue().linesBefore.forEach(linesBefore::putIfAbsent);
      }
    }
    Integer line = linesBefore.get(step);
    if (line != null) {
      return line;
    }
    throw Errors.name(
        "the dump has no step '%s'%s"
            .formatted(step, known.isEmpty() ? "" : "; there are " + String.join(", ", known)));
  }

  /** The steps of one function, or of all. */
  public Figure figure(@Nullable GlobalSymbol only) {
    IrModule end = parse(dump.piecedTogetherBefore(END)).freeze();
    List<PassHistory> histories = new ArrayList<>();
    dump.functions()
        .forEach(
            (name, versions) -> {
              if (versions.list.size() > 1 && (only == null || only.reference().equals(name))) {
                histories.add(history(versions.list));
              }
            });
    Set<String> passes = new LinkedHashSet<>();
    histories.forEach(history -> history.steps().forEach(step -> passes.add(step.pass())));
    passes.addAll(dump.idlePasses());
    DiffView total = new DiffView("first dump", start, "last dump", end);
    return new PipelineView(total, List.copyOf(passes), histories, only).figure();
  }

  private PassHistory history(List<Version> all) {
    List<String> passes = passes(all);
    List<String> labels = PassHistory.numbered(passes);
    // Beyond the limit of a history, the last step takes in all further ones.
    List<Version> shown = new ArrayList<>();
    int lines = 0;
    for (Version version : all.subList(0, all.size() - 1)) {
      if (lines <= PassHistory.MAX_INSTRUCTIONS) {
        shown.add(version);
        lines += version.text().lineCount();
      }
    }
    shown.add(all.get(all.size() - 1));
    List<IrModule> modules =
        shown.stream().map(version -> readable(() -> version.text().parse(types, start))).toList();
    List<Function> bodies = modules.stream().map(each -> each.definitions().get(0)).toList();
    Lineage lineage = Lineage.ofDumps(bodies);
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i + 1 < shown.size(); i++) {
      Tally tally = Tally.of(lineage.matching(i, i + 1));
      steps.add(
          i + 2 == shown.size() && shown.size() < all.size()
              ? new Step("later passes", "later passes", tally, "", true)
              : new Step(passes.get(i), labels.get(i), tally, remark(shown.get(i + 1)), true));
    }
    String first = all.get(0).section().label();
    List<String> notes =
        first.isEmpty() || first.startsWith("before ")
            ? List.of()
            : List.of("The first dump of this function is after " + first + ".");
    return new PassHistory(
        bodies.get(0).symbol(), steps, () -> new PassHistory.Versions(lineage, modules, notes));
  }

  /** What led to each version but the first. */
  private static List<String> passes(List<Version> versions) {
    return versions.stream()
        .skip(1)
        .map(
            version ->
                Prose.some(
                    Stream.concat(version.loopPasses().stream(), Stream.of(version.cause()))
                        .distinct()
                        .toList()))
        .map(label -> label.isEmpty() ? "another run" : label)
        .toList();
  }

  private static String remark(Version version) {
    return version.loopPasses().isEmpty()
        ? ""
        : "These passes share a step, as a loop pass dumps only its loop; "
            + WHOLE
            + " tells them apart.";
  }

  private IrModule parse(String text) {
    return readable(() -> IrParser.append(types, text).module());
  }

  /** The texts are put together here, so the number of a line would mislead. */
  private static IrModule readable(Supplier<IrModule> reading) {
    try {
      return reading.get();
    } catch (SyntaxException e) {
      String cause = e.diagnostic().cause();
      String advice =
          "\nThe dump of a function lacks its types. Paste them above it, or give opt "
              + WHOLE
              + ".";
      throw Errors.syntax(
          "the dump cannot be read: %s\n%s%s"
              .formatted(
                  cause, e.diagnostic().lineText(), cause.contains(" = type") ? advice : ""));
    }
  }
}
