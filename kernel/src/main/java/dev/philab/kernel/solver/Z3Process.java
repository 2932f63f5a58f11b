package dev.philab.kernel.solver;

import dev.philab.internal.Threads;
import dev.philab.kernel.file.Folders;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A JVM that runs {@link Z3Server}. One thread at a time may ask it. */
final class Z3Process {
  /** The installer puts it beside philab.jar. */
  private static final String JAR = "z3.jar";

  private static final Duration TIME_TO_START = Duration.ofSeconds(60);

  /** How long after its own time limit Z3 may answer, and so save the start of another process. */
  private static final Duration GRACE = Duration.ofMillis(300);

  /** A thread that waits on a pipe cannot be interrupted, so these do that waiting. */
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(work -> Threads.daemon("philab-solver", work));

  private final Process process;
  private final DataOutputStream requests;
  private final DataInputStream answers;

  private Z3Process(Process process) {
    this.process = process;
    requests = new DataOutputStream(process.getOutputStream());
    answers = new DataInputStream(process.getInputStream());
  }

  /** Starts one, and waits until it has loaded Z3. */
  static Z3Process start() throws IOException {
    Path folder = Files.createTempDirectory("philab-z3");
    try {
      Z3Process started = new Z3Process(builder(folder).start());
      started.awaitGreeting();
      return started;
    } finally {
      Folders.delete(folder);
    }
  }

  static ProcessBuilder builder(Path folder) {
    String own = System.getProperty("java.class.path");
    Path jar = Path.of(own.split(File.pathSeparator, 2)[0]).resolveSibling(JAR);
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xlog:disable",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Xms8m",
            // A crash must leave no report in the notebook's folder.
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + folder,
            "-cp",
            own + File.pathSeparator + jar,
            Z3Server.class.getName(),
            folder.toString());
    // These are meant for the kernel. They may conflict with the options above, or print.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .forEach(builder.environment()::remove);
    return builder.redirectError(ProcessBuilder.Redirect.DISCARD);
  }

  private void awaitGreeting() throws IOException {
    String greeting = "";
    try {
      greeting = within(TIME_TO_START, () -> Wire.read(answers));
    } catch (IOException e) {
      throw new IOException("its process ended at once; is " + JAR + " beside philab.jar?", e);
    } catch (TimeoutException e) {
      throw new IOException("it was not ready after " + TIME_TO_START.toSeconds() + " s", e);
    } finally {
      if (!greeting.equals(Wire.READY)) {
        kill();
      }
    }
    if (!greeting.equals(Wire.READY)) {
      throw new IOException(greeting);
    }
  }

  /** What Z3 prints for a script. After any exception, the process is of no further use. */
  String ask(String script, long resources, Duration time) throws IOException, TimeoutException {
    return within(
        time.plus(GRACE),
        () -> {
          requests.writeLong(resources);
          requests.writeLong(time.toMillis());
          Wire.write(requests, script);
          return Wire.read(answers);
        });
  }

  /** The result of a transfer. One that is given up ends when the process is killed. */
  private static String within(Duration time, Callable<String> transfer)
      throws IOException, TimeoutException {
    try {
      return THREADS.submit(transfer).get(TimeUnit.NANOSECONDS.convert(time), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      throw Threads.cancelled();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Returns when the process is gone, and so can make no more files. */
  void kill() {
    // Process.destroyForcibly would first wait for a write to the pipe.
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }
}
