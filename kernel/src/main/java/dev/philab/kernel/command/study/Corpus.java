package dev.philab.kernel.command.study;

import dev.philab.internal.Workers;
import dev.philab.ir.Function;
import dev.philab.ir.IrModule;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.UserFiles;
import dev.philab.kernel.view.Prose;
import dev.philab.text.IrParser;
import dev.philab.text.SyntaxException;
import dev.philab.verify.InvalidIrException;
import dev.philab.verify.Verifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The functions that a study covers. Files are read and studied on all processors, and only their
 * rows are kept. The rows do not depend on the number of processors.
 */
public final class Corpus {
  /** Enough to pay for a start of opt, and few enough to share out a large module. */
  private static final int BATCH_SIZE = 100;

  private static final Duration BETWEEN_REPORTS = Duration.ofMillis(500);

  private final List<String> files;
  private final @Nullable IrModule module;
  private final String snapshot;
  private final @Nullable String function;
  private final Consumer<String> progress;
  private int filesDone;
  private int functionsDone;
  private long lastReport = System.nanoTime();

  private Corpus(
      List<String> files,
      @Nullable IrModule module,
      String snapshot,
      @Nullable String function,
      Consumer<String> progress) {
    this.files = files;
    this.module = module;
    this.snapshot = snapshot;
    this.function = function;
    this.progress = progress;
  }

  /**
   * The files that some patterns stand for, each once.
   *
   * @param function if not null, the name of the only functions to study
   * @param progress is told now and then, from any thread, how far the study is
   */
  public static Corpus ofFiles(
      List<String> globs, @Nullable String function, Consumer<String> progress) {
    return new Corpus(FileGlob.files(globs), null, "", function, progress);
  }

  /**
   * The functions of a frozen module, or the one that is named. They must be valid.
   *
   * @param snapshot what {@code --from} calls the module; null for the current one
   */
  public static Corpus ofModule(
      IrModule module,
      @Nullable String snapshot,
      @Nullable String function,
      Consumer<String> progress) {
    return new Corpus(
        List.of(), module, Objects.requireNonNullElse(snapshot, ""), function, progress);
  }

  boolean isOneFunction() {
    return module != null && function != null;
  }

  <R> Findings<R> study(java.util.function.Function<Batch, List<R>> job) {
    int processors = Runtime.getRuntime().availableProcessors();
    if (module != null) {
      return studyModule("", module, job, processors);
    }
    int perFile = Math.max(1, processors / files.size());
    return Findings.joined(map(files, processors, file -> studyFile(file, job, perFile)));
  }

  private <R> Findings<R> studyFile(
      String file, java.util.function.Function<Batch, List<R>> job, int threads) {
    try {
      IrModule read = Verifier.requireValid(IrParser.read(UserFiles.read(file)), file).freeze();
      Findings<R> found = studyModule(file, read, job, threads);
      return new Findings<>(found.rows(), 1, found.functions(), List.of(), found.badFunctions());
    } catch (CancellationException e) {
      throw e;
    } catch (SyntaxException e) {
      return Findings.ofBadFile(e.diagnostic().render(file));
    } catch (InvalidIrException | CellException e) {
      String why = String.valueOf(e.getMessage());
      return Findings.ofBadFile(why.contains(file) ? why : file + ": " + why);
    } catch (RuntimeException | StackOverflowError | OutOfMemoryError e) {
      return Findings.ofBadFile(file + ": " + e);
    } finally {
      advance(1, 0);
    }
  }

  private <R> Findings<R> studyModule(
      String file, IrModule read, java.util.function.Function<Batch, List<R>> job, int threads) {
    List<Function> all =
        read.definitions().stream()
            .filter(each -> function == null || read.find(function).equals(Optional.of(each)))
            .toList();
    List<List<Function>> batches = new ArrayList<>();
    for (int from = 0; from < all.size(); from += BATCH_SIZE) {
      batches.add(all.subList(from, Math.min(all.size(), from + BATCH_SIZE)));
    }
    return Findings.joined(
        map(
            batches,
            threads,
            functions -> {
              List<String> failures = new ArrayList<>();
              List<R> rows = job.apply(new Batch(file, snapshot, read, functions, failures::add));
              advance(0, functions.size());
              return new Findings<>(rows, 0, functions.size(), List.of(), failures);
            }));
  }

  private static <T, R> List<R> map(
      List<T> items, int threads, java.util.function.Function<T, R> job) {
    return Workers.map(items, Math.min(threads, items.size()), job);
  }

  private synchronized void advance(int moreFiles, int moreFunctions) {
    filesDone += moreFiles;
    functionsDone += moreFunctions;
    long now = System.nanoTime();
    if (now - lastReport >= BETWEEN_REPORTS.toNanos() && !Thread.currentThread().isInterrupted()) {
      lastReport = now;
      progress.accept(
          "Studied "
              + Prose.count(functionsDone, "function")
              + (module == null
                  ? "; " + filesDone + " of " + Prose.count(files.size(), "file") + " done"
                  : ""));
    }
  }
}
