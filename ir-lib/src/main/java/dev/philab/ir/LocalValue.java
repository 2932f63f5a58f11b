package dev.philab.ir;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value that belongs to one function and knows its uses: an argument, a block or an instruction.
 *
 * <p>Once it is erased it still tells its id, name and type; nearly everything else throws {@link
 * UseAfterEraseException}.
 */
public abstract sealed class LocalValue implements Value permits Argument, BasicBlock, Instruction {
  static final int NO_NUMBER = -1;

  private final Type type;

  private @Nullable Use lastUse;
  private @Nullable Set<DebugRecord> debugUsers;
  private @Nullable String erasedBy;

  @Nullable Function function;
  @Nullable Use firstUse;
  int id = NO_NUMBER;
  String name = "";
  int preferredNumber = NO_NUMBER;
  int number = NO_NUMBER;

  /** Whether the name stands in for a number; see {@link LocalNumbers}. */
  boolean hasGeneratedName;

  /** The {@link Function#mark} of the function that this value was made in. Copies inherit it. */
  @Nullable Object origin;

  // The links and the position that a Chain keeps.
  @Nullable LocalValue before;
  @Nullable LocalValue after;
  int position;

  LocalValue(Type type) {
    this.type = type;
  }

  @Override
  public final Type type() {
    return type;
  }

  /**
   * A small number that never changes, is never reused and is the same in copies of the function.
   * Blocks count from 0 by themselves; arguments and instructions count from 0 together.
   */
  public final int id() {
    return id;
  }

  /**
   * Whether the two are one value, perhaps in different copies of a function. An id does not tell:
   * two copies give the same ids to the values that are added to them.
   */
  public final boolean isVersionOf(LocalValue other) {
    return origin != null
        && origin.equals(other.origin)
        && id == other.id
        && getClass() == other.getClass();
  }

  public final Function function() {
    checkAlive();
    if (function == null) {
      throw new IllegalStateException(this + " has not been inserted into a function");
    }
    return function;
  }

  /** The name without sigil or quotes; empty for a value that is known by a number. */
  public final String name() {
    return name;
  }

  /**
   * The number that the value answers to: 7 for {@code %7}, and still 7 when a move has made it
   * {@code %v7}.
   */
  public final OptionalInt number() {
    updateNumber();
    return LocalNumbers.hasNumber(this) && number != NO_NUMBER
        ? OptionalInt.of(number)
        : OptionalInt.empty();
  }

  /**
   * What to name other values after: the name, or {@code v7} for {@code %7} and {@code bb7} for
   * such a block.
   */
  public final String stem() {
    return name.isEmpty()
        ? (this instanceof BasicBlock ? "bb" : "v") + reference().substring(1)
        : name;
  }

  /** Renames the value. A name that is taken gets a number added. */
  public final void setName(String wanted) {
    beginEdit();
    if (!wanted.isEmpty() && type == SimpleType.VOID) {
      throw new IllegalArgumentException(this + " has no result to name");
    }
    if (function == null) {
      name = wanted;
    } else if (!wanted.equals(name)) {
      function.names.rename(this, wanted);
      function.numbers.noteNew(this);
    }
  }

  /** Asks that this unnamed value be printed as {@code %wanted}, if its neighbours allow that. */
  public final void preferNumber(int wanted) {
    beginEdit();
    preferredNumber = wanted;
    number = wanted;
    if (function != null) {
      function.numbers.notePreference(this);
    }
  }

  @Override
  public final String reference() {
    return appendSpelling(new StringBuilder().append('%')).toString();
  }

  /** Appends the {@link #reference()} without its {@code %} to a text, and returns that text. */
  public final StringBuilder appendSpelling(StringBuilder text) {
    if (!name.isEmpty()) {
      return text.append(Names.quote(name));
    }
    updateNumber();
    return number == NO_NUMBER ? text.append("<unnamed>") : text.append(number);
  }

  private void updateNumber() {
    if (function != null && !isErased()) {
      function.numbers.update();
    }
  }

