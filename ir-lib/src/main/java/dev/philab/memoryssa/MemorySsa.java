package dev.philab.memoryssa;

import static java.util.Objects.requireNonNull;

import dev.philab.alias.AliasAnalysis;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.text.IrPrinter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The MemorySSA of one valid function.
 *
 * <pre>
 * entry:  ; 1 = MemoryDef(liveOnEntry)
 *         store i32 0, ptr %a
 * then:   ; 2 = MemoryDef(1)
 *         store i32 1, ptr %b
 * join:   ; 3 = MemoryPhi({entry,1},{then,2})
 *         ; MemoryUse(3)
 *         %v = load i32, ptr %a
 * </pre>
 *
 * <p>The <i>defining access</i> of the load is 3. Its <i>clobber</i> is 1, if %a and %b are apart.
 *
 * <p>It stays right while the function is edited, provided that the {@link #updater} is told. Even
 * walking it changes it, since clobbers are cached; to leave one as it is, walk a {@link #copy}. It
 * is for one thread.
 */
public final class MemorySsa {
  private final AliasAnalysis aliases;
  private final LiveOnEntry liveOnEntry;
  private final Map<BasicBlock, AccessList> byBlock = new HashMap<>();
  private final Map<Instruction, MemoryUseOrDef> byInstruction = new HashMap<>();
  private final Map<Integer, MemoryAccess> byNumber = new HashMap<>();
  private @Nullable DominatorTree dominators;
  private long dominatorsStamp;
  int nextNumber = 1;

  MemorySsa(IrModule module, Function function) {
    this.aliases = new AliasAnalysis(module, function);
    this.liveOnEntry = new LiveOnEntry(this, function.entry());
    byNumber.put(liveOnEntry.number(), liveOnEntry);
  }

  /**
   * Builds it for a function that has a body. Accesses are numbered as LLVM numbers them. No
   * clobber is cached yet, except that a load of constant memory has liveOnEntry.
   */
  public static MemorySsa of(IrModule module, Function function) {
    return new MemorySsaBuilder(new MemorySsa(module, function)).build();
  }

  public IrModule module() {
    return aliases.module();
  }

  public Function function() {
    return aliases.function();
  }

  /** The analysis that the walker asks. */
  public AliasAnalysis aliases() {
    return aliases;
  }

  public LiveOnEntry liveOnEntry() {
    return liveOnEntry;
  }

  /** The access of an instruction, if it touches memory. */
  public Optional<MemoryUseOrDef> access(Instruction instruction) {
    checkOwn(instruction);
    return Optional.ofNullable(byInstruction.get(instruction));
  }

  public Optional<MemoryPhi> phi(BasicBlock block) {
    checkOwn(block);
    return Optional.ofNullable(byBlock.get(block)).map(AccessList::phi);
  }

  /** The MemoryDef or MemoryPhi with this number; liveOnEntry for 0. */
  public Optional<MemoryAccess> withNumber(int number) {
    return Optional.ofNullable(byNumber.get(number));
  }

  /** The accesses of a block as they are now, with its MemoryPhi first. */
  public List<MemoryAccess> accesses(BasicBlock block) {
    checkOwn(block);
    AccessList list = byBlock.get(block);
    return list == null ? List.of() : list.toList();
  }

  /** All accesses but liveOnEntry, in the order of the text. */
  public List<MemoryAccess> accesses() {
    return function().blocks().stream().flatMap(block -> accesses(block).stream()).toList();
  }

  /** The MemoryPhis, in the order of the text. */
  public List<MemoryPhi> phis() {
    return function().blocks().stream().flatMap(block -> phi(block).stream()).toList();
  }

  /** Whether every path to {@code lower} goes through {@code upper}. An access dominates itself. */
  public boolean dominates(MemoryAccess upper, MemoryAccess lower) {
    checkOwn(upper);
    checkOwn(lower);
    if (upper == lower || upper == liveOnEntry || lower == liveOnEntry) {
      return upper == lower || upper == liveOnEntry;
    }
    if (!upper.block().equals(lower.block())) {
      return dominators().dominates(upper.block(), lower.block());
    }
    return !(upper instanceof MemoryUseOrDef first)
        || (lower instanceof MemoryUseOrDef second
            && first.instruction.comesBefore(second.instruction));
  }

  public ClobberWalker walker() {
    return new ClobberWalker(
        this, ClobberWalker.DEFAULT_LIMIT, ClobberWalker.DEFAULT_EXPLAINED_LIMIT);
  }

  public MemorySsaUpdater updater() {
    return new MemorySsaUpdater(this);
  }

  /** Compares this with what a rebuild would give. It changes nothing. */
  public Verification verify() {
    return new MemorySsaVerifier(this).verify();
  }

  /** An independent MemorySSA of the same function, with the same numbers and cached clobbers. */
  public MemorySsa copy() {
    return copy(module(), function());
  }

  /**
   * This MemorySSA for a later module, and for the same function or an unedited {@link
   * Function#copy} of it. Numbers, the order of uses and cached clobbers are kept.
   *
   * <p>If {@code module} says something else about a global or metadata node that this function's
   * module had, such as the attributes of a callee, the result is built afresh instead.
   */
  public MemorySsa copy(IrModule module, Function function) {
    return MemorySsaCopier.keepsMeaning(module(), module)
        ? new MemorySsaCopier(this, new MemorySsa(module, function)).copy()
        : of(module, function);
  }

  /**
   * What opt prints for {@code print<memoryssa><no-ensure-optimized-uses>}. For {@code
   * print<memoryssa>}, call {@link ClobberWalker#optimizeUses} first.
   */
  public String print() {
    return "MemorySSA for function: "
        + function().name()
        + "\n"
        + IrPrinter.of(module()).print(function(), this::comments);
  }

  /** The text of the access of a block or an instruction, as {@link IrPrinter} takes comments. */
  public List<String> comments(LocalValue value) {
    Optional<? extends MemoryAccess> access = Optional.empty();
    if (value instanceof BasicBlock block) {
      access = phi(block);
    } else if (value instanceof Instruction instruction) {
      access = access(instruction);
    }
    return access.map(MemoryAccess::text).stream().toList();
  }

  /** The dominator tree of the CFG as it is now. */
  DominatorTree dominators() {
    long stamp = function().edgeEditCount();
    if (dominators == null || dominatorsStamp != stamp) {
      dominators = DominatorTree.of(function());
      dominatorsStamp = stamp;
    }
    return dominators;
  }

  /** Enters a new access: a MemoryPhi at the start of its block, any other at the end. */
  void add(MemoryAccess access) {
    byBlock.computeIfAbsent(access.block(), block -> new AccessList()).add(access);
    if (access instanceof MemoryUseOrDef located) {
      byInstruction.put(located.instruction, located);
    }
    if (access.number() != MemoryAccess.NO_NUMBER) {
      byNumber.put(access.number(), access);
    }
  }

  void forget(MemoryAccess access) {
    requireNonNull(byBlock.get(access.block())).remove(access);
    if (access instanceof MemoryUseOrDef located) {
      byInstruction.remove(located.instruction);
    }
    byNumber.remove(access.number());
  }

  void checkOwn(MemoryAccess access) {
    access.checkAlive();
    if (access.owner != this) {
      throw new IllegalArgumentException(access + " belongs to another MemorySSA or to a copy");
    }
  }

  private void checkOwn(LocalValue value) {
    if (!value.function().equals(function())) {
      throw new IllegalArgumentException(value + " belongs to another function or to a copy");
    }
  }
}
