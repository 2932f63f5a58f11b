package dev.philab.ir;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of Windows-style exception handling. The first operand of each is a token.
 *
 * <pre>
 * catchpad, cleanuppad   parent, arguments…
 * catchswitch            parent, unwind destination if any, handlers…
 * catchret               pad, destination
 * cleanupret             pad, unwind destination if any
 * </pre>
 */
public final class Funclet extends Instruction {
  private final boolean hasUnwindDestination;

  private Funclet(Opcode opcode, List<Value> operands, boolean hasUnwindDestination) {
    super(opcode, opcode.isExceptionPad() ? SimpleType.TOKEN : SimpleType.VOID, operands);
    this.hasUnwindDestination = hasUnwindDestination;
  }

  private Funclet(Funclet original) {
    super(original);
    hasUnwindDestination = original.hasUnwindDestination;
  }

  public static Funclet catchPad(Value parent, List<Value> arguments) {
    return new Funclet(Opcode.CATCHPAD, concat(parent, arguments), false);
  }

  public static Funclet cleanupPad(Value parent, List<Value> arguments) {
    return new Funclet(Opcode.CLEANUPPAD, concat(parent, arguments), false);
  }

  /** Without an unwind destination, it unwinds to the caller. */
  public static Funclet catchSwitch(
      Value parent, List<BasicBlock> handlers, @Nullable BasicBlock unwind) {
    List<? extends Value> targets = unwind == null ? handlers : concat(unwind, handlers);
    return new Funclet(Opcode.CATCHSWITCH, concat(parent, targets), unwind != null);
  }

  public static Funclet catchReturn(Value pad, BasicBlock destination) {
    return new Funclet(Opcode.CATCHRET, List.of(pad, destination), false);
  }

  /** Without an unwind destination, it unwinds to the caller. */
  public static Funclet cleanupReturn(Value pad, @Nullable BasicBlock unwind) {
    List<Value> operands = unwind == null ? List.of(pad) : List.of(pad, unwind);
    return new Funclet(Opcode.CLEANUPRET, operands, unwind != null);
  }

  /** The pad that this one is within, or that is returned from. */
  public Value token() {
    return operand(0);
  }

  public Optional<BasicBlock> unwindDestination() {
    return hasUnwindDestination ? Optional.of((BasicBlock) operand(1)) : Optional.empty();
  }

  /** A pad's arguments, a catchswitch's handlers or a catchret's destination. */
  public List<Value> rest() {
    return operands(hasUnwindDestination ? 2 : 1, operandCount());
  }

  @Override
  public Instruction duplicate() {
    return new Funclet(this);
  }
}
