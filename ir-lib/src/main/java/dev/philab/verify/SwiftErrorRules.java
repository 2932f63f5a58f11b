package dev.philab.verify;

import dev.philab.ir.Alloca;
import dev.philab.ir.Argument;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.AttributeList;
import dev.philab.ir.Call;
import dev.philab.ir.Flag;
import dev.philab.ir.Function;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.LocalValue;
import dev.philab.ir.PointerType;
import dev.philab.ir.Store;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import java.math.BigInteger;

/**
 * A {@code swifterror} slot or parameter is kept in a register, and has no real address. So it is
 * only loaded, stored to and passed as a {@code swifterror} argument, and nothing else can be such
 * an argument.
 */
record SwiftErrorRules(IrModule module, Faults faults) {
  void checkParameters() {
    for (Argument parameter : faults.function().arguments()) {
      if (isSwiftError(parameter)) {
        checkUses(parameter);
      }
    }
  }

  void check(Alloca slot) {
    if (isSwiftError(slot)) {
      if (!(slot.allocatedType() instanceof PointerType
          && slot.count() instanceof IntConstant count
          && count.unsigned().equals(BigInteger.ONE))) {
        faults.at(slot, "a swifterror alloca holds one pointer");
      }
      checkUses(slot);
    }
  }

  void check(Call call) {
    AttributeList declared = declaredBy(call);
    int fixed = Math.min(call.argumentCount(), call.signature().type().parameters().size());
    for (int i = 0; i < fixed; i++) {
      if (isMarked(call, i, declared) && !isSwiftError(call.argument(i))) {
        faults.at(
            call.use(i),
            "a swifterror argument must be a swifterror alloca or parameter, and %s is neither"
                .formatted(call.argument(i).reference()));
      }
    }
  }

  private void checkUses(LocalValue value) {
    for (Use use : value.uses()) {
      if (!isAllowed(use)) {
        faults.at(
            use,
            value
                + " is swifterror, so it can only be loaded, stored to, or passed as a swifterror argument");
      }
    }
  }

  private boolean isAllowed(Use use) {
    if (use.user() instanceof Call call) {
      return use.index() >= call.argumentCount()
          || isMarked(call, use.index(), declaredBy(call))
          || CallRules.isWrappedInMetadata(use);
    }
    return use.user() instanceof Load
        || (use.user() instanceof Store store && store.address().equals(use.value()));
  }

  /** The callee's attributes count only if it is called with its own type. */
  private AttributeList declaredBy(Call call) {
    Function callee = module.function(call.callee()).orElse(null);
    return callee != null && callee.type().equals(call.signature().type())
        ? callee.header().attributes()
        : AttributeList.EMPTY;
  }

  private static boolean isMarked(Call call, int index, AttributeList declared) {
    return call.attributes().parameter(index).has(AttributeKind.SWIFTERROR)
        || declared.parameter(index).has(AttributeKind.SWIFTERROR);
  }

  private static boolean isSwiftError(Value value) {
    return value instanceof Alloca slot
        ? slot.has(Flag.SWIFTERROR)
        : value instanceof Argument parameter
            && parameter.attributes().has(AttributeKind.SWIFTERROR);
  }
}
