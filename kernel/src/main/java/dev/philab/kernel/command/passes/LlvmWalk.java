package dev.philab.kernel.command.passes;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.philab.diff.Lineage;
import dev.philab.diff.Matching;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Names;
import dev.philab.kernel.command.LlvmTool;
import dev.philab.kernel.view.DiffView;
import dev.philab.kernel.view.PassHistory;
import dev.philab.kernel.view.PassHistory.Step;
import dev.philab.kernel.view.PassHistory.Tally;
import dev.philab.kernel.view.PipelineView;
import dev.philab.kernel.view.Prose;
import dev.philab.llvm.OptPasses;
import dev.philab.support.Interrupts;
import dev.philab.text.IrParser;
import dev.philab.text.IrWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The way of some functions through one of opt's pipelines, from a run of its own.
 *
 * <p>opt numbers unnamed values afresh after each pass. So in this run they have names that show
 * their numbers: {@code %7} is {@code v7.}, where the dot keeps a copy, {@code v7.1}, from being
 * taken for {@code %71}. The command's result comes from a run without these names.
 */
final class LlvmWalk {
  /** Before it, only a dump of the whole module has all of the function after a loop pass. */
  private static final int FIRST_WITH_LOOP_FUNCTION_SCOPE = 20;

  private static final Pattern DERIVED_NAME = Pattern.compile("\\b((?:v|bb)\\d+\\.)\\.");

  /** A loop as opt 15, opt 18 and opt 22 name it. */
  private static final Pattern LOOP =
      Pattern.compile(".* containing: %(.*?)<header>.*|loop %(.*) in function .*|(.*)");

  /** Runs of these are not passes to a user. */
  static final Pattern PLUMBING = Pattern.compile(".*(<|VerifierPass|PrintModulePass|Adaptor).*");

  private static final String ELSEWHERE = "other passes";

  private final IrModule module;
  private final Map<String, Function> functions = new LinkedHashMap<>();

  /** For each function, the numbers that the names given here stand for. */
  private final Map<String, Map<String, String>> numbers = new HashMap<>();

  private final OptLog log;
  private final OptPassNames names;

  /** Runs opt, with the arguments of the real run. */
  LlvmWalk(
      LlvmTool opt,
      OptPasses listed,
      int version,
      List<String> arguments,
      IrModule module,
      List<Function> walked) {
    this.module = module;
    walked.forEach(function -> functions.put(function.symbol().name(), function));
    List<String> all = new ArrayList<>(arguments);
    all.add("-print-changed");
    all.add("-print-before-changed");
    all.add(
        version < FIRST_WITH_LOOP_FUNCTION_SCOPE
            ? "-print-module-scope"
            : "-print-loop-func-scope");
    String only = walked.get(0).symbol().name();
    if (walked.size() == 1 && !only.contains(",")) {
      all.add("-filter-print-funcs=" + only);
    }
    log = new OptLog(functions.keySet());
    opt.read("opt", all, IrWriter.backport(named(), version).text(), log::read);
    names = new OptPassNames(listed);
  }

  /** All functions get names, so that what is inlined from them can be followed too. */
  private IrModule named() {
    IrModule named = module.copy();
    for (Function function : module.definitions()) {
      Interrupts.poll();
      Map<String, String> labels = new HashMap<>();
      List<LocalValue> originals = function.values();
      List<LocalValue> copies = named.edit(function).values();
      for (int i = 0; i < originals.size(); i++) {
        if (originals.get(i).name().isEmpty()) {
          copies.get(i).setName(originals.get(i).stem() + ".");
          labels.put(copies.get(i).name(), originals.get(i).reference());
        }
      }
      if (function.equals(functions.get(function.symbol().name()))) {
        numbers.put(function.symbol().name(), labels);
      }
    }
    return named;
  }

  /**
   * The view, beside the real run's result.
   *
   * @throws SyntaxException if a dump cannot be read
   */
  PipelineView view(DiffView total, IrModule result, @Nullable GlobalSymbol only) {
    IrModule preamble = IrParser.parse(log.preamble());
    List<PassHistory> histories = new ArrayList<>();
    Set<String> busy = new HashSet<>();
    log.functions()
        .forEach(
            (name, changes) -> {
              busy.addAll(suspects(name, changes, result));
              if (!changes.list.isEmpty()) {
                histories.add(history(name, changes, preamble, result));
              }
            });
    Set<String> passes = new LinkedHashSet<>();
    histories.forEach(history -> history.steps().forEach(step -> passes.add(step.pass())));
    // A pass that changed only globals has not changed nothing, though it left a function alone.
    log.passes().stream()
        .filter(pass -> !busy.contains(pass) && !PLUMBING.matcher(pass).matches())
        .filter(pass -> only != null || !log.changedSomething(pass))
        .forEach(pass -> passes.add(names.of(pass)));
    return new PipelineView(total, List.copyOf(passes), histories, only);
  }

