package dev.philab.ir;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The address of a block, named by its {@linkplain LocalValue#id id} so that copies agree. */
public record BlockAddress(GlobalSymbol function, int blockId) implements Constant {
  @Override
  public PointerType type() {
    return function.type();
  }

  /** The block in this module, unless it has been erased. */
  public Optional<BasicBlock> blockIn(IrModule module) {
    return module.function(function).flatMap(body -> body.blockWithId(blockId));
  }

  /**
   * The same for an address that is used in a function. Its own blocks are its own even if it is a
   * copy, and the module still holds the original.
   */
  public Optional<BasicBlock> blockIn(IrModule module, Function user) {
    return function.equals(user.symbol()) ? user.blockWithId(blockId) : blockIn(module);
  }

  @Override
  public String reference(@Nullable IrModule module) {
    if (module == null) {
      return "blockaddress(" + function.reference() + ", <block " + blockId + ">)";
    }
    // An erased block leaves an address that is not null and leads nowhere.
    return blockIn(module)
        .map(block -> "blockaddress(" + function.reference() + ", " + block.reference() + ")")
        .orElseGet(() -> "inttoptr (i32 1 to " + type() + ")");
  }
}
