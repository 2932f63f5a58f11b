package dev.philab.memoryssa;

import dev.philab.alias.AliasAnalysis;
import dev.philab.analysis.DominatorTree;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.support.Interrupts;
import dev.philab.text.IrPrinter;
import dev.philab.trace.Comments;
import dev.philab.trace.Tracer;
import java.util.ArrayList;
import java.util.List;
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
 *
 * <p><b>Paper:</b> Novillo, "Memory SSA - A Unified Approach for Sparsely Representing Memory
 * Operations" (2007). Like LLVM, and unlike the paper, this has one variable for all of memory.
 *
 * <p><b>LLVM:</b> {@code MemorySSA}.
 *
 * <p><b>Ours differs</b> in keeping the clobber of a MemoryUse apart from its defining access. LLVM
 * overwrites the one with the other.
 */
public final class MemorySsa {
  private final AliasAnalysis aliases;
  private final LiveOnEntry liveOnEntry;
  private final List<AccessList> byBlockId;
  private final IdTable<MemoryUseOrDef> byInstructionId;
  private final IdTable<MemoryAccess> byNumber;
  private @Nullable DominatorTree dominators;
  final ReachableBlocks reachable = new ReachableBlocks();
  final ClobberCache clobbers = new ClobberCache(this);
  final EdgeCheck edges;
  private final ClobberWalker walker =
      new ClobberWalker(this, ClobberWalker.DEFAULT_LIMIT, ClobberWalker.DEFAULT_EXPLAINED_LIMIT);
  private final MemorySsaUpdater updater = new MemorySsaUpdater(this, Tracer.NONE);
  int nextNumber = 1;

  MemorySsa(AliasAnalysis aliases) {
    Function function = aliases.function();
    this.byBlockId = new ArrayList<>(function.blockIdLimit());
    this.byInstructionId = new IdTable<>(function.valueIdLimit());
    this.byNumber = new IdTable<>(function.blockIdLimit());
    this.aliases = aliases;
    this.liveOnEntry = new LiveOnEntry(this, function.entry());
    this.edges = new EdgeCheck(this, function);
    byNumber.put(liveOnEntry.number(), liveOnEntry);
  }

  /**
   * Builds it for a function that has a body. Accesses are numbered as LLVM numbers them. No
   * clobber is cached yet, except that a load of constant memory has liveOnEntry.
   */
  public static MemorySsa of(IrModule module, Function function) {
    return of(module, DominatorTree.of(function));
  }

  /**
   * Like {@link #of(IrModule, Function)}, for the function of a tree, which is used if it is
   * current.
   */
  public static MemorySsa of(IrModule module, DominatorTree dominators) {
    DominatorTree tree =
        dominators.isCurrent() ? dominators : DominatorTree.of(dominators.function());
    MemorySsa empty = new MemorySsa(new AliasAnalysis(module, tree.graph()));
    empty.dominators = tree;
    return new MemorySsaBuilder(empty).build();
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
    return Optional.ofNullable(accessOrNull(instruction));
  }

  @Nullable MemoryUseOrDef accessOrNull(Instruction instruction) {
    checkOwn(instruction);
    return byInstructionId.get(instruction.id());
  }

  public Optional<MemoryPhi> phi(BasicBlock block) {
    checkOwn(block);
    return Optional.ofNullable(list(block).phi());
  }

  /** The MemoryDef or MemoryPhi with this number; liveOnEntry for 0. */
  public Optional<MemoryAccess> withNumber(int number) {
    return Optional.ofNullable(byNumber.get(number));
  }

  /** The accesses of a block as they are now, with its MemoryPhi first. */
  public List<MemoryAccess> accesses(BasicBlock block) {
    checkOwn(block);
    return list(block).toList();
  }

  /** The access of the last instruction in a block that has one. */
  public Optional<MemoryUseOrDef> lastAccess(BasicBlock block) {
    checkOwn(block);
    return list(block).last() instanceof MemoryUseOrDef last ? Optional.of(last) : Optional.empty();
  }

  /** The access of the nearest instruction above this one's in its block that has one. */
  public Optional<MemoryUseOrDef> accessAbove(MemoryUseOrDef access) {
    checkOwn(access);
    return access.before instanceof MemoryUseOrDef above ? Optional.of(above) : Optional.empty();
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
    return walker;
  }

