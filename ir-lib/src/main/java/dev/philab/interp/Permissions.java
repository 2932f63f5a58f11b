package dev.philab.interp;

import dev.philab.interp.Memory.Access;
import dev.philab.ir.AttributeList;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import java.util.List;

/**
 * What the attributes of a call and its callee leave it free to do. The alias analysis reads the
 * same attributes; this does not ask it, so that a fault there cannot hide itself.
 */
final class Permissions {
  private final List<AttributeList> lists;

  Permissions(Call call, Function callee) {
    this.lists = List.of(call.attributes(), callee.header().attributes());
  }

  boolean has(String attribute) {
    return lists.stream().anyMatch(list -> list.function().has(attribute));
  }

  boolean parameterHas(int index, String attribute) {
    return lists.stream().anyMatch(list -> list.parameter(index).has(attribute));
  }

  /** Whether the result is new memory that no one else can reach, like that of {@code malloc}. */
  boolean allocates() {
    return lists.stream().anyMatch(list -> list.result().has("noalias"));
  }

  boolean writeAnything() {
    return has("noreturn")
        || allows("argmem", Access.WRITE)
        || allows("inaccessiblemem", Access.WRITE)
        || elsewhere(Access.WRITE);
  }

  /** Whether it may read, or write, through an argument. */
  boolean through(int index, Access action) {
    boolean copied = action == Access.WRITE && parameterHas(index, "byval");
    return allows("argmem", action)
        && !copied
        && !parameterHas(index, "readnone")
        && !parameterHas(index, forbidding(action));
  }

  /** Whether it may read, or write, globals and other memory that it was not passed. */
  boolean elsewhere(Access action) {
    return allows("", action) && !has("argmemonly") && !has("inaccessiblemem_or_argmemonly");
  }

  private boolean allows(String location, Access action) {
    if (has("readnone")
        || has(forbidding(action))
        || (has("inaccessiblememonly") && !location.equals("inaccessiblemem"))) {
      return false;
    }
    String word = action == Access.READ ? "read" : "write";
    return lists.stream()
        .flatMap(list -> list.function().get("memory").stream())
        .allMatch(memory -> access(memory.argument(), location).contains(word));
  }

  private static String forbidding(Access action) {
    return action == Access.READ ? "writeonly" : "readonly";
  }

  /** In {@code read, argmem: readwrite}, the entry for a location or else the one for the rest. */
  private static String access(String entries, String location) {
    String found = "none";
    for (String entry : entries.split(",", -1)) {
      if (!entry.contains(":") || entry.strip().startsWith(location + ":")) {
        found = entry.substring(entry.indexOf(':') + 1);
      }
    }
    return found;
  }
}
