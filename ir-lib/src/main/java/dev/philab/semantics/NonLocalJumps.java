package dev.philab.semantics;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The calls that do not return just once to their caller. Names count as well as attributes, since
 * neither {@code __builtin_setjmp} nor a bare declaration is marked.
 */
public final class NonLocalJumps {
  private static final Set<String> SETJMP = Set.of("setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp");
  private static final Set<String> OTHERS_THAT_RETURN_TWICE = Set.of("vfork", "getcontext");

  private static final Pattern JUMPS =
      Pattern.compile(
          "_*(sig)?(setjmp|longjmp)(_chk|ex)?|vfork|(get|set|swap)context|__cxa_(re)?throw|_Unwind_(Resume|RaiseException)|_CxxThrowException");

  private NonLocalJumps() {}

  /** Whether it is a form of setjmp, which gives 0 the first time only. */
  public static boolean isSetjmp(Call call) {
    return SETJMP.contains(call.calleeName()) || call.calls(Intrinsic.EH_SJLJ_SETJMP);
  }

  public static boolean returnsTwice(Call call, IrModule module) {
    Function callee = module.function(call.callee()).orElse(null);
    return isSetjmp(call)
        || OTHERS_THAT_RETURN_TWICE.contains(call.calleeName())
        || call.attributes().function().has(AttributeKind.RETURNS_TWICE)
        || (callee != null
            && callee.header().attributes().function().has(AttributeKind.RETURNS_TWICE));
  }

  /** Whether a function has the name of one that sets a target, jumps to it or throws. */
  public static boolean isKnownToJump(Function function) {
    return JUMPS.matcher(function.name()).matches();
  }
}
