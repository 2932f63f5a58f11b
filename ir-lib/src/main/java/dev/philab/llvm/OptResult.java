package dev.philab.llvm;

import dev.philab.diff.Matching;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataTable;
import dev.philab.pass.Analyses;
import dev.philab.pass.PassContext;
import dev.philab.text.IrPrinter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What opt made of a batch. It puts each new body into its function, with what that body needs. */
final class OptResult {
  private final OptBatch batch;
  private final IrModule output;

  /** The members whose bodies differ. */
  private final List<NewBody> changes = new ArrayList<>();

  private final List<PassContext> toRetryAlone = new ArrayList<>();

  private record NewBody(PassContext member, Function sent, Function result) {
    IrModule module() {
      return member.analyses().module();
    }
  }

  OptResult(OptBatch batch, IrModule output) {
    this.batch = batch;
    this.output = output;
    IrPrinter before = IrPrinter.of(batch.module());
    IrPrinter after = before.alongside(output);
    Set<GlobalSymbol> copies =
        batch.copies().stream().map(Function::symbol).collect(Collectors.toSet());
    for (int i = 0; i < batch.copies().size(); i++) {
      Function sent = batch.copies().get(i);
      Function result = resultOf(sent).orElse(null);
      if (result != null) {
        NewBody change = new NewBody(batch.members().get(i), sent, result);
        LifetimeMarkers.fit(result, change.module());
        if (ImpliedAlignments.occurIn(sent)) {
          ImpliedAlignments.leaveOut(result, change.module().dataLayout());
        }
        if (batch.members().size() > 1 && showsTheBatch(change, copies)) {
          toRetryAlone.add(change.member());
        } else if (!lines(before, comparable(sent)).equals(lines(after, result))) {
          changes.add(change);
        }
      }
    }
  }

  /** Why the bodies cannot be taken back, if they cannot. */
  Optional<String> obstacle() {
    if (!new HashSet<>(batch.module().preamble().namedTypes())
        .containsAll(output.preamble().namedTypes())) {
      return Optional.of("its output has a new struct type");
    }
    if (batch.copies().stream().anyMatch(sent -> resultOf(sent).isEmpty())) {
      return Optional.of("its output does not define the function");
    }
    return Optional.empty();
  }

  /**
   * What opt has changed outside the bodies that they may rely on, and that cannot be taken back.
   *
   * @param input the module of the batch, in our spelling or in opt's
   */
  Optional<String> changeOutside(IrModule input) {
    for (NewBody change : changes) {
      for (GlobalSymbol symbol : surroundings(change)) {
        Global before = input.global(symbol).orElse(null);
        if (before == null || LifetimeMarkers.isMarker(symbol)) {
          continue;
        }
        if (!GlobalChanges.isHarmless(before, output.global(symbol))) {
          return Optional.of("it changes " + symbol + ", and only a body can be taken back");
        }
      }
      Optional<String> dropped =
          Stream.concat(Stream.of(change.sent().symbol()), GlobalUses.named(change.sent()))
              .distinct()
              .flatMap(symbol -> droppedAttribute(input, symbol).stream())
              .findFirst();
      if (dropped.isPresent()) {
        return dropped;
      }
    }
    return Optional.empty();
  }

  /** The members that {@link #apply} leaves as they are, since each needs a call of its own. */
  List<PassContext> toRetryAlone() {
    return toRetryAlone;
  }

  void apply() {
    MetadataTable metadata = metadata();
    for (NewBody change : changes) {
      IrModule module = change.module();
      newGlobals(change).forEach(module::put);
      for (GlobalSymbol symbol : surroundings(change)) {
        output.variable(symbol).ifPresent(theirs -> GlobalChanges.raiseAlignment(module, theirs));
      }
      if (!module.metadata().equals(metadata)) {
        module.setMetadata(metadata);
      }
      Analyses analyses = change.member().analyses();
      analyses.dropMemorySsa();
      replaceBody(analyses.function(), change.sent(), change.result());
    }
  }

  private Optional<String> droppedAttribute(IrModule input, GlobalSymbol symbol) {
    Function before = input.function(symbol).orElse(null);
    Function after = output.function(symbol).orElse(null);
    // The attributes of an intrinsic are fixed by the version of LLVM.
    if (before == null || after == null || Intrinsic.isReserved(symbol.name())) {
      return Optional.empty();
    }
    return DroppedAttributes.first(before, after)
        .map(
            lost ->
                "it drops '" + lost + "' from " + symbol + ", and only a body can be taken back");
  }

  private Optional<Function> resultOf(Function sent) {
    return output
        .function(sent.symbol())
        .filter(result -> !result.isDeclaration() && result.type().equals(sent.type()));
  }

  /**
   * Whether a result refers to a copy, or may come of its new name. It is by name that LLVM keeps
   * {@code calloc} from calling itself and {@code memset} from calling {@code llvm.memset}, and it
   * names the table of a switch after the function.
   */
  private boolean showsTheBatch(NewBody change, Set<GlobalSymbol> copies) {
    Set<GlobalSymbol> reached = GlobalUses.reached(output, change.result());
    if (!Collections.disjoint(reached, copies)) {
      return true;
    }
    GlobalSymbol own = change.member().analyses().function().symbol();
    if (own.equals(change.sent().symbol())) {
      return false;
    }
    reached.removeAll(GlobalUses.reached(batch.module(), change.sent()));
    return GlobalUses.named(change.result()).anyMatch(own::equals)
        || reached.stream()
            .map(GlobalSymbol::name)
            .anyMatch(
                name ->
                    name.contains(change.sent().name())
                        || name.startsWith("llvm." + own.name() + "."));
  }

  /** The function, and what it leads to or led to: opt may have folded a use away. */
  private Set<GlobalSymbol> surroundings(NewBody change) {
    Set<GlobalSymbol> symbols = GlobalUses.reached(batch.module(), change.sent());
    symbols.addAll(GlobalUses.reached(output, change.result()));
    symbols.add(change.sent().symbol());
    return symbols;
  }

  private Function comparable(Function sent) {
    if (!ImpliedAlignments.occurIn(sent)) {
      return sent;
    }
    Function copy = sent.copy();
    ImpliedAlignments.leaveOut(copy, batch.module().dataLayout());
    return copy;
  }

  private static void replaceBody(Function function, Function sent, Function result) {
    Matching matching = Matching.trustingNames(sent, result);
    function.replaceBody(
        result,
        value ->
            matching
                .partner(value)
                .<LocalValue>flatMap(
                    old ->
                        old instanceof BasicBlock
                            ? function.blockWithId(old.id())
                            : function.valueWithId(old.id())));
  }

  private static List<String> lines(IrPrinter printer, Function function) {
    return Stream.concat(
            function.blocks().stream().map(BasicBlock::name),
            function.instructions().stream().map(printer::print))
        .toList();
  }

  /** The table that was sent, with the nodes that opt has made. */
  private MetadataTable metadata() {
    MetadataTable sent = batch.module().metadata();
    NavigableMap<Integer, Metadata.Node> all = new TreeMap<>(sent.numbered());
    output.metadata().numbered().forEach(all::putIfAbsent);
    return all.size() == sent.numbered().size() ? sent : new MetadataTable(sent.named(), all);
  }

  /** What a body leads to and the module lacks: an intrinsic, say, or the table of a switch. */
  private List<Global> newGlobals(NewBody change) {
    return GlobalUses.reached(output, change.result()).stream()
        .filter(symbol -> change.module().global(symbol).isEmpty())
        .map(symbol -> output.global(symbol).orElseThrow())
        .toList();
  }
}
