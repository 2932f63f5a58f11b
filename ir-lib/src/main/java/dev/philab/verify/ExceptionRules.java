package dev.philab.verify;

import dev.philab.ir.ArrayType;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Constant;
import dev.philab.ir.Funclet;
import dev.philab.ir.Instruction;
import dev.philab.ir.LandingPad;
import dev.philab.ir.Opcode;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * A block that begins with an exception pad is entered only by unwinding, and unwinding leads only
 * to such a block. Funclet pads also name the pad that they are within.
 */
final class ExceptionRules {
  private final Faults faults;
  private final FuncletEdges funcletEdges;
  private @Nullable Type exceptionType;

  ExceptionRules(Faults faults) {
    this.faults = faults;
    this.funcletEdges = new FuncletEdges(faults);
  }

  void check(Instruction instruction) {
    if (instruction.opcode().isExceptionPad()) {
      checkPad(instruction);
    }
    if (instruction instanceof LandingPad pad) {
      checkLandingPad(pad);
    } else if (instruction instanceof Funclet funclet) {
      checkToken(funclet);
    } else if (instruction.opcode() == Opcode.RESUME) {
      checkPersonality(instruction);
      checkExceptionType(instruction, instruction.operand(0).type());
    }
    if (instruction.isTerminator()) {
      checkEdges(instruction);
    }
  }

  private void checkPad(Instruction pad) {
    checkPersonality(pad);
    if (pad.block().isEntry()) {
      faults.at(pad, pad.opcode() + " cannot be in the entry block");
    } else if (!pad.equals(pad.block().firstNonPhi())) {
      faults.at(pad, "only PHIs may come before " + pad.opcode() + " in its block");
    }
  }

  private void checkPersonality(Instruction instruction) {
    if (faults.function().properties().clause("personality").isEmpty()) {
      faults.at(
          instruction,
          "%s needs a personality function, and %s names none"
              .formatted(instruction.opcode(), faults.function()));
    }
  }

  private void checkLandingPad(LandingPad pad) {
    checkExceptionType(pad, pad.type());
    if (!pad.isCleanup() && pad.operandCount() == 0) {
      faults.at(pad, "a landingpad needs a catch, a filter or the word cleanup");
    }
    for (int i = 0; i < pad.operandCount(); i++) {
      Type type = pad.operand(i).type();
      if (!(pad.operand(i) instanceof Constant)
          || !(type instanceof PointerType || type instanceof ArrayType)) {
        faults.at(pad.use(i), "a catch takes a constant pointer, and a filter a constant array");
      }
    }
  }

  private void checkExceptionType(Instruction instruction, Type type) {
    if (exceptionType == null) {
      exceptionType = type;
    } else if (!exceptionType.equals(type)) {
      faults.at(
          instruction,
          "all exceptions in a function have one type, but this is %s and an earlier one is %s"
              .formatted(type, exceptionType));
    }
  }

  private void checkToken(Funclet funclet) {
    Value token = funclet.token();
    Opcode wanted =
        switch (funclet.opcode()) {
          case CATCHPAD -> Opcode.CATCHSWITCH;
          case CATCHRET -> Opcode.CATCHPAD;
          case CLEANUPRET -> Opcode.CLEANUPPAD;
          default -> null;
        };
    if (wanted != null) {
      if (!is(token, wanted)) {
        faults.at(funclet.use(0), funclet.opcode() + " must name a " + wanted);
      }
    } else if (!token.equals(FuncletEdges.NONE)
        && !is(token, Opcode.CATCHPAD)
        && !is(token, Opcode.CLEANUPPAD)) {
      faults.at(
          funclet.use(0), funclet.opcode() + " must be within none, a catchpad or a cleanuppad");
    }
    if (funclet.opcode() == Opcode.CATCHSWITCH && funclet.rest().isEmpty()) {
      faults.at(funclet, "a catchswitch needs at least one handler");
    }
  }

  private void checkEdges(Instruction terminator) {
    if (terminator instanceof Funclet funclet
        && funclet.opcode() != Opcode.CATCHRET
        && funclet.unwindDestination().isEmpty()) {
      funcletEdges.checkEdgeToCaller(funclet);
    }
    int edge = 0;
    for (int i = 0; i < terminator.operandCount(); i++) {
      if (terminator.operand(i) instanceof BasicBlock target) {
        Use use = terminator.use(i);
        Instruction first = target.firstNonPhi();
        if (isUnwindEdge(terminator, edge++)) {
          checkUnwindEdge(use, first);
        } else if (terminator.opcode() == Opcode.CATCHSWITCH) {
          if (!(first instanceof Funclet pad
              && is(pad, Opcode.CATCHPAD)
              && pad.token().equals(terminator))) {
            faults.at(use, target + " must begin with a catchpad within " + terminator);
          }
        } else if (first != null && first.opcode().isExceptionPad()) {
          faults.at(
              use,
              "%s begins with %s, so only an exception may lead there"
                  .formatted(target, first.opcode()));
        }
      }
    }
  }

  private static boolean isUnwindEdge(Instruction terminator, int edge) {
    return terminator instanceof Funclet funclet
        ? edge == 0 && funclet.unwindDestination().isPresent()
        : edge == 1 && terminator.opcode() == Opcode.INVOKE;
  }

  private void checkUnwindEdge(Use use, @Nullable Instruction pad) {
    boolean fromInvoke = use.user().opcode() == Opcode.INVOKE;
    if (pad instanceof Funclet funclet
        && (is(pad, Opcode.CLEANUPPAD) || is(pad, Opcode.CATCHSWITCH))) {
      funcletEdges.checkEdge(use.user(), funclet);
    } else if (!(fromInvoke && pad instanceof LandingPad)) {
      faults.at(
          use,
          "%s unwinds to %s, which must begin with %scleanuppad or catchswitch"
              .formatted(
                  use.user().opcode(), use.value().reference(), fromInvoke ? "landingpad, " : ""));
    }
  }

  private static boolean is(Value value, Opcode opcode) {
    return value instanceof Instruction instruction && instruction.opcode() == opcode;
  }
}
