package dev.philab.kernel.command.look;

import dev.philab.ir.Function;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Look;
import dev.philab.kernel.command.Operands;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.view.CfgView;
import dev.philab.kernel.view.Figure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "%cfg",
    header = "Draws the control-flow graph.",
    description = "Broken IR is drawn too.",
    footer = "%cfg --focus loop --uses %i --out cfg.svg")
final class CfgCommand extends Look {
  @Option(names = "--compact", description = "Draws the names of the blocks without their code.")
  private boolean compact;

  @Option(names = "--full", description = "Draws up to 6,000 blocks, not 2,000.")
  private boolean full;

  @Option(
      names = "--focus",
      paramLabel = "BLOCK",
      description = "Marks this block, and opens on it.")
  private @Nullable String focus;

  @Option(
      names = "--uses",
      paramLabel = "VALUE",
      description = "Marks its definition and its uses.")
  private @Nullable String uses;

  @Option(names = "--live", description = "Lists the values live into and out of each block.")
  private boolean live;

  @Override
  protected Figure figure(Session session) {
    if (compact && full) {
      throw Errors.usage("give either --compact or --full");
    }
    Function function = session.function();
    CfgView view = new CfgView(session.module(), function);
    if (compact || full) {
      view.detail(compact ? CfgView.Detail.COMPACT : CfgView.Detail.FULL);
    }
    if (focus != null) {
      view.focus(Operands.block(function, focus));
    }
    if (uses != null) {
      view.uses(Operands.local(function, uses));
    }
    if (live) {
      view.live();
    }
    return view.figure();
  }
}
