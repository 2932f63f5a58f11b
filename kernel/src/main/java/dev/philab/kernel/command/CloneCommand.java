package dev.philab.kernel.command;

import dev.philab.edit.BlockClone;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.Instruction;
import dev.philab.ir.Phi;
import dev.philab.kernel.view.Prose;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%clone",
    header = "Gives one predecessor a copy of a block for itself.",
    description =
        """
        Each value of the block then has two definitions, which breaks SSA form if other blocks use
        it. Mend that with --repair, or by hand with %ssa-update.""",
    footer = "%clone join --for left --as broken")
final class CloneCommand extends Edit {
  @Parameters(paramLabel = "BLOCK", description = "The block to copy.")
  private String name;

  @Option(
      names = "--for",
      required = true,
      paramLabel = "PRED",
      description = "The predecessor that is to branch to the copy.")
  private String predecessor;

  @Option(names = "--repair", description = "Restores SSA form with the SSA updater.")
  private boolean repair;

  @Override
  List<String> edit(Target target) {
    BasicBlock source = target.block(predecessor);
    BlockClone clone = target.editor().cloneBlock(target.block(name), source);
    String cloned = "Cloned %s as %s for %s.".formatted(clone.original(), clone.copy(), source);
    List<Instruction> shared = clone.usedElsewhere();
    if (repair) {
      List<Phi> phis = target.editor().repair(clone);
      String inserted = phis.isEmpty() ? "needed no PHI" : "inserted " + Prose.some(phis);
      return List.of(cloned + " The repair " + inserted + ".");
    }
    if (shared.isEmpty()) {
      return List.of(cloned);
    }
    return List.of(
        cloned
            + " Other blocks still use "
            + Prose.some(shared)
            + ", which --repair would update.");
  }
}
