package dev.philab.proof.encoding;

import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.InlineAsm;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Metadata;
import dev.philab.proof.smt.Term;
import java.util.ArrayList;
import java.util.List;

/** What is known of the function that a call reaches through a pointer. */
record CalleeTerms(Execution at, Call call) {
  /** To call a function that {@code !callees} does not list is undefined behaviour. */
  void requireListed() {
    List<Metadata> listed =
        call.attachment("callees")
            .map(at.version().module().metadata()::elements)
            .orElse(List.of());
    List<Term> cases = new ArrayList<>();
    for (Metadata each : listed) {
      if (!(each instanceof Metadata.OfValue entry
          && entry.value() instanceof GlobalSymbol symbol)) {
        return;
      }
      cases.add(is(symbol));
    }
    if (!cases.isEmpty()) {
      at.require(at.world().terms().any(cases));
    }
  }

  private Term is(GlobalSymbol symbol) {
    return at.scalar(call.callee()).base().eq(at.scalar(symbol).base());
  }

  /** The result, given that a function with a {@code returned} parameter gives back that one. */
  List<Scalar> result(List<List<Scalar>> arguments, List<Scalar> unknown) {
    if (call.callee() instanceof GlobalSymbol
        || call.callee() instanceof InlineAsm
        || unknown.size() != 1) {
      return unknown;
    }
    Scalar result = unknown.get(0);
    for (Function function : at.world().first().module().functions()) {
      if (function.type().equals(call.signature().type())
          && !Intrinsic.isReserved(function.name())) {
        for (int i = 0; i < function.type().parameters().size(); i++) {
          if (function.header().attributes().parameter(i).has(AttributeKind.RETURNED)
              && call.argument(i).type().equals(call.type())) {
            result = Scalar.ifElse(is(function.symbol()), arguments.get(i).get(0), result);
          }
        }
      }
    }
    return List.of(result);
  }

  /**
   * What an effect of the first promises if it is one of the second. A function keeps what its
   * declaration says, also where it is called through a pointer.
   */
  static Promises promised(World world, Effect first, Effect second) {
    if (first.instruction() instanceof Call indirect
        && !(indirect.callee() instanceof GlobalSymbol)
        && second.instruction() instanceof Call direct) {
      return world
          .first()
          .module()
          .function(direct.callee())
          .filter(callee -> callee.type().equals(direct.signature().type()))
          .map(callee -> first.promises().and(Promises.of(List.of(callee.header().attributes()))))
          .orElse(first.promises());
    }
    return first.promises();
  }
}
