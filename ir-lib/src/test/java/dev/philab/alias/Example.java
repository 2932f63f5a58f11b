package dev.philab.alias;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.ir.Load;
import dev.philab.ir.PointerType;
import dev.philab.ir.Value;
import dev.philab.verify.Verifier;
import java.util.List;

/** A module whose function {@code @f} is asked about by the names in its text. */
record Example(IrModule module, Function function, AliasAnalysis aliases) {
  static Example of(String text) {
    IrModule module = Verifier.parse(text);
    Function function = module.function("f");
    return new Example(module, function, new AliasAnalysis(module, function));
  }

  /** What a load accesses, or else four bytes at a pointer. */
  MemoryLocation at(String name) {
    Value value =
        name.startsWith("@")
            ? module.find(name).orElseThrow().symbol()
            : function.find(name).orElseThrow();
    return value instanceof Load load && !(load.type() instanceof PointerType)
        ? aliases.location(load).orElseThrow()
        : MemoryLocation.at(value, 4);
  }

  AliasResult alias(String a, String b) {
    AliasResult result = aliases.alias(at(a), at(b));
    assertThat(aliases.alias(at(b), at(a)).kind())
        .as("in the other order")
        .isEqualTo(result.kind());
    return result;
  }

  AliasResult.Kind kind(String a, String b) {
    return alias(a, b).kind();
  }

  List<Call> calls() {
    return function.instructions().stream()
        .filter(Call.class::isInstance)
        .map(Call.class::cast)
        .toList();
  }

  /** What each call does to a place. */
  List<ModRef> effectsOn(String name) {
    return calls().stream().map(call -> aliases.modRef(call, at(name)).effect()).toList();
  }
}
