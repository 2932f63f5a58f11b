package dev.philab.proof.encoding;

import dev.philab.ir.AggregateOperation;
import dev.philab.ir.Compare;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.DataLayout;
import dev.philab.ir.Flag;
import dev.philab.ir.FloatType;
import dev.philab.ir.GetElementPtr;
import dev.philab.ir.Instruction;
import dev.philab.ir.Opcode;
import dev.philab.ir.Select;
import dev.philab.ir.StructType;
import dev.philab.ir.Type;
import dev.philab.ir.UnaryOperation;
import dev.philab.ir.Value;
import dev.philab.proof.encoding.IntegerTerms.Sign;
import dev.philab.proof.smt.SmtOperator;
import dev.philab.proof.smt.Term;
import dev.philab.proof.smt.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The instructions and constant expressions that only compute a value from their operands. */
final class OperationTerms {
  private final World world;
  private final Version version;
  private final Terms terms;
  private final FloatTerms floats;

  OperationTerms(Stretch stretch) {
    this.world = stretch.version().world();
    this.version = stretch.version();
    this.terms = world.terms();
    this.floats = new FloatTerms(stretch);
  }

  List<Scalar> of(Instruction instruction, List<List<Scalar>> operands) {
    Type type = instruction.type();
    Set<Flag> flags = instruction.flags();
    if (instruction instanceof Compare compare) {
      return lanes(
          type,
          operands,
          x ->
              compare.left().type().scalar() instanceof FloatType format
                  ? floats.compare(compare.condition(), flags, format, x.get(0), x.get(1))
                  : IntegerTerms.compare(compare.condition(), flags, x.get(0), x.get(1)));
    } else if (instruction instanceof Select) {
      return flagged(instruction, select(type, operands));
    } else if (instruction instanceof UnaryOperation) {
      return lanes(type, operands, x -> floats.negate(flags, (FloatType) type.scalar(), x.get(0)));
    } else if (instruction instanceof AggregateOperation member) {
      return member(member, operands);
    }
    Type indexed = instruction instanceof GetElementPtr step ? step.sourceType() : type;
    return of(
        new Parts(instruction.opcode(), flags, type, indexed, instruction.operands()), operands);
  }

  List<Scalar> of(ConstantExpression expression, List<List<Scalar>> operands) {
    Type indexed = Objects.requireNonNullElse(expression.sourceType(), expression.type());
    return of(
        new Parts(
            expression.opcode(),
            expression.flags(),
            expression.type(),
            indexed,
            expression.operands()),
        operands);
  }

  /** What an instruction and a constant expression have in common. */
  private record Parts(
      Opcode opcode, Set<Flag> flags, Type type, Type indexed, List<? extends Value> operands) {}

  private List<Scalar> of(Parts parts, List<List<Scalar>> operands) {
    Opcode opcode = parts.opcode;
    Type from = parts.operands.get(0).type();
    Type to = parts.type.scalar();
    return switch (opcode) {
      case BITCAST -> castOrUndo(operands.get(0), parts.type);
      case EXTRACTELEMENT -> List.of(extract(operands.get(0), operands.get(1).get(0)));
      case INSERTELEMENT -> insert(operands.get(0), operands.get(1).get(0), operands.get(2).get(0));
      case SHUFFLEVECTOR -> shuffle(operands.get(0), operands.get(1), operands.get(2));
      case GETELEMENTPTR -> lanes(parts.type, operands, x -> address(parts, x));
      default ->
          lanes(
              parts.type,
              operands,
              x -> {
                if (opcode.isCast()) {
                  return cast(opcode, parts.flags, from.scalar(), to, x.get(0));
                }
                return opcode.isFloatBinary()
                    ? floats.binary(opcode, parts.flags, (FloatType) to, x.get(0), x.get(1))
                    : IntegerTerms.binary(opcode, parts.flags, x.get(0), x.get(1));
              });
    };
  }

  /** Applies an operation to each lane. An operand with one lane serves for all. */
  List<Scalar> lanes(
      Type result, List<List<Scalar>> operands, Function<List<Scalar>, Scalar> operation) {
    boolean isScalar = world.fields().of(result).size() == 1;
    return eachLane(result, isScalar ? operands : UndefLanes.independent(operands), operation);
  }

  private List<Scalar> eachLane(
      Type result, List<List<Scalar>> operands, Function<List<Scalar>, Scalar> operation) {
    return IntStream.range(0, world.fields().of(result).size())
        .mapToObj(
            i ->
                operation.apply(
                    operands.stream().map(each -> each.get(each.size() == 1 ? 0 : i)).toList()))
        .toList();
  }

  /** The value of a PHI or a select under its fast-math flags. */
  List<Scalar> flagged(Instruction instruction, List<Scalar> value) {
    if (instruction.flags().isEmpty()) {
      return value;
    }
    FloatType format = (FloatType) world.fields().of(instruction.type()).get(0).type();
    return value.stream().map(part -> floats.flagged(instruction.flags(), format, part)).toList();
  }