  /** The uses, oldest first. The list is a copy, so they may be changed while it is walked. */
  public final List<Use> uses() {
    checkAlive();
    List<Use> uses = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next) {
      uses.add(use);
    }
    return uses;
  }

  /** The oldest use. With {@link Use#nextUse} it walks the uses without copying them. */
  public final @Nullable Use firstUse() {
    checkAlive();
    return firstUse;
  }

  /** The user of each of the {@link #uses}; an instruction is there once for each of its uses. */
  public final List<Instruction> users() {
    checkAlive();
    List<Instruction> users = new ArrayList<>();
    for (Use use = firstUse; use != null; use = use.next) {
      users.add(use.user());
    }
    return users;
  }

  public final boolean isUsed() {
    checkAlive();
    return firstUse != null;
  }

  /** The debug records that mention this value. */
  public final List<DebugRecord> debugUsers() {
    return debugUsers == null ? List.of() : List.copyOf(debugUsers);
  }

  /** Points every use and debug record at {@code replacement}, which must have the same type. */
  public final void replaceAllUsesWith(Value replacement) {
    beginEdit();
    checkOperand(replacement);
    checkSameType(this, replacement);
    if (!equals(replacement)) {
      while (firstUse != null) {
        firstUse.set(replacement);
      }
      if (debugUsers != null) {
        redirectDebugUsers(replacement);
      }
    }
  }

  public final boolean isErased() {
    return erasedBy != null;
  }

  /**
   * Does nothing, unless this value has been erased.
   *
   * @throws UseAfterEraseException if it has
   */
  public final void checkAlive() {
    if (erasedBy != null) {
      throw new UseAfterEraseException(toString(), erasedBy);
    }
  }

  @Override
  public String toString() {
    return reference();
  }

  final boolean isPlaced() {
    return function != null;
  }

  final void beginEdit() {
    checkAlive();
    if (function != null) {
      function.beginEdit();
    }
  }

  final void checkOperand(Value operand) {
    if (operand instanceof LocalValue local) {
      local.checkAlive();
      if (function != null && !function.equals(local.function())) {
        throw new IllegalArgumentException(local + " belongs to another function or to a copy");
      }
    }
  }

  static void checkSameType(Value old, Value replacement) {
    if (!old.type().equals(replacement.type())) {
      throw new IllegalArgumentException(
          "%s cannot replace %s: the types differ"
              .formatted(replacement.typedReference(null), old.typedReference(null)));
    }
  }

  final void markErased() {
    Function owner = function();
    if (debugUsers != null) {
      redirectDebugUsers(SpecialConstant.poison(type));
    }
    owner.forget(this);
    erasedBy = owner.step();
  }

  private void redirectDebugUsers(Value replacement) {
    for (DebugRecord record : debugUsers()) {
      record.mapValues(value -> equals(value) ? replacement : value);
    }
  }

  private void noteEdgeEdit(Use use) {
    if (this instanceof BasicBlock) {
      use.user().noteTargetEdit();
    }
  }

  final void addUse(Use use) {
    noteEdgeEdit(use);
    if (this instanceof Alloca slot) {
      slot.usesGained++;
    }
    use.previous = lastUse;
    use.next = null;
    if (lastUse == null) {
      firstUse = use;
    } else {
      lastUse.next = use;
    }
    lastUse = use;
  }

  final void removeUse(Use use) {
    noteEdgeEdit(use);
    if (use.previous == null) {
      firstUse = use.next;
    } else {
      use.previous.next = use.next;
    }
    if (use.next == null) {
      lastUse = use.previous;
    } else {
      use.next.previous = use.previous;
    }
  }

  final void addDebugUser(DebugRecord record) {
    if (debugUsers == null) {
      debugUsers = new LinkedHashSet<>(2);
    }
    debugUsers.add(record);
  }

  final void removeDebugUser(DebugRecord record) {
    if (debugUsers != null) {
      debugUsers.remove(record);
    }
  }
}
