package dev.philab.kernel.command.laboratory;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.philab.experiment.orders.Candidates;
import dev.philab.experiment.orders.Dependencies;
import dev.philab.experiment.orders.Histogram;
import dev.philab.experiment.orders.MemoryOrders;
import dev.philab.experiment.orders.Orders;
import dev.philab.ir.Function;
import dev.philab.ir.Phi;
import dev.philab.kernel.command.AccessNames;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.MissingCandidates;
import dev.philab.kernel.command.Operands;
import dev.philab.kernel.command.Replay;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.command.Showing;
import dev.philab.kernel.command.study.Corpus;
import dev.philab.kernel.command.study.OrderOptions;
import dev.philab.kernel.command.study.StudyReport;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Listing;
import dev.philab.kernel.view.OrdersView;
import dev.philab.kernel.view.Prose;
import dev.philab.kernel.workspace.Workspace;
import dev.philab.memoryssa.MemoryAccess;
import dev.philab.memoryssa.MemorySsa;
import dev.philab.memoryssa.OptimizePhisRecursion;
import dev.philab.pass.PendingPhis;
import dev.philab.ssa.removal.RemovalPolicy;
import dev.philab.text.IrPrinter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "%orders",
    header = "Counts what a cleanup removes in every order of its PHIs.",
    description =
        """
        Without PHIs, it takes the candidates that lcssa<cleanup=none> or phi-cleanup left
        in the snapshot. It shows a histogram, an order for each outcome, and which dead
        PHI must go before which.
        --out saves the histogram as .csv or .json, the graph as a picture.
        With --mssa, it shows which orders of MemoryPhis each policy of
        %mssa-remove --optimize-phis survives.\
        """,
    footer = "%orders --policy forward --from uncleaned")
final class OrdersCommand extends Showing {
  @Parameters(paramLabel = "PHI", description = "The candidates.")
  private List<String> names = List.of();

  @Option(
      names = "--mssa",
      arity = "0..1",
      paramLabel = "ACCESS",
      description =
          "Takes the MemoryPhis that removing this memory access queues. With --files, name none:"
              + " it tries each MemoryDef.")
  private @Nullable String access;

