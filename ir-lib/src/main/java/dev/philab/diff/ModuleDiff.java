package dev.philab.diff;

import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Metadata;
import dev.philab.ir.Preamble;
import dev.philab.ir.StructType;
import dev.philab.support.Interrupts;
import dev.philab.text.IrPrinter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Compares two modules, which need not be related or valid. Globals pair by name. A function is
 * compared when it is first asked for, so the modules must not change meanwhile.
 */
public final class ModuleDiff {
  private static final Pattern LABEL_COMMENT =
      Pattern.compile("(?m)^((?:\"[^\"]*\"|[^\\s\"]+):) +;.*$");

  private final IrModule earlier;
  private final IrModule later;
  private final IrModule relabelled;
  private final IrPrinter earlierPrinter;
  private final IrPrinter laterPrinter;
  private final MetadataMatcher metadata;
  private final Map<GlobalSymbol, Optional<Relabelling>> relabellings = new HashMap<>();
  private final Map<GlobalSymbol, FunctionDiff> functions = new HashMap<>();

  /** Related modules share the functions that did not change, which then need no printing. */
  private final List<GlobalSymbol> unshared;

  /** Compares {@code earlier} with {@code later}. */
  public ModuleDiff(IrModule earlier, IrModule later) {
    this.earlier = earlier;
    this.later = later;
    metadata = new MetadataMatcher(earlier, later);
    unshared =
        Stream.concat(later.definitions().stream(), earlier.definitions().stream())
            .map(Function::symbol)
            .distinct()
            .filter(symbol -> !earlier.global(symbol).equals(later.global(symbol)))
            .toList();
    // A blockaddress is printed with the label that the block has in the module.
    relabelled = earlier.copy();
    for (Function function : earlier.definitions()) {
      if (function.hasAddressTakenBlock()) {
        relabelling(function.symbol()).ifPresent(each -> relabelled.put(each.function()));
      }
    }
    earlierPrinter = IrPrinter.of(relabelled);
    // Erasing the last call with some attributes would otherwise renumber the groups of others.
    laterPrinter = earlierPrinter.alongside(later);
  }

  /** The module in which to print the earlier side's {@linkplain Relabelling relabelled} code. */
  public IrModule earlierContext() {
    return relabelled;
  }

  /** The function of this name, which either module may lack or only declare. */
  public FunctionDiff function(GlobalSymbol symbol) {
    return functions.computeIfAbsent(symbol, this::compare);
  }

  private FunctionDiff compare(GlobalSymbol symbol) {
    Optional<Relabelling> relabelling = relabelling(symbol);
    matchAttachments(symbol);
    String text =
        text(
            relabelling.map(Relabelling::function).or(() -> earlier.function(symbol)),
            earlierPrinter);
    String renumbered = metadata.renumbered(text);
    return new FunctionDiff(
        renumbered,
        text(later.function(symbol), laterPrinter),
        relabelling,
        !renumbered.equals(text));
  }

  private static String text(Optional<Function> function, IrPrinter printer) {
    return withoutPredecessors(function.map(printer::print).orElse(""));
  }

  /** Drops the {@code ; preds} comments. They change only with a branch, which a diff shows. */
  public static String withoutPredecessors(String assembly) {
    return LABEL_COMMENT.matcher(assembly).replaceAll("$1");
  }

  /** Empty unless both modules have a body for the function, and do not share it. */
  public Optional<Relabelling> relabelling(GlobalSymbol symbol) {
    return relabellings.computeIfAbsent(
        symbol,
        unused -> {
          Function old = definition(earlier, symbol).orElse(null);
          Function current = definition(later, symbol).orElse(null);
          if (old == null || current == null || old.equals(current)) {
            return Optional.empty();
          }
          Matching matching = Matching.of(old, current);
          for (Instruction instruction : old.instructions()) {
            if (matching.partner(instruction).orElse(null) instanceof Instruction partner) {
              metadata.match(instruction, partner);
            }
          }
          return Optional.of(new Relabelling(matching));
        });
  }

