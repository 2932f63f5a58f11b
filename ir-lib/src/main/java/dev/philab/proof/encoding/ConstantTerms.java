package dev.philab.proof.encoding;

import dev.philab.ir.AggregateConstant;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.BlockAddress;
import dev.philab.ir.Constant;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.FloatConstant;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IrModule;
import dev.philab.ir.SpecialConstant;
import dev.philab.ir.SplatConstant;
import dev.philab.ir.StringConstant;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The values of constants, and the contents of constant globals. */
final class ConstantTerms {
  private final Stretch stretch;
  private final World world;
  private final Terms terms;

  ConstantTerms(Stretch stretch) {
    this.stretch = stretch;
    this.world = stretch.version().world();
    this.terms = world.terms();
  }

  List<Scalar> of(Constant constant) {
    List<Scalar> parts = partsOf(constant);
    return parts.size() > 1 && !(constant instanceof ConstantExpression)
        ? UndefLanes.ofConstant(parts)
        : parts;
  }

  private List<Scalar> partsOf(Constant constant) {
    List<ScalarLayout.Field> fields = world.fields().of(constant.type());
    if (constant instanceof IntConstant number) {
      return List.of(Scalar.of(terms.constant(number.type().bits(), number.unsigned())));
    } else if (constant instanceof FloatConstant number) {
      return List.of(Scalar.of(terms.constant(number.type().bits(), number.bits())));
    } else if (constant instanceof GlobalSymbol symbol) {
      return List.of(world.objects().pointerTo(symbol));
    } else if (constant instanceof BlockAddress label) {
      return List.of(
          Scalar.of(
              addressOf(
                  label
                      .blockIn(stretch.version().module())
                      .orElseThrow(() -> new NotModelled("the address of a deleted block")))));
    } else if (constant instanceof SpecialConstant special) {
      return fields.stream()
          .map(field -> special(special.kind(), world.fields().width(field.type())))
          .toList();
    } else if (constant instanceof StringConstant text) {
      byte[] bytes = text.bytes();
      return IntStream.range(0, bytes.length)
          .mapToObj(i -> Scalar.of(terms.constant(Byte.SIZE, bytes[i])))
          .toList();
    } else if (constant instanceof SplatConstant splat) {
      return Collections.nCopies(fields.size(), of(splat.element()).get(0));
    } else if (constant instanceof AggregateConstant aggregate) {
      return aggregate.operands().stream().flatMap(member -> of(member).stream()).toList();
    } else if (constant instanceof ConstantExpression expression
        && expression.inRange().isEmpty()) {
      return new OperationTerms(stretch)
          .of(expression, expression.operands().stream().map(this::of).toList());
    } else if (constant instanceof ConstantExpression expression) {
      // What inrange forbids is left out, so such a pointer is only known to equal itself.
      String name = "constant" + terms.numberOf(expression);
      return world.unknown(name, constant.type(), Terms.Extent.CALL, List.of()).stream()
          .map(Scalar::asDefined)
          .toList();
    }
    throw new NotModelled("the constant " + constant.reference(stretch.version().module()));
  }

  /** Blocks of one name have one address in both versions. */
  Term addressOf(BasicBlock block) {
    int number = terms.numberOf(List.of(block.function().symbol(), block.reference()));
    return terms.function("label" + number, world.fields().addressBits());
  }

  private Scalar special(SpecialConstant.Kind kind, int width) {
    return switch (kind) {
      case UNDEF -> Undef.literal(terms, width, List.of());
      case POISON -> Scalar.poison(terms, width);
      default -> Scalar.of(terms.constant(width, 0));
    };
  }

  boolean isConstant(Term object) {
    GlobalSymbol symbol = world.objects().globals().get(object);
    return symbol != null
        && world.objects().moduleOf(symbol).variable(symbol).orElseThrow().isConstant();
  }

  /** What an object holds throughout the call, if it is a constant global. */
  Optional<MemoryTerm> contentsOf(Term object) {
    if (!isConstant(object)) {
      return Optional.empty();
    }
    GlobalSymbol symbol = Objects.requireNonNull(world.objects().globals().get(object));
    IrModule module = world.objects().moduleOf(symbol);
    GlobalVariable variable = module.variable(symbol).orElseThrow();
    Constant initializer = variable.initializer();
    if (initializer == null
        || !module.hasDefinitiveInitializer(variable)
        || world.fields().count(initializer.type()) > ScalarLayout.MAX_SCALARS) {
      return Optional.of(world.initialMemory());
    }
    return Optional.of(
        world
            .constantContents()
            .computeIfAbsent(
                symbol,
                unused ->
                    new ByteLayout(world)
                        .initialize(
                            world.objects().pointerTo(symbol),
                            initializer.type(),
                            of(initializer),
                            Math.max(1, variable.properties().alignment()))));
  }
}
