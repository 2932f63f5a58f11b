package dev.philab.interp;

import dev.philab.interp.Allocation.Kind;
import dev.philab.interp.Allocation.State;
import dev.philab.interp.Datum.Pointer;
import dev.philab.interp.Datum.Word;
import dev.philab.ir.AttributeKind;
import dev.philab.ir.Call;
import dev.philab.ir.PointerType;
import dev.philab.semantics.Access;
import dev.philab.semantics.AllocationKind;
import dev.philab.semantics.CallAttributes;
import dev.philab.semantics.CxxOperators;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that allocate and free: those of C and C++, and any with {@code allockind}. */
final class Heap {
  /** What is given by an allocator that does not say how much it gives. */
  private static final int USUAL_BYTES = 256;

  private final Machine machine;
  private final Memory memory;
  private final CStrings strings;

  Heap(Machine machine, CStrings strings) {
    this.machine = machine;
    this.memory = machine.memory();
    this.strings = strings;
  }

  /** The function for a name and {@linkplain Signatures signature}. */
  @Nullable Operation find(String key, Call call) {
    String name = key.substring(0, key.lastIndexOf(' '));
    String signature = Signatures.of(call);
    if (CxxOperators.isNew(name) && signature.matches("p:ii?p?")) {
      return x ->
          allocate(
                  call,
                  Bits.count(x[0]),
                  CxxOperators.isAligned(name) && x.length > 1 ? Bits.count(x[1]) : 1)
              .start();
    }
    return switch (CxxOperators.isDelete(name) && signature.matches("v:pi*p?") ? "free v:p" : key) {
      case "malloc p:i" -> x -> allocate(call, Bits.count(x[0]), 1).start();
      case "aligned_alloc p:ii" -> x -> allocate(call, Bits.count(x[1]), Bits.count(x[0])).start();
      case "calloc p:ii" ->
          x -> zeroed(allocate(call, Memory.times(Bits.count(x[0]), Bits.count(x[1])), 1));
      case "realloc p:pi" -> x -> move(x[0], allocate(call, Bits.count(x[1]), 1));
      case "free v:p" -> Operation.effect(x -> free(x[0]));
      case "strdup p:p" -> x -> duplicate(call, strings.read(x[0]));
      case "strndup p:pi" -> x -> duplicate(call, strings.read(x[0], Bits.count(x[1])));
      default -> null;
    };
  }

  /** What a function does by its attributes. A pass may drop such calls, or pairs of them. */
  Optional<Operation> byAttributes(Call call, CallAttributes attributes) {
    OptionalInt old = marked(call, attributes, AttributeKind.ALLOCPTR);
    if (attributes.hasAllocationKind(AllocationKind.FREE) && old.isPresent() && !call.hasResult()) {
      return Optional.of(Operation.effect(x -> free(x[old.getAsInt()])));
    } else if (!(call.type() instanceof PointerType)
        || !(attributes.hasAllocationKind(AllocationKind.ALLOC)
            || attributes.hasAllocationKind(AllocationKind.REALLOC))) {
      return Optional.empty();
    }
    OptionalInt alignment = marked(call, attributes, AttributeKind.ALLOCALIGN);
    long promised = attributes.result().alignment();
    return Optional.of(
        x -> {
          long size = allocSize(attributes, x).orElse((long) USUAL_BYTES);
          long asked =
              alignment.isPresent()
                  ? Bits.count(x[alignment.getAsInt()].defined("the alignment"))
                  : 1;
          Allocation block = allocate(call, size, Math.max(promised, asked));
          if (attributes.hasAllocationKind(AllocationKind.ZEROED)) {
            zeroed(block);
          } else if (!attributes.hasAllocationKind(AllocationKind.UNINITIALIZED)) {
            SharedMemory.scribble(block.bytes(), 0, block.size(), new SplittableRandom(size));
          }
          return attributes.hasAllocationKind(AllocationKind.REALLOC) && old.isPresent()
              ? move(x[old.getAsInt()], block)
              : block.start();
        });
  }

  /** The product of the arguments that {@code allocsize} names, if the function has it. */
  static Optional<Long> allocSize(CallAttributes attributes, Datum[] arguments) {
    return attributes.sizeFactors().stream()
        .filter(index -> index < arguments.length)
        .map(index -> Bits.count(arguments[index].defined("the size")))
        .reduce(Memory::times);
  }

  private static OptionalInt marked(Call call, CallAttributes attributes, AttributeKind kind) {
    return IntStream.range(0, call.argumentCount())
        .filter(i -> attributes.argumentHas(i, kind))
        .findFirst();
  }

  private Allocation allocate(Call call, long size, long alignment) {
    if (Long.bitCount(alignment) != 1) {
      throw Halt.unsupported("an allocation with the alignment " + alignment);
    }
    return memory.allocate(Kind.HEAP, call, size, Math.max(alignment, Memory.USUAL_ALIGNMENT));
  }

  private static Pointer zeroed(Allocation block) {
    block.bytes().fill(0, block.size(), Word.ZERO);
    return block.start();
  }

  private Datum duplicate(Call call, String text) {
    return strings.write(allocate(call, text.length() + 1L, 1).start(), text + '\0');
  }

  private Pointer move(Datum old, Allocation fresh) {
    block(old)
        .ifPresent(
            block -> {
              fresh.bytes().copyFrom(block.bytes(), 0, 0, Math.min(fresh.size(), block.size()));
              memory.release(block);
            });
    return fresh.start();
  }

  private void free(Datum address) {
    block(address).ifPresent(memory::release);
  }

  /** The live block that a pointer is the start of; none for null. The input may be such blocks. */
  private Optional<Allocation> block(Datum address) {
    if (!(address.defined("the pointer that is freed") instanceof Pointer pointer)
        || pointer.address() == 0) {
      return Optional.empty();
    }
    Allocation object = pointer.object();
    if (object == null
        || !(object.kind() == Kind.HEAP || object.kind() == Kind.OUTSIDE)
        || object.state() == State.CONSTANT
        || pointer.offset() != 0) {
      throw Halt.undefined(
          "a free of " + ValuePrinter.pointer(pointer) + ", which malloc did not give");
    } else if (object.state() == State.FREED) {
      throw Halt.undefined("double free of " + object);
    }
    memory.rules().checkFree(pointer);
    if (!machine.frame().inherited.allows(Access.WRITE)
        && object.madeAt < machine.frame().enteredAt) {
      machine.site().breakPromise("memory(…)");
    }
    return Optional.of(object);
  }
}
