package dev.philab.experiment;

import dev.philab.diff.ModuleDiff;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What it takes to show that one module refines another. A {@link Prover} sees one function, and
 * takes each call for an event. So every changed function needs its own proof, and nothing else may
 * have changed.
 *
 * @param functions those to prove, which differ by more than names
 * @param beyondProof the changes that no such proof covers: a reason for each, by its subject
 * @param leftOut the changed functions that are not in scope
 */
public record ProofScope(
    List<GlobalSymbol> functions, Map<String, String> beyondProof, List<GlobalSymbol> leftOut) {
  private static final String LOCALLY_UNNAMED = "local_unnamed_addr";

  public ProofScope {
    functions = List.copyOf(functions);
    beyondProof = Collections.unmodifiableMap(new LinkedHashMap<>(beyondProof));
    leftOut = List.copyOf(leftOut);
  }

  /** All that differs between two modules. */
  public static ProofScope of(IrModule first, IrModule second) {
    return within(first, second, symbol -> true);
  }

  /** All that differs in a function, and in what it may call or read in either module. */
  public static ProofScope of(IrModule first, IrModule second, GlobalSymbol function) {
    Set<GlobalSymbol> needed = new HashSet<>(neededBy(first, function));
    needed.addAll(neededBy(second, function));
    return within(first, second, needed::contains);
  }

  /** A call through a pointer may lead to any function whose address is taken. */
  private static List<GlobalSymbol> neededBy(IrModule module, GlobalSymbol function) {
    References references = new References(module);
    List<GlobalSymbol> needed = new ArrayList<>(references.reachableFrom(function));
    if (needed.stream()
        .flatMap(symbol -> module.function(symbol).stream())
        .flatMap(each -> each.instructions().stream())
        .anyMatch(each -> each instanceof Call call && !(call.callee() instanceof GlobalSymbol))) {
      module.functions().stream()
          .map(Function::symbol)
          .filter(references::isAddressTaken)
          .forEach(symbol -> needed.addAll(references.reachableFrom(symbol)));
    }
    return needed;
  }

  private static ProofScope within(
      IrModule first, IrModule second, Predicate<GlobalSymbol> isNeeded) {
    ModuleDiff diff = new ModuleDiff(first, second);
    List<GlobalSymbol> functions = new ArrayList<>();
    List<GlobalSymbol> leftOut = new ArrayList<>();
    Map<String, String> beyondProof = new LinkedHashMap<>();
    for (GlobalSymbol symbol : diff.changed()) {
      if (isNeeded.test(symbol)) {
        obstacle(first, second, symbol)
            .ifPresentOrElse(
                reason -> beyondProof.put(symbol.reference(), reason), () -> functions.add(symbol));
      } else {
        leftOut.add(symbol);
      }
    }
    for (String subject : diff.otherChanges()) {
      if (subject.startsWith("@")) {
        List<Global> versions =
            Stream.of(first, second).flatMap(module -> module.find(subject).stream()).toList();
        if (versions.stream().map(Global::symbol).anyMatch(isNeeded) && !isHarmless(versions)) {
          beyondProof.put(subject, change(first, second, subject));
        }
      } else if (!subject.startsWith("!") || subject.equals("!llvm.module.flags")) {
        beyondProof.put(subject, "the two modules differ in it");
      }
    }
    return new ProofScope(functions, beyondProof, leftOut);
  }

  /** Why the two versions of a function cannot be given to the prover. */
  private static Optional<String> obstacle(IrModule first, IrModule second, GlobalSymbol symbol) {
    Function before = first.function(symbol).filter(each -> !each.isDeclaration()).orElse(null);
    Function after = second.function(symbol).filter(each -> !each.isDeclaration()).orElse(null);
    if (before == null || after == null) {
      return Optional.of("only the " + (after == null ? "first" : "second") + " defines it");
    } else if (!before.type().equals(after.type())) {
      return Optional.of("its type was " + before.type() + " and is " + after.type());
    } else if (!linking(before).equals(linking(after))) {
      return Optional.of(
          "its linkage, calling convention, personality or other property has changed");
    } else if (after.properties().qualifiers().contains(LOCALLY_UNNAMED)
        && !before.properties().qualifiers().contains(LOCALLY_UNNAMED)
        && new References(second).isAddressTaken(symbol)) {
      return Optional.of(
          "it has gained " + LOCALLY_UNNAMED + ", but the module may compare its address");
    }
    return Optional.empty();
  }

  /** LLVM's passes add {@code local_unnamed_addr} where the module does not compare an address. */
  private static List<Object> linking(Function function) {
    return List.of(
        function.properties().linkage(),
        function.properties().qualifiers().stream()
            .filter(word -> !word.equals(LOCALLY_UNNAMED))
            .toList(),
        function.properties().clauses());
  }

  /**
   * A declaration that only one side has is used only by code that has changed. The attributes of
   * an intrinsic are LLVM's, whatever is written.
   */
  private static boolean isHarmless(List<Global> versions) {
    Global one = versions.get(0);
    if (versions.size() == 1) {
      return one instanceof Function
          || (one instanceof GlobalVariable variable && variable.initializer() == null);
    }
    return one instanceof Function before
        && versions.get(1) instanceof Function after
        && Intrinsic.isReserved(before.name())
        && before.type().equals(after.type());
  }

  private static String change(IrModule first, IrModule second, String global) {
    if (first.find(global).isEmpty() || second.find(global).isEmpty()) {
      return "only the " + (second.find(global).isEmpty() ? "first" : "second") + " defines it";
    }
    return first.find(global).orElseThrow() instanceof Function
        ? "its declaration has changed"
        : "its definition has changed";
  }
}
