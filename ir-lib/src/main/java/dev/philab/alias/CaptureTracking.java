package dev.philab.alias;

import dev.philab.ir.Call;
import dev.philab.ir.Flag;
import dev.philab.ir.Instruction;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.semantics.Capture;
import dev.philab.support.Interrupts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Capture tracking: whether a pointer to a local object gets anywhere that we cannot follow it. If
 * not, no callee and no loaded pointer can reach the object.
 *
 * <p>LLVM's name is the same. It gives up after 100 uses, and we look at all. Where a capture lies
 * is left to {@link EarliestEscape}. Returning the pointer does not count, since nothing in the
 * function comes after that.
 */
final class CaptureTracking {
  /**
   * What others can do to an object, and the instruction that lets them.
   *
   * @param through null if they can do nothing
   * @param isReturned whether the function may return a pointer to it
   */
  record Escape(ModRef access, @Nullable Instruction through, boolean isReturned) {}

  private final Facts facts;
  private final Memo<Value, Escape> known = new Memo<>();

  /** What outlives edits, while {@link #keepDuring} runs. */
  private final Memo<Value, Escape> kept = new Memo<>();

  private int holds;

  CaptureTracking(Facts facts) {
    this.facts = facts;
  }

  /** For an object that {@linkplain MemoryObjects.Kind#isLocal is local}. */
  Escape of(Value object) {
    // A call that writes nothing may take over the uses of an equal call, and escape by those.
    boolean lasts =
        holds > 0 && !(object instanceof Call call && !facts.site(call).onAnyMemory().writes());
    Memo<Value, Escape> memo = lasts ? kept : known;
    Escape escape = memo.get(object);
    if (escape == null) {
      escape = follow((LocalValue) object);
      memo.put(object, escape);
    }
    return escape;
  }

  boolean areKept() {
    return holds > 0;
  }

  void forget() {
    known.clear();
  }

  void keepDuring(Runnable work) {
    holds++;
    try {
      work.run();
    } finally {
      holds--;
      kept.clear();
    }
  }

  /** Every instruction that lets others read or write a local object. */
  List<Instruction> all(Value object) {
    List<Instruction> captures = new ArrayList<>();
    for (Use use : usesOf((LocalValue) object, capture -> false)) {
      if (captureBy(use).isReadableElsewhere()) {
        captures.add(use.user());
      }
    }
    return captures;
  }

  private Escape follow(LocalValue object) {
    Instruction reader = null;
    boolean returned = false;
    for (Use use : usesOf(object, Capture::isWritableElsewhere)) {
      ModRef access = ModRef.of(captureBy(use).elsewhere().effects());
      if (access == ModRef.MOD_REF) {
        return new Escape(access, use.user(), true);
      }
      if (access == ModRef.REF) {
        reader = use.user();
      }
      returned |= use.user().opcode() == Opcode.RET;
    }
    return new Escape(reader == null ? ModRef.NONE : ModRef.REF, reader, returned);
  }

  /** The uses of an object and of the pointers made from it, up to one whose capture is enough. */
  private List<Use> usesOf(LocalValue object, Predicate<Capture> isEnough) {
    List<Use> uses = new ArrayList<>();
    Set<LocalValue> seen = new HashSet<>();
    Deque<LocalValue> pointers = new ArrayDeque<>();
    seen.add(object);
    pointers.add(object);
    while (!pointers.isEmpty()) {
      Interrupts.poll();
      for (Use use = pointers.remove().firstUse(); use != null; use = use.nextUse()) {
        uses.add(use);
        Capture capture = captureBy(use);
        if (isEnough.test(capture)) {
          return uses;
        }
        // What is made from a pointer that has escaped altogether can only come after that escape.
        if (capture.inResult() && !capture.isWritableElsewhere() && seen.add(use.user())) {
          pointers.add(use.user());
        }
      }
    }
    return uses;
  }

  private Capture captureBy(Use use) {
    Instruction user = use.user();
    return switch (user.opcode()) {
      case LOAD, ATOMICRMW, CMPXCHG -> captureByAccess(use, 0);
      case STORE -> captureByAccess(use, 1);
      case VA_ARG, ICMP, PTRTOADDR, RET -> Capture.NONE;
      case GETELEMENTPTR, BITCAST, ADDRSPACECAST, PHI, SELECT ->
          user.type() instanceof PointerType ? Capture.IN_RESULT : Capture.ANYWHERE;
      case CALL, INVOKE, CALLBR -> captureByCall(facts.site((Call) user), use);
      default -> Capture.ANYWHERE;
    };
  }

  /** A volatile access shows its address to the outside world. */
  private static Capture captureByAccess(Use use, int addressIndex) {
    return use.index() == addressIndex && !use.user().has(Flag.VOLATILE)
        ? Capture.NONE
        : Capture.ANYWHERE;
  }

  private static Capture captureByCall(CallSite site, Use use) {
    if (use.index() >= site.inputCount()) {
      return Capture.NONE; // It is the callee.
    }
    if (site.isVolatile()) {
      return Capture.ANYWHERE;
    }
    boolean passedThrough = use.value().equals(site.passedThrough().orElse(null));
    if (passedThrough && site.call().callsIntrinsic()) {
      return Capture.IN_RESULT;
    }
    // Without writing, throwing or returning something, a callee has no way to pass a pointer on.
    if (!site.onAnyMemory().writes() && !site.mayUnwind() && !site.call().hasResult()) {
      return Capture.NONE;
    }
    Capture capture = site.captureOf(use.index());
    if (capture.inResult() && Pointers.areInside(site.call().type())) {
      return Capture.ANYWHERE; // A pointer is not followed into a vector or an aggregate.
    }
    return passedThrough ? capture.or(Capture.IN_RESULT) : capture;
  }
}
