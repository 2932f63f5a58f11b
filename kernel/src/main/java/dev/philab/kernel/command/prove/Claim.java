package dev.philab.kernel.command.prove;

import dev.philab.experiment.ProofScope;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.IrModule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * That a second version of some code may replace a first.
 *
 * @param pass the pass that made the second, or nothing
 * @param function the one that was asked about, if not all were
 * @param setup the commands that must come before those that run the two
 */
public record Claim(
    String pass,
    Side first,
    Side second,
    @Nullable GlobalSymbol function,
    ProofScope scope,
    List<String> setup) {
  /**
   * One version.
   *
   * @param label what outputs call it
   * @param module what the prover is given
   * @param selector the options by which {@code %run} finds it, each with a blank before it
   * @param original the function of which the one in scope is a copy under another name, if it is
   */
  public record Side(String label, IrModule module, String selector, @Nullable Function original) {
    public Side(String label, IrModule module, String selector) {
      this(label, module, selector, null);
    }

    /** The function that the user knows for one that the prover has run. */
    Function known(Function proved) {
      return original == null ? module.function(proved.symbol()).orElseThrow() : original;
    }
  }

  /** About all that differs, or only about one function and what it depends on. */
  public static Claim between(
      Side first, Side second, @Nullable GlobalSymbol function, List<String> setup) {
    ProofScope scope =
        function == null
            ? ProofScope.of(first.module, second.module)
            : ProofScope.of(first.module, second.module, function);
    return new Claim("", first, second, function, scope, setup);
  }

  /**
   * That {@code @tgt} may replace {@code @src}, if the module defines both.
   *
   * <p>The prover compares functions of one name, so each is copied under a third. Their calls,
   * also of themselves and of each other, keep their meaning.
   */
  public static Optional<Claim> ofPair(IrModule module, String selector, List<String> setup) {
    List<Function> pair =
        Stream.of("src", "tgt")
            .flatMap(name -> module.function(GlobalSymbol.named(name)).stream())
            .filter(function -> !function.isDeclaration())
            .toList();
    if (pair.size() < 2) {
      return Optional.empty();
    }
    GlobalSymbol shared = module.unusedSymbol("src.or.tgt");
    List<Side> sides =
        pair.stream()
            .map(each -> new Side(each.toString(), with(module, each, shared), selector, each))
            .toList();
    ProofScope scope = new ProofScope(List.of(shared), Map.of(), List.of());
    return Optional.of(new Claim("", sides.get(0), sides.get(1), null, scope, setup));
  }

  private static IrModule with(IrModule module, Function function, GlobalSymbol name) {
    IrModule extended = module.copy();
    extended.put(function.copyAs(name));
    return extended.freeze();
  }

  /** This claim, as one about a pass. */
  public Claim about(String name) {
    return new Claim(name, first, second, function, scope, setup);
  }

  boolean isOfPair() {
    return second.original != null;
  }

  /** What outputs call a function in scope. */
  String subject(GlobalSymbol symbol) {
    return isOfPair() ? second.label : symbol.reference();
  }
}