  public MemorySsaUpdater updater() {
    return updater;
  }

  /** An updater that tells of its steps, and has them drawn with the accesses. */
  public MemorySsaUpdater updater(Tracer tracer) {
    tracer.annotate(comments());
    return new MemorySsaUpdater(this, tracer);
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
        ? new MemorySsaCopier(this, new MemorySsa(new AliasAnalysis(module, function))).copy()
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
        + IrPrinter.of(module())
            .print(function(), value -> accessAt(value).map(MemoryAccess::text).stream().toList());
  }

  /** The MemoryPhi of a block, or the access of an instruction. */
  public Optional<MemoryAccess> accessAt(LocalValue value) {
    if (value instanceof Instruction instruction) {
      return access(instruction).map(MemoryAccess.class::cast);
    }
    return value instanceof BasicBlock block
        ? phi(block).map(MemoryAccess.class::cast)
        : Optional.empty();
  }

  /** The accesses as they are when asked, with any cached clobber, for {@link Tracer#annotate}. */
  public Comments comments() {
    return value -> {
      Interrupts.poll();
      return accessAt(value).map(MemorySsa::comment).stream().toList();
    };
  }

  private static String comment(MemoryAccess access) {
    Optional<MemoryAccess> clobber =
        access instanceof MemoryUseOrDef located ? located.cachedClobber() : Optional.empty();
    return access.formula() + clobber.map(found -> ", clobber " + found.reference()).orElse("");
  }

  /** The dominator tree of the CFG as it is now. The updater keeps it up to date too. */
  public DominatorTree dominators() {
    if (dominators == null || !dominators.isCurrent()) {
      dominators = DominatorTree.of(function());
    }
    return dominators;
  }

  /** The tree after edges have changed, updated and not rebuilt. */
  DominatorTree updatedDominators(Tracer tracer) {
    if (dominators != null && !dominators.isCurrent()) {
      dominators.applyUpdates(tracer);
    }
    return dominators();
  }

  boolean isReachable(BasicBlock block) {
    return reachable.contains(block);
  }

  AccessList list(BasicBlock block) {
    while (byBlockId.size() <= block.id()) {
      byBlockId.add(new AccessList(liveOnEntry));
    }
    return byBlockId.get(block.id());
  }

  /** What the edges out of a block bring. */
  MemoryAccess versionAtEnd(BasicBlock block) {
    return isReachable(block) ? list(block).versionAtEnd() : liveOnEntry;
  }

  /** The access that an instruction needs, with the next number. It is not entered yet. */
  @Nullable MemoryUseOrDef newAccess(Instruction instruction) {
    return switch (AccessKind.neededBy(instruction, aliases.effects())) {
      case NONE -> null;
      case USE -> new MemoryUse(this, instruction);
      case DEF -> new MemoryDef(this, nextNumber++, instruction);
    };
  }

  /** Enters an access: a MemoryPhi at the start of its block, any other at the end. */
  void add(MemoryAccess access) {
    list(access.block()).add(access);
    index(access);
  }

  /** Enters an access at the place where its instruction is. */
  void insert(MemoryUseOrDef access) {
    access.moveTo(access.instruction.block());
    AccessList list = list(access.block());
    Instruction above = access.instruction.previous();
    while (above != null && byInstructionId.get(above.id()) == null) {
      above = above.previous();
    }
    list.insertAfter(above == null ? list.phi() : byInstructionId.get(above.id()), access);
    index(access);
  }

  private void index(MemoryAccess access) {
    if (access instanceof MemoryUseOrDef located) {
      byInstructionId.put(located.instruction.id(), located);
    }
    if (access.number() != MemoryAccess.NO_NUMBER) {
      byNumber.put(access.number(), access);
    }
  }

  /** Takes an access out of its block, with its operands and the clobbers cached on it. */
  void forget(MemoryAccess access) {
    access.dropOperands();
    list(access.block()).remove(access);
    if (access instanceof MemoryUseOrDef located) {
      byInstructionId.remove(located.instruction.id());
    }
    byNumber.remove(access.number());
  }

  /** Removes an access for good, and gives its users another. */
  void replace(MemoryAccess access, MemoryAccess replacement, String step) {
    forget(access);
    access.handUsersTo(replacement);
    access.markRemoved(step, replacement);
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
