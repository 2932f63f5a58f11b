package dev.philab.interp;

import dev.philab.ir.IrModule;
import dev.philab.verify.Verifier;

/** Runs IR that a test holds. The function to run is always {@code @f}. */
final class Programs {
  private Programs() {}

  static Run run(String text, String input) {
    IrModule module = Verifier.parse(text);
    return new Interpreter(module).run(module.function("f"), input);
  }

  /** The value that is returned, or else how the run ended. */
  static String result(String text, String input) {
    Outcome outcome = run(text, input).outcome();
    return outcome instanceof Outcome.Returned returned ? returned.value() : outcome.toString();
  }

  /**
   * The result of instructions with semicolons between them, of which the last gives a {@code
   * type}.
   */
  static String evaluate(String type, String instructions) {
    return evaluate("", type, instructions);
  }

  static String evaluate(String globals, String type, String instructions) {
    String body = instructions.replaceFirst("([^;]*)$", " %result = $1").replace(';', '\n');
    return result(
        "%s\ndefine %s @f() {\n%s\nret %s %%result\n}".formatted(globals, type, body, type), "");
  }
}
