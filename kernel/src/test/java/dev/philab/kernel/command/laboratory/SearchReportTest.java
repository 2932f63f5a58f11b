package dev.philab.kernel.command.laboratory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.philab.experiment.search.Search;
import dev.philab.experiment.search.SearchResult;
import dev.philab.experiment.search.Specimen;
import dev.philab.experiment.search.Tally;
import dev.philab.kernel.command.Notebook;
import dev.philab.sketch.Sketch;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A search that could test nothing, or not everything, says that first. */
class SearchReportTest {
  private static final String SMALL = " --until miscompiles --form slots --max-blocks 2";
  private static final Notebook NOTEBOOK =
      new Notebook(
          """
          lab.registerPass("throws", (f, c) -> { throw new IllegalStateException("oops"); });
          lab.registerPass("invalid", (f, c) -> f.entry().terminator().erase());
          lab.registerPass("picky", (f, c) -> f.blocks().get(1));
          lab.registerPass("idle", (f, c) -> {});
          lab.registerPass("endless-only", (f, c) -> {
            if (f.blocks().stream().noneMatch(b -> b.successors().isEmpty()))
              IrBuilder.before(f.entry().terminator()).alloca("more", IntType.I8);
          });""");

  @Test
  void aPassThatAlwaysFailsIsTheHeadline() {
    assertThat(NOTEBOOK.error("%search throws" + SMALL))
        .startsWith("PassError: the pipeline failed on every function")
        .contains("oops");
    assertThat(NOTEBOOK.error("%search invalid" + SMALL))
        .startsWith("PassError: the pipeline failed on every function")
        .contains("invalid IR");
  }

  @Test
  void oneThatFailsAtTimesIsToo() {
    assertThat(NOTEBOOK.run("%search picky --quiet" + SMALL))
        .startsWith("The pipeline failed on 1 function")
        .doesNotContain("Found none", "There is none");
  }

  @Test
  void smallFunctionsAreSaidToBeCutShortOnlyIfTheyWere() {
    Sketch sketch = Sketch.parse("A -> B");
    SearchResult.Find find =
        new SearchResult.Find(new Specimen(sketch.module(), sketch.function()), "", false);
    Tally.Cases none = new Tally.Cases(0, Optional.empty());
    Tally tally = new Tally(1, none, 0, 0, none, 0);
    for (int exhausted : new int[] {2, Search.DEFAULT.exhaustiveBlocks()}) {
      SearchResult late = new SearchResult(Optional.of(find), exhausted, tally, true);
      String text = new SearchReport(Search.DEFAULT, late, SearchReport.Means.RUNS).found(find);
      assertThat(text.contains("cut the search of small functions")).isEqualTo(exhausted == 2);
    }
  }

  @Test
  void aPassThatChangesNothingHasNotBeenTested() {
    assertThat(NOTEBOOK.run("%search idle" + SMALL)).contains("changed no function");
  }

  @Test
  void aSearchWithoutAConclusiveRunFails() {
    assertThat(NOTEBOOK.error("%search endless-only" + SMALL))
        .startsWith("Inconclusive: the pipeline changed 4 functions, and the runs");
    assertThat(NOTEBOOK.error("%search dce --until fails --exhaustive 0 --tries 0"))
        .startsWith("Inconclusive: these options leave no function");
  }
}
