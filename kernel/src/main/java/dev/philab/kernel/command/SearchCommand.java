package dev.philab.kernel.command;

import dev.philab.experiment.search.Form;
import dev.philab.experiment.search.Search;
import dev.philab.experiment.search.SearchResult;
import dev.philab.kernel.view.Figure;
import dev.philab.kernel.view.Prose;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "%search",
    header = "Looks for a small function on which a pipeline meets a condition.",
    description =
        """
        It tries all small CFGs in order of size, then larger random ones, of which it
        reduces the first that will do. The function becomes the current snapshot, as it
        is before the pipeline. If there is none, nothing changes.""",
    footer = "%search mem2reg<algorithm=minimal> --until dead-phis>0 --as found")
final class SearchCommand extends Hunt {
  private static final int BAR_COLUMNS = 20;

  @Option(names = "--until", required = true, paramLabel = "CONDITION", description = CONDITIONS)
  private List<String> conditions;

  @Option(names = "--max-blocks", paramLabel = "N", description = "The largest size. Default: 24.")
  private int maxBlocks = Search.DEFAULT.maxBlocks();

  @Option(
      names = "--exhaustive",
      paramLabel = "N",
      description = "Tries all CFGs of up to N blocks. Default: 5.")
  private int exhaustive = Search.DEFAULT.exhaustiveBlocks();

  @Option(
      names = "--tries",
      paramLabel = "N",
      description = "How many random functions to try. Default: 100000.")
  private int tries = Search.DEFAULT.tries();

  @Option(names = "--seed", paramLabel = "S", description = "Chooses them. Default: 1.")
  private long seed = Search.DEFAULT.seed();

  @Option(
      names = "--form",
      paramLabel = "FORM",
      description = "Keeps variables only in ssa values, or only in slots. Default: both.")
  private @Nullable Form form;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Gives up the search after this long. Default: 100.")
  private int seconds = (int) Search.DEFAULT.budget().toSeconds();

  @Override
  void run(Session session) {
    if (from != null || fn != null) {
      throw Errors.usage("%search makes its own functions, so it takes neither --from nor --fn");
    }
    List<Form> forms = form == null ? Search.DEFAULT.forms() : List.of(form);
    Duration budget = Duration.ofSeconds(seconds);
    Search search =
        Errors.parsed(() -> new Search(forms, exhaustive, maxBlocks, tries, seed, budget));
    SearchResult result =
        search.run(
            pipeline(session),
            condition(session, conditions, Search.QUICK_EQUIVALENCE),
            progress -> {
              if (!quiet) {
                session.preview(bar(progress));
              }
            });
    if (!quiet) {
      session.show(Figure.ofText("Tried " + functions(result.tried()) + "."));
    }
    if (result.find().isPresent()) {
      SearchResult.Find find = result.find().get();
      present(session, find.specimen(), verdict(search, result, find), find.evidence());
    } else {
      session.say(failure(search, result));
    }
    if (result.failed() > 0 && !quiet) {
      session.say("The pipeline failed on " + functions(result.failed()) + "; see --until fails.");
    }
  }

  private static String verdict(Search search, SearchResult result, SearchResult.Find find) {
    String size = Prose.count(find.specimen().function().blocks().size(), "block");
    return find.minimal()
        ? "Found a function of %s. It is minimal: none has fewer blocks in this family.\n%s"
            .formatted(size, family(search))
        : "Found a random function, and reduced it to %s. It is only the smallest seen.%s"
            .formatted(size, covered(search, result));
  }

  private String failure(Search search, SearchResult result) {
    String how = ".";
    if (result.outOfTime()) {
      how = " before the budget of " + seconds + " s ran out; another run may get further.";
    } else if (maxBlocks > result.exhaustedBlocks() && tries > 0) {
      how =
          ", but above "
              + Prose.count(result.exhaustedBlocks(), "block")
              + " that is only a sample.";
    }
    return "Found none" + how + covered(search, result);
  }

  private static String covered(Search search, SearchResult result) {
    return result.exhaustedBlocks() == 0
        ? ""
        : "\nThere is none of up to %s in this family.\n%s"
            .formatted(Prose.count(result.exhaustedBlocks(), "block"), family(search));
  }

  private static String family(Search search) {
    return search.family().indent(2).stripTrailing();
  }

  private static Figure bar(Search.Progress progress) {
    int done = (int) (progress.fraction() * BAR_COLUMNS);
    return Figure.ofText(
        "%s%s %s; tried %s"
            .formatted(
                "█".repeat(done),
                "░".repeat(BAR_COLUMNS - done),
                progress.stage(),
                functions(progress.tried())));
  }

  private static String functions(long count) {
    return String.format(Locale.ROOT, "%,d function%s", count, count == 1 ? "" : "s");
  }
}