  /** The passes that changed or deleted the function, or may have. */
  private Set<String> suspects(String name, OptLog.Changes changes, IrModule result) {
    Set<String> suspects = new HashSet<>();
    for (OptLog.Change change : changes.list) {
      suspects.addAll(change.passes().isEmpty() ? log.callGraphPasses() : change.passes());
    }
    if (noteOnEnd(requireNonNull(functions.get(name)).symbol(), result).isPresent()) {
      suspects.addAll(
          changes.deletedBy == null ? log.callGraphPasses() : Set.of(changes.deletedBy));
    }
    return suspects;
  }

  private PassHistory history(
      String name, OptLog.Changes changes, IrModule preamble, IrModule result) {
    List<IrModule> modules =
        Stream.concat(Stream.of(changes.start), changes.list.stream().map(OptLog.Change::after))
            .map(text -> text.parse(preamble, module))
            .toList();
    List<Function> dumps = modules.stream().map(each -> each.definitions().get(0)).toList();
    Lineage lineage = Lineage.ofTexts(dumps, each -> label(name, each));
    List<String> passes = changes.list.stream().map(this::passesOf).toList();
    List<String> labels = PassHistory.numbered(passes);
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < passes.size(); i++) {
      Matching matching = lineage.matching(i, i + 1);
      // The third run of a pass on one function need not be its third on another.
      String row = functions.size() == 1 ? labels.get(i) : passes.get(i);
      String remark = remark(name, changes.list.get(i), dumps.get(i + 1), matching.later());
      steps.add(new Step(row, labels.get(i), Tally.of(matching), remark, true));
    }
    GlobalSymbol symbol = requireNonNull(functions.get(name)).symbol();
    List<String> notes =
        noteOnEnd(symbol, result)
            .or(
                () ->
                    noteOnLabels(
                        lineage.versions().get(steps.size()),
                        result.function(symbol).orElseThrow()))
            .stream()
            .toList();
    return new PassHistory(symbol, steps, () -> new PassHistory.Versions(lineage, modules, notes));
  }

  /** {@code v7.} is shown as {@code %7} again, and {@code v7..lcssa} as {@code %v7.lcssa}. */
  private String label(String function, String name) {
    return requireNonNull(numbers.get(function))
        .getOrDefault(name, "%" + Names.quote(DERIVED_NAME.matcher(name).replaceAll("$1")));
  }

  private String passesOf(OptLog.Change change) {
    return change.passes().isEmpty()
        ? ELSEWHERE
        : Prose.some(change.passes().stream().map(names::of).toList());
  }

  /** Says which loop the pass ran on, if any. The shown function is a copy of the dump. */
  private static String remark(String name, OptLog.Change change, Function dump, Function shown) {
    if (change.passes().isEmpty()) {
      return "A pass did this while it ran on another function.";
    }
    Matcher loop = LOOP.matcher(change.unit());
    if (change.unit().equals(name) || !loop.matches()) {
      return "";
    }
    return Stream.of(1, 2, 3)
        .map(loop::group)
        .filter(
            header -> header != null && !header.isEmpty() && !Character.isDigit(header.charAt(0)))
        .flatMap(header -> dump.find(header).filter(BasicBlock.class::isInstance).stream())
        .map(
            header ->
                "It ran on the loop of "
                    + shown.blockWithId(header.id()).orElseThrow().reference()
                    + ".")
        .collect(joining());
  }

  /** What to say of a function that the result does not define. */
  Optional<String> noteOnEnd(GlobalSymbol symbol, IrModule result) {
    if (result.function(symbol).filter(function -> !function.isDeclaration()).isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        Optional.ofNullable(log.functions().get(symbol.name()))
            .map(changes -> changes.deletedBy)
            .map(pass -> "In the end " + names.of(pass) + " deletes or renames " + symbol + ".")
            .orElse(
                "In the end " + symbol + " is deleted, as when all its calls have been inlined."));
  }

  private static Optional<String> noteOnLabels(Function last, Function result) {
    if (!LlvmCommand.opcodes(last).equals(LlvmCommand.opcodes(result))
        || last.values().size() != result.values().size()) {
      return Optional.of(
          "These steps are from a second run of opt, whose result differs from the first's.");
    }
    List<LocalValue> shown = last.values();
    List<LocalValue> kept = result.values();
    return IntStream.range(0, shown.size())
        .filter(i -> !shown.get(i).reference().equals(kept.get(i).reference()))
        .mapToObj(
            i ->
                "opt renumbers values, and these steps do not: for example, %s here is %s in the result."
                    .formatted(shown.get(i).reference(), kept.get(i).reference()))
        .findFirst();
  }
}
