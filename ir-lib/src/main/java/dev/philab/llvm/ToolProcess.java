package dev.philab.llvm;

import dev.philab.internal.Threads;
import dev.philab.support.Interrupts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run of a program on a text, without a shell. With files for its streams, it cannot block on a
 * full pipe. It is killed, with its children, by an interrupt, when its time is up or when Java
 * ends.
 *
 * @param maxBytes it is also killed soon after it has written more than this, and that counts as
 *     its end
 */
public record ToolProcess(Path program, List<String> arguments, Duration timeout, long maxBytes) {
  /** How often the time and the size of the output are looked at. */
  private static final long POLL_MILLIS = 20;

  private static final Pattern VERSION = Pattern.compile("LLVM version (\\d{1,3})\\b");

  /** A run that may write any amount. */
  public ToolProcess(Path program, List<String> arguments, Duration timeout) {
    this(program, arguments, timeout, Long.MAX_VALUE);
  }

  /** Reads what a program has left, before the files are deleted. */
  @FunctionalInterface
  public interface Ending<T> {
    T of(int status, Path out, Path err) throws IOException;
  }

  /** The major version in what {@code --version} printed, if it is there. */
  public static OptionalInt versionIn(String text) {
    Matcher found = VERSION.matcher(text);
    return found.find() ? OptionalInt.of(Integer.parseInt(found.group(1))) : OptionalInt.empty();
  }

  /**
   * Runs it to its end.
   *
   * @throws ToolException if it cannot be started
   */
  public <T> T run(String input, Ending<T> ending) throws TimeoutException {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, program.toString());
    try (Scratch in = new Scratch();
        Scratch out = new Scratch();
        Scratch err = new Scratch()) {
      Files.writeString(in.path, input, StandardOpenOption.WRITE);
      Process process =
          ToolCleanup.start(
              new ProcessBuilder(command)
                  .redirectInput(in.path.toFile())
                  .redirectOutput(out.path.toFile())
                  .redirectError(err.path.toFile()));
      return ending.of(await(process, out.path, err.path), out.path, err.path);
    } catch (IOException e) {
      Interrupts.poll();
      ToolCleanup.cancelIfEnding();
      throw new ToolException("cannot run " + program.getFileName() + ": " + e.getMessage(), e);
    }
  }

  private int await(Process process, Path out, Path err) throws IOException, TimeoutException {
    long start = System.nanoTime();
    try {
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        if (Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) >= 0) {
          throw new TimeoutException();
        } else if (Files.size(out) + Files.size(err) > maxBytes) {
          ToolCleanup.stop(process);
        }
      }
      ToolCleanup.cancelIfEnding();
      return process.exitValue();
    } catch (InterruptedException e) {
      throw Threads.cancelled();
    } finally {
      ToolCleanup.stop(process);
    }
  }

  private static final class Scratch implements AutoCloseable {
    private final Path path;

    Scratch() throws IOException {
      path = ToolCleanup.createFile();
    }

    @Override
    public void close() throws IOException {
      ToolCleanup.delete(path);
    }
  }
}
