package dev.philab.kernel.cli;

import dev.philab.kernel.jupyter.Rehearsal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The installer runs this once, and has Java keep the classes that it loads in an archive. */
@Command(name = "rehearse", hidden = true, description = "Runs a kernel through some usual cells.")
final class RehearseCommand implements Callable<Integer> {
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
          """
          %%ir
          @count = global i32 0, align 4
          declare void @log(ptr noundef) #0
          define i32 @f(i1 %c) {
            %old = load i32, ptr @count, align 4, !range !0
            call void @log(ptr @count)
            %new = select i1 %c, i32 %old, i32 1
            ret i32 %new
          }
          attributes #0 = { nounwind }
          !0 = !{i32 0, i32 9}
          """);

  @Override
  public Integer call() throws IOException, GeneralSecurityException, InterruptedException {
    Rehearsal rehearsal = new Rehearsal();
    Path file = Files.writeString(Files.createTempFile("philab", ".json"), rehearsal.connection());
    try {
      Thread kernel = new Thread(() -> Main.run("kernel", file.toString()));
      kernel.start();
      rehearsal.run(CELLS);
      kernel.join();
      // The other commands start through picocli.
      Main.commandLine().getUsageMessage();
    } finally {
      Files.delete(file);
    }
    return 0;
  }
}
