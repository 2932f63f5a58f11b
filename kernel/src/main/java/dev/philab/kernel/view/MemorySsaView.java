package dev.philab.kernel.view;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.LocalValue;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.MemoryUse;
import dev.philab.memoryssa.MemoryUseOrDef;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** MemorySSA as a graph of accesses, or laid over the CFG. */
public final class MemorySsaView {
  private final MemorySsa memory;
  private final Clobbers clobbers;
  private @Nullable BasicBlock focus;

  /** Whether to show what each access really depends on, besides its defining access. */
  public enum Clobbers {
    SHOWN,
    HIDDEN
  }

  /** The view walks a copy, so that looking at a MemorySSA caches no clobber in it. */
  public MemorySsaView(MemorySsa memory, Clobbers clobbers) {
    this.memory = memory.copy();
    this.clobbers = clobbers;
  }

  /** Marks this block or its accesses, and keeps them if the picture must be cut. */
  public MemorySsaView focus(BasicBlock block) {
    focus = block;
    return this;
  }

  /** The accesses, with arrows up to their operands and clobbers. */
  public Figure graph() {
    return new AccessGraph(memory, this::distinctClobber, focus).figure();
  }

  /** The CFG with each access as a comment above its instruction. */
  public Figure overCfg() {
    CfgView view = new CfgView(memory.module(), memory.function()).comments(this::comments);
    return (focus == null ? view : view.focus(focus)).figure();
  }

  private List<String> comments(LocalValue value) {
    return memory.accessAt(value).stream()
        .map(
            found ->
                found.formula()
                    + distinctClobber(found)
                        .map(clobber -> ", clobber " + clobber.reference())
                        .orElse(""))
        .toList();
  }

  /**
   * The clobber, if it is not just the defining access. As in LLVM, every use has one, and a
   * MemoryDef only once a pass has asked for it.
   */
  private Optional<MemoryAccess> distinctClobber(MemoryAccess access) {
    if (clobbers == Clobbers.SHOWN && access instanceof MemoryUseOrDef touch) {
      Optional<MemoryAccess> clobber =
          touch instanceof MemoryUse
              ? Optional.of(memory.walker().clobber(touch))
              : touch.cachedClobber();
      return clobber.filter(found -> !found.equals(touch.definingAccess()));
    }
    return Optional.empty();
  }
}
