package dev.philab.text;

import dev.philab.ir.IrModule;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes a module for LLVM to read. {@link IrPrinter} writes the assembly of LLVM 22, which LLVM 23
 * reads too; this also writes that of older versions.
 */
public final class IrWriter {
  /**
   * A module in the assembly of one version of LLVM.
   *
   * @param respelt what this version writes in another way
   * @param leftOut the hints that this version does not have, such as {@code samesign}
   * @param unreadable what it does not have, and what the module cannot do without
   */
  public record Backport(
      String text, List<String> respelt, List<String> leftOut, List<Addition> unreadable) {
    /** All that the version would refuse if the module were printed as it is. */
    public List<String> newerSyntax() {
      return Stream.of(respelt.stream(), leftOut.stream(), unreadable.stream().map(Addition::name))
          .flatMap(names -> names)
          .toList();
    }
  }

  /** A piece of syntax, and the first version of LLVM that has it. */
  public record Addition(String name, int version) {}

  private IrWriter() {}

  /**
   * The whole module, in a form that the clang that it came from reads, as do all later versions.
   * Nothing is left out.
   */
  public static String write(IrModule module) {
    return printer(module).print();
  }

  /** The same text, in the pieces of {@link IrPrinter#print(Consumer)}. */
  public static void write(IrModule module, Consumer<String> out) {
    printer(module).print(out);
  }

  private static IrPrinter printer(IrModule module) {
    return printer(module, LlvmVersion.ofClang(module).orElse(LlvmVersion.OWN));
  }

  private static IrPrinter printer(IrModule module, int version) {
    return IrPrinter.of(
        version >= OlderForms.DEBUG_RECORDS_SINCE
            ? module
            : OlderForms.equivalent(module, version));
  }

  /** The module for this version's {@code opt}, which may be older than what wrote the module. */
  public static Backport backport(IrModule module, int version) {
    return NewerSyntax.remove(
        printer(OlderForms.withOldSignatures(module, version), version).print(), version);
  }
}
