package dev.philab.text;

import static java.util.stream.Collectors.joining;

import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Numbers the sets of function attributes in a module, for printing as {@code #N}. */
final class AttributeGroups {
  private final Map<AttributeSet, Integer> numbers = new LinkedHashMap<>();

  AttributeGroups(IrModule module) {
    this(Map.of(), module);
  }

  /** After those that are known, in LLVM's order: those of globals first, then those of calls. */
  private AttributeGroups(Map<AttributeSet, Integer> known, IrModule module) {
    numbers.putAll(known);
    for (Global global : module.globals()) {
      if (global instanceof GlobalVariable variable) {
        reference(variable.attributes());
      }
    }
    module.functions().forEach(function -> reference(function.header().attributes().function()));
    for (Function function : module.definitions()) {
      for (BasicBlock block : function.blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          if (at instanceof Call call) {
            reference(call.attributes().function());
          }
        }
      }
    }
  }

  AttributeGroups extendedTo(IrModule other) {
    return new AttributeGroups(numbers, other);
  }

  /** A space and {@code #N}, or nothing for no attributes. */
  String reference(AttributeSet attributes) {
    return attributes.isEmpty()
        ? ""
        : " #" + numbers.computeIfAbsent(attributes, unused -> numbers.size());
  }

  List<String> definitions() {
    List<String> lines = new ArrayList<>();
    numbers.forEach(
        (attributes, number) -> {
          String inside =
              attributes.all().stream().map(AttributeGroups::inGroup).collect(joining(" "));
          lines.add("attributes #" + number + " = { " + inside + " }");
        });
    return lines;
  }

  private static String inGroup(Attribute attribute) {
    return attribute.is(AttributeKind.ALIGN) || attribute.is(AttributeKind.ALIGNSTACK)
        ? attribute.name() + "=" + attribute.argument()
        : attribute.toString();
  }
}
