package dev.philab.llvm;

import dev.philab.ir.Attachment;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.BlockAddress;
import dev.philab.ir.Function;
import dev.philab.ir.FunctionHeader;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Names;
import dev.philab.pass.PassContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One module for one call of opt, with as many of some functions as fit together.
 *
 * <p>What opt makes of a function must not depend on which others are there. So each goes as an
 * external copy, which no other one calls; the originals are only declared; and no writable
 * variable is internal. A copy keeps its name, which some passes heed, unless another needs that.
 * Functions of different modules fit together if these agree on each global that they share, as
 * those of a search mostly do.
 */
final class OptBatch {
  private static final String SUFFIX = ".opt";

  /** globalopt would run what this lists, and write the effects into initializers. */
  private static final String CONSTRUCTORS = "llvm.global_ctors";

  private final IrModule module;
  private final List<PassContext> members = new ArrayList<>();
  private final List<PassContext> leftOver = new ArrayList<>();
  private final List<Function> copies = new ArrayList<>();

  /** Takes the first, and all others that fit. */
  OptBatch(List<PassContext> contexts) {
    IrModule first = contexts.get(0).analyses().module();
    IrModule merged = new IrModule(first.preamble());
    merged.setMetadata(first.metadata());
    Set<IrModule> known = new HashSet<>();
    Set<Attachment> subprograms = new HashSet<>();
    // A recursive function must keep its name, so that opt sees the recursion.
    boolean isAlone = isRecursive(contexts.get(0).analyses().function());
    for (PassContext context : contexts) {
      IrModule own = context.analyses().module();
      Function function = context.analyses().function();
      boolean fits =
          members.isEmpty()
              || (!isAlone
                  && !isRecursive(function)
                  && Collections.disjoint(subprograms, subprogram(function))
                  && (known.contains(own) || agrees(merged, own, function)));
      if (fits) {
        subprograms.addAll(subprogram(function));
        if (known.add(own)) {
          own.globals().stream()
              .filter(global -> merged.global(global.symbol()).isEmpty())
              .filter(global -> !global.name().equals(CONSTRUCTORS))
              .forEach(merged::put);
        }
      }
      (fits ? members : leftOver).add(context);
    }
    module = Outline.withoutBodies(merged);
    Set<GlobalSymbol> reached = new HashSet<>();
    members.forEach(each -> reached.addAll(GlobalUses.reached(module, each.analyses().function())));
    module.globals().forEach(global -> expose(global, reached.contains(global.symbol())));
    Map<String, Long> uses =
        members.stream()
            .map(member -> member.analyses().function().name())
            .collect(Collectors.groupingBy(name -> name, Collectors.counting()));
    for (PassContext member : members) {
      Function function = member.analyses().function();
      // If it may be replaced, it must not be inlined where opt makes a new call of its name.
      boolean keepsName =
          members.size() == 1
              || (uses.getOrDefault(function.name(), 0L) == 1
                  && !reached.contains(function.symbol())
                  && !member.analyses().module().isInterposable(function));
      copies.add(module.put(copy(function, keepsName ? function.symbol() : freeSymbol(function))));
    }
  }

  IrModule module() {
    return module;
  }

  List<PassContext> members() {
    return members;
  }

  /** What opt gets in the place of each member's function. Its values have the same ids. */
  List<Function> copies() {
    return copies;
  }

  /** Those that must go in another call. */
  List<PassContext> leftOver() {
    return leftOver;
  }

  /** What opt said, with the names that the user knows. */
  String withOwnNames(String said) {
    return said.replaceAll(Pattern.quote(SUFFIX) + "\\d+\\b", "");
  }

  /** The address of a block cannot follow a copy. */
  static boolean hasBlockAddresses(Function function) {
    return function.hasAddressTakenBlock()
        || GlobalUses.constants(function).anyMatch(BlockAddress.class::isInstance);
  }

  private static boolean isRecursive(Function function) {
    return GlobalUses.named(function).anyMatch(function.symbol()::equals);
  }

  /** Two functions may not have the same one. */
  private static List<Attachment> subprogram(Function function) {
    return function.properties().attachments().stream()
        .filter(each -> each.kind().equals("dbg"))
        .toList();
  }

  private static boolean agrees(IrModule merged, IrModule other, Function subject) {
    return merged.preamble().equals(other.preamble())
        && merged.metadata().equals(other.metadata())
        && other.globals().stream()
            .filter(global -> !global.symbol().equals(subject.symbol()))
            .allMatch(
                global ->
                    merged
                        .global(global.symbol())
                        .map(known -> looksAlike(known, global))
                        .orElse(true));
  }

  private static boolean looksAlike(Global one, Global other) {
    return one.equals(other)
        || (one instanceof Function first
            && other instanceof Function second
            && first.header().equals(second.header()));
  }

  /**
   * opt would take it that only the bodies which it sees write to an internal variable. It would
   * also delete a constant that they do not use, and might give its name to a new one.
   */
  private void expose(Global global, boolean isUsed) {
    if (global instanceof GlobalVariable variable
        && !(variable.isConstant() && isUsed)
        && variable.properties().linkage().isLocal()) {
      module.put(
          new GlobalVariable(
              variable.symbol(),
              variable.valueType(),
              variable.isConstant(),
              variable.initializer(),
              external(variable.properties()),
              variable.attributes()));
    }
  }

  private GlobalSymbol freeSymbol(Function function) {
    String name = function.symbol().name() + SUFFIX + copies.size();
    while (module.global(GlobalSymbol.named(name)).isPresent()) {
      name += "0";
    }
    return new GlobalSymbol(Names.quote(name), function.symbol().type());
  }

  /** Without {@code optnone}, which no pipeline heeds, and with names, which opt keeps. */
  private static Function copy(Function function, GlobalSymbol symbol) {
    AttributeList attributes = function.header().attributes();
    Function copy =
        function.copyAs(
            new FunctionHeader(
                symbol,
                function.type(),
                new AttributeList(
                    attributes.function().without(Set.of(AttributeKind.OPTNONE)),
                    attributes.result(),
                    attributes.parameters()),
                external(function.properties())));
    List<LocalValue> values = copy.values();
    List<String> names = values.stream().map(LocalValue::stem).toList();
    for (int i = 0; i < values.size(); i++) {
      values.get(i).setName(names.get(i));
    }
    return copy;
  }

  private static GlobalProperties external(GlobalProperties properties) {
    return new GlobalProperties(
        Linkage.EXTERNAL,
        properties.qualifiers(),
        properties.clauses().stream().filter(clause -> !clause.keyword().equals("comdat")).toList(),
        properties.attachments());
  }
}