  @Option(
      names = "--files",
      paramLabel = "GLOB",
      description =
          "Gives a row for each function of these .ll files that has candidates. It may be"
              + " repeated.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "--chart",
      description = "Lets --out save the histogram as the picture, not the graph.")
  private boolean chart;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description = "dead or trivial, as for %remove-phis.")
  private PendingPhis.@Nullable Kind kind;

  @Mixin private OrderOptions options;

  @Override
  public void run(Session session) {
    if (kind != null && (access != null || !files.isEmpty())) {
      throw Errors.usage(
          "--kind is about the PHIs of a snapshot, so it takes neither --mssa nor --files");
    }
    if (!files.isEmpty()) {
      ofFiles(session);
    } else if (access == null) {
      ofPhis(session, options.phiPolicy(), options.ordersOfOneFunction());
    } else if (access.isEmpty()) {
      throw Errors.usage("--mssa needs ACCESS, or --files");
    } else if (names.isEmpty()) {
      ofMemoryPhis(session, access, options.ordersOfOneFunction());
    } else {
      throw Errors.usage("--mssa finds its MemoryPhis itself, so name no PHIs with it");
    }
  }

  private void ofFiles(Session session) {
    if (!names.isEmpty() || from != null || (access != null && !access.isEmpty())) {
      throw Errors.usage(
          "--files takes one pattern, and finds the candidates itself; name no PHI, access or"
              + " snapshot with it");
    }
    Corpus corpus = Corpus.ofFiles(files, fn, line -> session.preview(Figure.ofText(line)));
    StudyReport report =
        access == null
            ? options.studyPhis(corpus, session.registry())
            : options.studyMemoryPhis(corpus, session.registry());
    report.show(session, StudyReport.ChartUse.SHOWN);
  }

  private void ofMemoryPhis(Session session, String name, Orders orders) {
    MemorySsa memory = session.snapshot().memorySsa(session.validFunction());
    MemoryAccess removed = AccessNames.find(memory, name);
    OptimizePhisRecursion recursion = options.recursion();
    MemoryOrdersReport report =
        new MemoryOrdersReport(
            Errors.parsed(
                () ->
                    options.memoryPolicies().stream()
                        .map(policy -> MemoryOrders.of(memory, removed, policy, recursion, orders))
                        .toList()));
    Figure table = report.table(removed);
    IrPrinter printer = IrPrinter.brief(session.module());
    List<String> queued =
        removed.mergingPhis().stream().map(phi -> AccessNames.describe(printer, phi)).toList();
    session.say(removed + " is merged by " + Prose.some(queued) + ".");
    session.show(table);
    if (!report.failures().isEmpty()) {
      String rest = options.recursionOption() + scope(session);
      List<String> lines = new ArrayList<>(List.of("To see a failure:"));
      for (String options : report.failures()) {
        lines.add("  %mssa-remove " + removed.reference() + " " + options + rest);
      }
      session.show(Listing.ofCommands(lines));
    }
  }

  private void ofPhis(Session session, String policy, Orders orders) {
    RemovalPolicy removal = Operands.policy(session.registry(), policy);
    Function function = session.validFunction();
    MissingCandidates.check(session.snapshot(), function, names);
    PendingPhis pending = session.snapshot().pendingPhis(function);
    List<Phi> candidates = Operands.candidates(function, names, pending);
    if (candidates.isEmpty()) {
      throw Errors.usage("all the candidates of " + function + " have been removed");
    }
    Candidates all =
        new Candidates(
            requireNonNullElse(kind, pending.kind()), candidates, pending.others(function));
    Histogram histogram = Errors.parsed(() -> orders.of(all, removal));
    // A PHI can become trivial in several ways, so no graph of uses explains those outcomes.
    boolean hasGraph = all.kind() == PendingPhis.Kind.DEAD;
    Figure bars =
        OrdersView.histogram(
            histogram,
            policy,
            chart || !hasGraph ? OrdersView.Saved.HISTOGRAM : OrdersView.Saved.GRAPH);
    session.show(bars);
    if (candidates.size() > OrderOptions.MAX_PHIS_SPELT) {
      session.say("The orders are too long to show; --out FILE.csv saves one for each outcome.");
    } else {
      String scope = (kind == null ? "" : " --kind " + kind) + scope(session);
      List<String> lines = new ArrayList<>();
      for (Histogram.Outcome outcome : histogram.outcomes()) {
        lines.add("To remove " + outcome.removed() + ":");
        lines.add("  " + command(outcome.witness(), policy) + scope);
      }
      session.show(Listing.ofCommands(lines));
    }
    if (hasGraph) {
      Dependencies dependencies = new Dependencies(candidates);
      session.show(OrdersView.dependencies(session.module(), dependencies));
      session.show(Listing.ofCommands(OrdersView.constraints(dependencies).lines().toList()));
    }
  }

  private static String command(List<Phi> order, String policy) {
    return "%remove-phis "
        + order.stream().map(Phi::toString).collect(joining(" "))
        + (policy.equals(Operands.DEFAULT_POLICY) ? "" : " --policy " + policy);
  }

  /** The options that let a command be pasted after another has changed the current snapshot. */
  private String scope(Session session) {
    String snapshot =
        from != null ? from : session.snapshot().name().orElseGet(() -> nameCurrent(session));
    return Replay.from(snapshot)
        + (session.module().definitions().size() > 1 ? " --fn " + session.function() : "");
  }

  private static String nameCurrent(Session session) {
    Workspace workspace = session.workspace();
    String name = "unordered";
    for (int number = 2; workspace.find(name).isPresent(); number++) {
      name = "unordered." + number;
    }
    session.update(workspace.namingCurrent(name));
    session.say("The snapshot had no name, and is now '" + name + "'.");
    return name;
  }
}
