package dev.philab.experiment;

import dev.philab.ir.Call;
import dev.philab.ir.Constant;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Which globals of a module name which others, in their code or their initializers. */
final class References {
  private final Map<GlobalSymbol, Set<GlobalSymbol>> named = new HashMap<>();
  private final Map<GlobalSymbol, Set<GlobalSymbol>> users = new HashMap<>();
  private final Set<GlobalSymbol> addressTaken = new HashSet<>();

  References(IrModule module) {
    for (Global global : module.globals()) {
      Interrupts.poll();
      if (global instanceof Function function) {
        function.instructions().forEach(instruction -> add(global, instruction));
      } else if (global instanceof GlobalVariable variable && variable.initializer() != null) {
        addAddresses(global, variable.initializer());
      } else if (global instanceof GlobalAlias alias) {
        addAddresses(global, alias.target());
      }
    }
  }

  private void add(Global user, Instruction instruction) {
    List<Value> operands = new ArrayList<>(instruction.operands());
    if (instruction instanceof Call call && call.callee() instanceof GlobalSymbol callee) {
      link(user, callee);
      operands.remove(callee);
    }
    operands.forEach(operand -> addAddresses(user, operand));
  }

  private void addAddresses(Global user, Value operand) {
    for (Constant constant : Constant.partsOf(operand)) {
      if (constant instanceof GlobalSymbol symbol) {
        link(user, symbol);
        addressTaken.add(symbol);
      }
    }
  }

  private void link(Global user, GlobalSymbol symbol) {
    named.computeIfAbsent(user.symbol(), unused -> new LinkedHashSet<>()).add(symbol);
    users.computeIfAbsent(symbol, unused -> new LinkedHashSet<>()).add(user.symbol());
  }

  /** Whether it is used other than as the callee of a call. */
  boolean isAddressTaken(GlobalSymbol symbol) {
    return addressTaken.contains(symbol);
  }

  /** Whether it is used, and only as the callee of calls. */
  boolean isCalledOnly(GlobalSymbol symbol) {
    return users.containsKey(symbol) && !isAddressTaken(symbol);
  }

  /** A global and all that it leads to, nearest first. */
  List<GlobalSymbol> reachableFrom(GlobalSymbol start) {
    return search(start, named, symbol -> false);
  }

  /** The globals that meet a test and lead to another through none that does, nearest first. */
  List<GlobalSymbol> nearestUsers(GlobalSymbol start, Predicate<GlobalSymbol> test) {
    return search(start, users, test).stream().filter(test).toList();
  }

  private static List<GlobalSymbol> search(
      GlobalSymbol start,
      Map<GlobalSymbol, Set<GlobalSymbol>> edges,
      Predicate<GlobalSymbol> isEnd) {
    List<GlobalSymbol> found = new ArrayList<>(List.of(start));
    Set<GlobalSymbol> seen = new HashSet<>(found);
    for (int i = 0; i < found.size(); i++) {
      if (!isEnd.test(found.get(i))) {
        edges.getOrDefault(found.get(i), Set.of()).stream().filter(seen::add).forEach(found::add);
      }
    }
    return found;
  }
}
