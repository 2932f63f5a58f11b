package dev.philab.kernel.command;

import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.view.CfgView;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Finding;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.kernel.workspace.Transaction;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose result becomes the current snapshot. */
public abstract class Change extends Showing {
  private static final int MAX_INSTRUCTIONS_DRAWN = 120;

  @Option(names = "--as", paramLabel = "NAME", description = "Keeps the result under this name.")
  protected @Nullable String as;

  @Option(names = "--quiet", description = "Shows nothing of the result.")
  protected boolean quiet;

  /** Makes the result current, under the name of {@code --as} if there is one. */
  protected final Snapshot keep(Session session, Snapshot result) {
    if (as != null && as.isBlank()) {
      throw Errors.usage("a snapshot's name cannot be empty");
    }
    Snapshot kept = as == null ? result : result.named(as);
    session.update(session.workspace().advance(session.text(), kept));
    return kept;
  }

  /** Keeps the result of a transaction, and shows how it differs from where that began. */
  protected final void commit(Session session, Transaction transaction) {
    commit(session, transaction, result -> SnapshotDiff.lastChange(result).module());
  }

  /** The same, with the caller's figure of a result that differs. */
  protected final void commit(
      Session session,
      Transaction transaction,
      java.util.function.Function<Snapshot, Figure> figure) {
    List<Function> changed = transaction.changed();
    Snapshot result = keep(session, transaction.commit());
    List<Finding> faults = result.findings(changed);
    if (!faults.isEmpty()) {
      broke(session, faults);
    }
    show(
        session,
        () -> transaction.isEmpty() ? Figure.ofText("Nothing changed.") : figure.apply(result));
  }

  /** Whether {@link #show} will make its figure. */
  protected final boolean isShown() {
    return !quiet || out != null;
  }

  /** Shows a figure of the result. With {@code --quiet}, it is made only if it is to be saved. */
  protected final void show(Session session, Supplier<Figure> figure) {
    if (quiet) {
      session.offer(figure);
    } else {
      session.show(figure.get());
    }
  }

  /**
   * Shows the CFG of a function of the kept result, unless that is large and is not to be saved.
   */
  protected final void draw(Session session, Function function) {
    if (out != null || function.instructionCount() <= MAX_INSTRUCTIONS_DRAWN) {
      IrModule module = session.workspace().current().orElseThrow().module();
      show(session, () -> new CfgView(module, function).figure());
    }
  }

  /** Called if a function that was changed is not valid. An edit may leave it so, and says it. */
  protected void broke(Session session, List<Finding> faults) {
    if (!quiet) {
      session.say("The result has " + Prose.count(faults.size(), "fault") + "; see %verify.");
    }
  }
}