  /** One condition for all lanes uses only one arm, so the arms may share choices. */
  private List<Scalar> select(Type type, List<List<Scalar>> operands) {
    Function<List<Scalar>, Scalar> lane = x -> select(x.get(0), x.get(1), x.get(2));
    if (operands.get(0).size() > 1 || operands.get(1).size() == 1) {
      return lanes(type, operands, lane);
    }
    List<Scalar> arms = Stream.concat(operands.get(1).stream(), operands.get(2).stream()).toList();
    return eachLane(
        type,
        List.of(UndefLanes.apartFrom(arms, operands.get(0)), operands.get(1), operands.get(2)),
        lane);
  }

  private static Scalar select(Scalar condition, Scalar ifTrue, Scalar ifFalse) {
    return pick(
        condition, List.of(ifTrue, ifFalse), bit -> Scalar.ifElse(bit.eq(1), ifTrue, ifFalse));
  }

  /** One of some values, by a single use of a selector that may be undef. */
  private static Scalar pick(Scalar selector, List<Scalar> among, Function<Term, Scalar> chosen) {
    List<Term> arms =
        among.stream().flatMap(each -> Stream.of(each.sample(), each.poison())).toList();
    Scalar byBase = chosen.apply(selector.base());
    Scalar bySample = chosen.apply(Undef.apartFrom(arms, selector.sample()));
    return new Scalar(byBase.base(), bySample.sample(), bySample.poison(), byBase.object())
        .poisonIf(selector.poison());
  }

  private Scalar cast(Opcode opcode, Set<Flag> flags, Type from, Type to, Scalar source) {
    int width = world.fields().width(to);
    return switch (opcode) {
      case TRUNC, ZEXT, SEXT -> IntegerTerms.resize(opcode, flags, source, width);
      case PTRTOINT, PTRTOADDR ->
          source.map(bits -> bits.unsignedAs(width)).withObject(world.shared());
      case INTTOPTR ->
          source
              .map(bits -> bits.unsignedAs(width))
              .withObject(ByteLayout.exposedAt(source.base().unsignedAs(width)));
      case ADDRSPACECAST -> throw new NotModelled(opcode);
      default -> floats.cast(opcode, flags, from, to, source);
    };
  }

  /**
   * A cast to wider lanes and back spreads poison. The first version may leave that out, and does
   * unless the second has the same round trip.
   */
  private List<Scalar> castOrUndo(List<Scalar> source, Type type) {
    List<Scalar> result = bitcast(source, type);
    List<Scalar> original = world.castSources().get(source);
    if (original != null && original.size() == result.size() && !version.isOpen(result)) {
      return original;
    } else if (result.size() != source.size()) {
      world.castSources().putIfAbsent(result, source);
    }
    return result;
  }