  private void matchAttachments(GlobalSymbol symbol) {
    Global old = earlier.global(symbol).orElse(null);
    Global current = later.global(symbol).orElse(null);
    if (old != null && current != null) {
      metadata.match(old.properties().attachments(), current.properties().attachments());
    }
  }

  private static Optional<Function> definition(IrModule module, GlobalSymbol symbol) {
    return module.function(symbol).filter(function -> !function.isDeclaration());
  }

  /** The functions that differ by more than names, or that only one side defines. */
  public List<GlobalSymbol> changed() {
    return unshared.stream()
        .filter(symbol -> differsInSize(symbol) || function(symbol).isChanged())
        .toList();
  }

  /** The functions that differ only in names, or in the order of PHIs. */
  public List<GlobalSymbol> renamed() {
    return unshared.stream()
        .filter(symbol -> !differsInSize(symbol))
        .filter(
            symbol -> {
              FunctionDiff diff = function(symbol);
              return !diff.isChanged() && (diff.isRenamed() || diff.isReordered());
            })
        .toList();
  }

  private boolean differsInSize(GlobalSymbol symbol) {
    Interrupts.poll();
    return size(earlier, symbol) != size(later, symbol);
  }

  /** The number of instructions, or -1 for no body. */
  private static int size(IrModule module, GlobalSymbol symbol) {
    return module.global(symbol).orElse(null) instanceof Function function
            && !function.isDeclaration()
        ? function.instructionCount()
        : -1;
  }

  /**
   * What differs outside the bodies of functions, each in a word or two: "@g", "the target". The
   * name of the source file does not count, and neither does the order of globals.
   */
  public List<String> otherChanges() {
    List<String> changes = new ArrayList<>();
    Stream.concat(later.globals().stream(), earlier.globals().stream())
        .map(Global::symbol)
        .filter(symbol -> !isShared(symbol))
        .filter(
            symbol -> definition(earlier, symbol).isEmpty() && definition(later, symbol).isEmpty())
        .map(GlobalSymbol::reference)
        .distinct()
        .filter(this::differs)
        .forEach(changes::add);
    addChanges(earlier.preamble(), later.preamble(), changes);
    Stream.of(later, earlier)
        .flatMap(module -> module.metadata().named().keySet().stream())
        .distinct()
        .filter(this::namedMetadataDiffers)
        .forEach(name -> changes.add("!" + name));
    return changes;
  }

  @SuppressWarnings(
      "ReferenceEquality") // Related modules share it, which saves printing the types.
  private static void addChanges(Preamble old, Preamble current, List<String> changes) {
    if (old == current) {
      return;
    }
    Map<String, String> bodies = new HashMap<>();
    old.namedTypes().forEach(type -> bodies.put(type.toString(), type.body()));
    for (StructType type : current.namedTypes()) {
      String body = type.body();
      if (!bodies.getOrDefault(type.toString(), body).equals(body)) {
        changes.add("the type " + type);
      }
    }
    if (!old.triple().equals(current.triple()) || !old.dataLayout().equals(current.dataLayout())) {
      changes.add("the target");
    }
    if (!old.inlineAsm().equals(current.inlineAsm())) {
      changes.add("the module's assembly");
    }
    if (!old.comdats().equals(current.comdats())) {
      changes.add("comdats");
    }
  }

  /** Whether both modules have this very global, and mean the same by its metadata. */
  private boolean isShared(GlobalSymbol symbol) {
    return metadata.isSameTable() && earlier.global(symbol).equals(later.global(symbol));
  }

  private boolean differs(String reference) {
    Global old = earlier.find(reference).orElse(null);
    Global current = later.find(reference).orElse(null);
    if (old == null || current == null) {
      return true;
    }
    matchAttachments(old.symbol());
    return !metadata.renumbered(earlierPrinter.print(old)).equals(laterPrinter.print(current));
  }

  private boolean namedMetadataDiffers(String name) {
    List<Metadata> old = earlier.metadata().named().getOrDefault(name, List.of());
    List<Metadata> current = later.metadata().named().getOrDefault(name, List.of());
    metadata.matchInOrder(old, current);
    return !metadata
        .renumbered(new Metadata.Node("", old, false).text(earlier))
        .equals(new Metadata.Node("", current, false).text(later));
  }
}
