package dev.philab.experiment.search;

import dev.philab.internal.Workers;
import dev.philab.pipeline.Pipeline;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One search under way. Only {@link #examine} and the making of functions run on the workers. */
final class SearchRun {
  private static final int SHAPES_PER_JOB = 8;
  private static final int TRIES_PER_JOB = 64;

  private final Search search;
  private final Pipeline pipeline;
  private final Condition condition;
  private final Consumer<Search.Progress> listener;
  private final Workers workers;
  private int exhausted;
  private long tried;
  private long failed;
  private @Nullable Specimen found;

  private record Batch(int index, int tried, int failed, @Nullable Specimen found) {}

  SearchRun(
      Search search,
      Pipeline pipeline,
      Condition condition,
      Consumer<Search.Progress> listener,
      Workers workers) {
    this.search = search;
    this.pipeline = pipeline;
    this.condition = condition;
    this.listener = listener;
    this.workers = workers;
  }

  SearchResult result() {
    Reducer reducer = new Reducer(pipeline, condition);
    try {
      for (; exhausted < search.exhaustiveBlocks(); exhausted++) {
        tryAll(exhausted + 1);
        if (found != null) {
          return success(reducer.renamed(found), /* minimal= */ true);
        }
      }
      if (search.maxBlocks() > exhausted) {
        stage("random functions", search.tries(), TRIES_PER_JOB, this::randomFunction);
      }
    } catch (TimeoutException e) {
      return new SearchResult(Optional.empty(), exhausted, tried, failed, true);
    }
    return found == null
        ? new SearchResult(Optional.empty(), exhausted, tried, failed, false)
        : success(reducer.reduce(found), /* minimal= */ false);
  }

  private SearchResult success(Specimen specimen, boolean minimal) {
    String evidence =
        condition
            .evidence(Attempt.of(pipeline, specimen))
            .orElseThrow(() -> new IllegalStateException("the condition held once, but not again"));
    SearchResult.Find find = new SearchResult.Find(specimen, evidence, minimal);
    return new SearchResult(Optional.of(find), exhausted, tried, failed, false);
  }

  private void tryAll(int size) throws TimeoutException {
    List<Shape> shapes = Shape.all(size);
    for (Form form : search.forms()) {
      if (found == null) {
        String name = size + "-block functions with " + (form == Form.SSA ? "a value" : "a slot");
        stage(name, shapes.size(), SHAPES_PER_JOB, i -> SmallFunctions.of(shapes.get(i), form));
      }
    }
  }

  /** Each has a seed of its own, so it does not matter which thread makes it. */
  private List<Specimen> randomFunction(int index) {
    long base = new SplittableRandom(search.seed()).nextLong();
    Random random = new Random(new SplittableRandom(base + index).nextLong());
    Shape shape = RandomShape.of(random.nextInt(exhausted + 1, search.maxBlocks() + 1), random);
    Form form = search.forms().get(index % search.forms().size());
    return List.of(RandomFunction.of(shape, form, random));
  }

  private void stage(String name, int items, int perJob, IntFunction<List<Specimen>> source)
      throws TimeoutException {
    int jobs = items / perJob + (items % perJob == 0 ? 0 : 1);
    workers.inOrder(
        jobs,
        job -> examine(job, job * perJob, Math.min(perJob, items - job * perJob), source),
        batch -> {
          tried += batch.tried();
          failed += batch.failed();
          found = batch.found();
          listener.accept(new Search.Progress(name, (batch.index() + 1.0) / jobs, tried));
          return found == null;
        });
  }

  private Batch examine(int job, int first, int items, IntFunction<List<Specimen>> source) {
    int count = 0;
    int failures = 0;
    for (int item = first; item < first + items; item++) {
      for (Specimen specimen : source.apply(item)) {
        count++;
        Attempt attempt = Attempt.of(pipeline, specimen);
        if (condition.evidence(attempt).isPresent()) {
          return new Batch(job, count, failures, specimen);
        }
        failures += attempt.failure().isPresent() ? 1 : 0;
      }
    }
    return new Batch(job, count, failures, null);
  }
}