  private List<Scalar> bitcast(List<Scalar> source, Type type) {
    int count = world.fields().of(type).size();
    if (count == source.size()) {
      return source;
    }
    // The first lane is where a store would put it: at the low end, unless the target is
    // big-endian.
    List<Scalar> from = new ArrayList<>(source);
    if (world.layout().isBigEndian()) {
      Collections.reverse(from);
    }
    int fromWidth = from.get(0).width();
    int width = world.fields().width(type.scalar());
    List<Scalar> result = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int lowest = i * width;
      List<Scalar> covering =
          from.subList(lowest / fromWidth, (lowest + width - 1) / fromWidth + 1);
      result.add(
          Undef.liftLanes(
              covering,
              bits -> Undef.Result.of(Chunk.joined(bits).extract(lowest % fromWidth, width))));
    }
    if (world.layout().isBigEndian()) {
      Collections.reverse(result);
    }
    return result;
  }

  private static Term isLane(Term index, int lane) {
    return index.unsignedAs(Math.max(index.width(), Integer.SIZE)).eq(lane);
  }

  private Scalar extract(List<Scalar> vector, Scalar index) {
    return pick(
        index,
        vector,
        bits -> {
          Scalar result = Scalar.poison(terms, vector.get(0).width());
          for (int i = 0; i < vector.size(); i++) {
            result = Scalar.ifElse(isLane(bits, i), vector.get(i), result);
          }
          return result;
        });
  }

  private static List<Scalar> insert(List<Scalar> vector, Scalar element, Scalar index) {
    int width = Math.max(index.width(), Integer.SIZE);
    List<Scalar> taken = new ArrayList<>();
    IntStream.range(0, vector.size())
        .filter(i -> !isLane(index.sample(), i).isTrue())
        .forEach(i -> taken.add(vector.get(i)));
    Scalar inserted = UndefLanes.apartFrom(taken, List.of(element)).get(0);
    taken.add(inserted);
    Scalar checked =
        UndefLanes.apartFrom(taken, List.of(index))
            .get(0)
            .poisonWhere(
                bits ->
                    bits.unsignedAs(width).ult(bits.terms().constant(width, vector.size())).not());
    return IntStream.range(0, vector.size())
        .mapToObj(
            i -> select(checked.map(bits -> isLane(bits, i).asBit()), inserted, vector.get(i)))
        .toList();
  }

  /** A lane that the mask repeats is used anew each time: LLVM folds a splat of undef to undef. */
  private List<Scalar> shuffle(List<Scalar> first, List<Scalar> second, List<Scalar> mask) {
    List<Scalar> both =
        Stream.concat(first.stream(), UndefLanes.apartFrom(first, second).stream()).toList();
    Map<Term, Scalar> lastUses = new HashMap<>();
    List<Scalar> result = new ArrayList<>();
    for (Scalar index : mask) {
      result.add(
          index.mayBeUndef() || index.poison().isTrue()
              ? Scalar.poison(terms, first.get(0).width())
              : lastUses.merge(
                  index.base(),
                  both.get(index.base().number().intValue()),
                  (last, unused) -> UndefLanes.apartFrom(result, List.of(last)).get(0)));
    }
    return result;
  }

  private List<Scalar> member(AggregateOperation operation, List<List<Scalar>> operands) {
    int index = world.fields().indexOf(operation.aggregate().type(), operation.path());
    if (operation.opcode() == Opcode.EXTRACTVALUE) {
      return operands.get(0).subList(index, index + world.fields().of(operation.type()).size());
    }
    List<Scalar> result = new ArrayList<>(operands.get(0));
    result.subList(index, index + operands.get(1).size()).clear();
    result.addAll(index, UndefLanes.apartFrom(result, operands.get(1)));
    return result;
  }

  private Scalar address(Parts parts, List<Scalar> operands) {
    Term object = operands.get(0).object();
    return Undef.lift(operands, bits -> address(parts, object, bits)).withObject(object);
  }

  private Undef.Result address(Parts parts, Term object, List<Term> operands) {
    if (parts.indexed.isScalable()) {
      throw new NotModelled(parts.indexed);
    }
    DataLayout layout = world.layout();
    boolean isInBounds = parts.flags.contains(Flag.INBOUNDS);
    List<Sign> signs = new ArrayList<>();
    if (isInBounds || parts.flags.contains(Flag.NUSW)) {
      signs.add(Sign.SIGNED);
    }
    if (parts.flags.contains(Flag.NUW)) {
      signs.add(Sign.UNSIGNED);
    }
    Term address = operands.get(0);
    Term total = address.like(0);
    List<Term> faults = new ArrayList<>();
    List<Term> inBounds = new ArrayList<>(List.of(world.objects().holds(object, address, total)));
    Type type = parts.indexed;
    for (int i = 1; i < operands.size(); i++) {
      Term index = operands.get(i).signedAs(address.width());
      Term stride = address.like(1);
      if (i > 1 && type instanceof StructType struct) {
        index = address.like(layout.fieldOffset(struct, index.number().intValue()));
      } else {
        stride = address.like(i == 1 ? layout.allocSize(type) : layout.stride(type));
      }
      type = i == 1 ? type : GetElementPtr.step(type, parts.operands.get(i)).orElseThrow();
      Term offset = index.apply(SmtOperator.MUL, stride);
      for (Sign sign : signs) {
        faults.add(
            operands.get(i).width() > address.width()
                ? IntegerTerms.fits(sign, operands.get(i), address.width()).not()
                : terms.truth(false));
        faults.add(scalingOverflows(sign, operands.get(i).width(), index, stride));
        faults.add(wraps(sign, isInBounds, address, total, offset));
      }
      total = total.plus(offset);
      address = address.plus(offset);
      inBounds.add(world.objects().holds(object, address, address.like(0)));
    }
    if (isInBounds) {
      Term moves = terms.any(operands.stream().skip(1).map(index -> index.eq(0).not()).toList());
      faults.add(moves.and(terms.all(inBounds).not()));
    }
    return new Undef.Result(address, terms.any(faults));
  }

  /** Within an object nothing wraps, unless a step back is read as a large step forward. */
  private Term wraps(Sign sign, boolean isInBounds, Term address, Term total, Term offset) {
    if (isInBounds) {
      return sign == Sign.SIGNED ? terms.truth(false) : offset.isNegative();
    }
    Term next = address.plus(offset);
    Term goesBack = sign == Sign.SIGNED ? offset.isNegative() : terms.truth(false);
    return goesBack
        .ifElse(address.ult(next), next.ult(address))
        .or(IntegerTerms.overflows(SmtOperator.ADD, sign, total, offset));
  }

  private Term scalingOverflows(Sign sign, int indexWidth, Term index, Term stride) {
    boolean isNarrow =
        sign == Sign.SIGNED && indexWidth + stride.number().bitLength() < index.width();
    if (isNarrow || stride.number().bitLength() <= 1) {
      return terms.truth(false);
    }
    return stride.number().bitCount() == 1
        ? IntegerTerms.overflows(
            SmtOperator.SHL, sign, index, index.like(stride.number().getLowestSetBit()))
        : IntegerTerms.overflows(SmtOperator.MUL, sign, index, stride);
  }
}
