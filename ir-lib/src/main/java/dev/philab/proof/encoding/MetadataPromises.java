package dev.philab.proof.encoding;

import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Metadata;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The metadata that may make an instruction undefined and that the formulas do not check, such as
 * {@code !tbaa}. The second version may have it only where the first has it.
 */
final class MetadataPromises {
  private static final Set<String> NO_PROMISE =
      Set.of(
          "range",
          "nonnull",
          "noundef",
          "align",
          "dereferenceable",
          "dereferenceable_or_null",
          "nofpclass",
          "dbg",
          "DIAssignID",
          "prof",
          "annotation",
          "srcloc",
          "nontemporal",
          "nosanitize",
          "unpredictable",
          "heapallocsite");

  private static final int MAX_DEPTH = 12;

  private MetadataPromises() {}

  static List<String> of(Instruction instruction, IrModule module) {
    return instruction.attachments().stream()
        .filter(each -> !NO_PROMISE.contains(each.kind()))
        .map(each -> "!" + each.kind() + " " + text(each.node(), module))
        .toList();
  }

  /** Whether one of a store's promises is about the value too, not only about the address. */
  static boolean isOnValue(String promise) {
    return promise.startsWith("!invariant.group ") || promise.startsWith("!captures ");
  }

  /** Two modules may number their nodes differently, so only a distinct node goes by its number. */
  static String text(Metadata metadata, IrModule module) {
    return text(metadata, module, new HashMap<>(), 0);
  }

  private static String text(
      Metadata metadata, IrModule module, Map<Metadata, Integer> seen, int depth) {
    Optional<Metadata.Node> node = module.metadata().node(metadata);
    if (node.isEmpty() || depth == MAX_DEPTH) {
      return metadata.text(module);
    } else if (seen.containsKey(metadata)) {
      return "^" + seen.get(metadata);
    }
    seen.put(metadata, seen.size());
    return node.get().elements().stream()
        .map(element -> text(element, module, seen, depth + 1))
        .collect(
            Collectors.joining(
                ", ", node.get().isDistinct() ? metadata.text(module) + "{" : "{", "}"));
  }
}
