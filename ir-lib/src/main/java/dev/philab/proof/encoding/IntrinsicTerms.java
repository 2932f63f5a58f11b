package dev.philab.proof.encoding;

import dev.philab.ir.Call;
import dev.philab.ir.FloatType;
import dev.philab.ir.IntType;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.Names;
import dev.philab.ir.Opcode;
import dev.philab.ir.Type;
import dev.philab.proof.smt.SmtOperator;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import dev.philab.semantics.IntrinsicAttributes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The intrinsics whose meaning is modelled. The others are calls like any, under their attributes.
 */
final class IntrinsicTerms {
  private final Execution at;
  private final Call call;
  private final OperationTerms operations;

  IntrinsicTerms(Execution at, Call call) {
    this.at = at;
    this.call = call;
    this.operations = new OperationTerms(at.stretch());
  }

  /** Runs the call and gives its result, or does nothing and gives none. */
  Optional<List<Scalar>> execute(Intrinsic intrinsic, List<List<Scalar>> arguments) {
    if (AccessTerms.TRANSFERS.contains(intrinsic) && !IntrinsicAttributes.isVolatile(call)) {
      new AccessTerms(at).transfer(call, arguments.stream().map(each -> each.get(0)).toList());
      return Optional.of(List.of());
    }
    switch (intrinsic) {
      case LIFETIME_START, LIFETIME_END -> {
        if (Version.markedSlot(call).isPresent()
            && !arguments.get(arguments.size() - 1).get(0).poison().isFalse()) {
          throw new NotModelled("a lifetime marker whose argument may be poison");
        }
        new AccessTerms(at).markLifetime(call);
      }
      case ASSUME -> {
        at.require(at.requireDefined(arguments.get(0).get(0)).eq(1));
        call.bundles().forEach(this::assume);
      }
      default -> {
        return compute(intrinsic, arguments);
      }
    }
    return Optional.of(List.of());
  }

  private void assume(Call.Bundle bundle) {
    String tag = Names.unquote(bundle.tag());
    List<Scalar> inputs =
        bundle.inputs().stream().flatMap(each -> at.value(each).stream()).toList();
    if (tag.equals("nonnull")) {
      at.require(at.requireDefined(inputs.get(0)).eq(0).not());
    } else if (tag.equals("align")
        && inputs.get(1).base().isConstant()
        && inputs.get(1).base().number().bitCount() == 1) {
      Term address = at.requireDefined(inputs.get(0));
      Term offset =
          inputs.size() > 2
              ? at.requireDefined(inputs.get(2)).signedAs(address.width())
              : address.like(0);
      at.require(
          ValueChecks.isAligned(address.minus(offset), inputs.get(1).base().number().longValue()));
    } else if (!tag.equals("ignore")) {
      // Whatever it means, it holds in the second version if the first assumes it too.
      Terms terms = at.world().terms();
      String name = "assumed" + terms.numberOf(List.of(tag, inputs, at.state().heap()));
      at.require(terms.symbol(name, Term.BOOLEAN, Terms.Extent.STRETCH, List.of()));
    }
  }

  private Optional<List<Scalar>> compute(Intrinsic intrinsic, List<List<Scalar>> arguments) {
    Type type = call.type();
    if (intrinsic == Intrinsic.EXPECT || intrinsic == Intrinsic.EXPECT_WITH_PROBABILITY) {
      return Optional.of(arguments.get(0));
    } else if (intrinsic == Intrinsic.PTRMASK) {
      return Optional.of(
          operations.lanes(
              type,
              arguments,
              x ->
                  IntegerTerms.binary(Opcode.AND, Set.of(), x.get(0), x.get(1))
                      .withObject(x.get(0).object())));
    } else if (intrinsic == Intrinsic.IS_FPCLASS) {
      FloatType format = (FloatType) call.argument(0).type().scalar();
      int mask = arguments.get(1).get(0).base().number().intValue();
      return Optional.of(
          operations.lanes(
              type,
              arguments,
              x -> x.get(0).map(bits -> FloatClasses.isIn(mask, format, bits).asBit())));
    } else if (type.scalar() instanceof FloatType format) {
      FloatTerms floats = new FloatTerms(at.stretch());
      return floats
          .intrinsic(intrinsic, call.flags(), format)
          .map(operation -> operations.lanes(type, arguments, operation));
    } else if (type.scalar() instanceof IntType integer) {
      return IntegerIntrinsicTerms.of(intrinsic, integer.bits())
          .map(operation -> operations.lanes(type, arguments, x -> Undef.lift(x, operation)))
          .or(
              () ->
                  IntegerIntrinsicTerms.reduction(intrinsic)
                      .map(
                          step ->
                              List.of(
                                  Undef.liftLanes(
                                      arguments.get(0),
                                      x ->
                                          Undef.Result.of(
                                              x.stream().reduce(step).orElseThrow())))));
    }
    return IntegerIntrinsicTerms.checkedOperator(intrinsic)
        .map(operator -> withOverflow(intrinsic, operator, arguments));
  }

  private List<Scalar> withOverflow(
      Intrinsic intrinsic, SmtOperator operator, List<List<Scalar>> arguments) {
    Type type = call.argument(0).type();
    IntegerTerms.Sign sign = IntegerIntrinsicTerms.signOf(intrinsic);
    return Stream.<Undef.Operation>of(
            x -> Undef.Result.of(x.get(0).apply(operator, x.get(1))),
            x ->
                Undef.Result.of(IntegerTerms.overflows(operator, sign, x.get(0), x.get(1)).asBit()))
        .flatMap(
            operation -> operations.lanes(type, arguments, x -> Undef.lift(x, operation)).stream())
        .toList();
  }
}
