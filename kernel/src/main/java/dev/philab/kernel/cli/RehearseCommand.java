package dev.philab.kernel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.philab.ir.IrModule;
import dev.philab.kernel.command.syntax.WordSplitter;
import dev.philab.kernel.file.Folders;
import dev.philab.kernel.jupyter.Rehearsal;
import dev.philab.text.IrParser;
import dev.philab.text.IrWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The installer runs this once, and has Java keep the classes that it loads in an archive. */
@Command(name = "rehearse", hidden = true, description = "Runs a kernel through some usual cells.")
final class RehearseCommand implements Callable<Integer> {
  private static final String PASSES =
      "mem2reg,early-cse<memssa>,dse,lcssa,loop-rotate,licm,sccp,instsimplify,gvn,simplifycfg,adce";

  /** Together they have so many functions that those are done in parallel. */
  private static final List<String> MODULES =
      List.of(
          "/course/notebooks/studies/modules/decode.ll",
          "/course/notebooks/studies/modules/search.ll",
          "/course/notebooks/studies/modules/table.ll",
          "rehearsal.ll");

  private static final List<String> CELLS =
      List.of(
          """
          %%sketch sum
          args n, p
          entry: total = 0 -> head
          head:  -> n > 0 ? body : exit
          body:  total = total + n; *p = n; n = n - 1 -> head
          exit:  return total + *p
          """,
          "%opt mem2reg --trace --explain\n%opt early-cse,dce,lcssa,verify",
          "%cfg\n%mssa\n%domtree\n%frontier\n%loops\n%stats\n%ir\n%list\n%verify\n%help",
          "%split-edge head body\n%equiv sum sum",
          "%%ir\ndefine void @f() {\n  ret void\n}");

  @Override
  public Integer call() throws IOException, GeneralSecurityException, InterruptedException {
    Path folder = Files.createTempDirectory("philab");
    try {
      String input = Files.writeString(folder.resolve("in.ll"), allModules()).toString();
      String output = folder.resolve("out.ll").toString();
      List<String> cells = new ArrayList<>(CELLS);
      cells.add("%load " + WordSplitter.quote(input));
      cells.add("%opt " + PASSES);
      cells.add("%save " + WordSplitter.quote(output));
      inKernel(cells, folder);
      return Main.run("opt", "-S", "-passes=" + PASSES, input, "-o", output);
    } finally {
      Folders.delete(folder);
    }
  }

  static String allModules() throws IOException {
    IrModule all = new IrModule();
    for (String name : MODULES) {
      try (InputStream in = Main.class.getResourceAsStream(name)) {
        all =
            IrParser.append(all, new String(requireNonNull(in, name).readAllBytes(), UTF_8))
                .module();
      }
    }
    return IrWriter.write(all);
  }

  private static void inKernel(List<String> cells, Path folder)
      throws IOException, GeneralSecurityException, InterruptedException {
    Rehearsal rehearsal = new Rehearsal();
    Path file = Files.writeString(folder.resolve("kernel.json"), rehearsal.connection());
    Thread kernel = new Thread(() -> Main.run("kernel", file.toString()));
    kernel.start();
    rehearsal.run(cells);
    kernel.join();
  }
}
