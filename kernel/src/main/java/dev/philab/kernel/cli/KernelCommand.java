package dev.philab.kernel.cli;

import dev.philab.kernel.command.CellRunner;
import dev.philab.kernel.jupyter.KernelServer;
import dev.philab.kernel.view.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "kernel", description = "Runs the kernel. Jupyter calls this.")
final class KernelCommand implements Callable<Integer> {
  private static final long WARM_UP_DELAY_MILLIS = 150;

  @Parameters(
      paramLabel = "CONNECTION_FILE",
      description = "The ports and key, as Jupyter writes them.")
  private Path connectionFile;

  @Option(
      names = "--parent",
      paramLabel = "PID",
      defaultValue = "${env:JPY_PARENT_PID:-0}",
      description = "Exit when this process does. Default: JPY_PARENT_PID, which Jupyter sets.")
  private long parent;

  @Override
  public Integer call() throws IOException {
    serve(connectionFile, parent);
    return 0;
  }

  static void serve(Path connectionFile, long parent) throws IOException {
    CompletableFuture<CellRunner> runner = CompletableFuture.supplyAsync(CellRunner::new);
    KernelServer server = KernelServer.bind(connectionFile);
    if (parent > 0) {
      server.stopWith(parent);
    }
    // Not before the first reply has had its chance.
    CompletableFuture.delayedExecutor(WARM_UP_DELAY_MILLIS, TimeUnit.MILLISECONDS)
        .execute(Pictures::warmUp);
    server.serve(runner.join(), Main.version());
  }
}
