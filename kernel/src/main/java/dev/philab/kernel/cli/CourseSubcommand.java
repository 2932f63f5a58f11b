package dev.philab.kernel.cli;

import dev.philab.kernel.file.OutputFile;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "course",
    description = "Copies the lessons and the manual into a folder. It replaces no file.")
final class CourseSubcommand implements Callable<Integer> {
  private static final String FOLDER = "/course";
  private static final String INDEX = "notebooks/00-index.ipynb";

  @Parameters(paramLabel = "DIR", description = "It is made if it does not exist.")
  private Path target;

  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws IOException, URISyntaxException {
    URI course = Objects.requireNonNull(CourseSubcommand.class.getResource(FOLDER)).toURI();
    if (course.getScheme().equals("jar")) {
      try (FileSystem jar = FileSystems.newFileSystem(course, Map.of())) {
        copyFrom(jar.getPath(FOLDER));
      }
    } else {
      copyFrom(Path.of(course));
    }
    return 0;
  }

  private void copyFrom(Path course) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(course)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    int kept = 0;
    for (Path file : files) {
      Path copy = target.resolve(course.relativize(file).toString());
      if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) {
        kept++;
      } else {
        write(file, copy);
      }
    }
    spec.commandLine()
        .getOut()
        .printf(
            "Copied %d of %d files%s. Start JupyterLab in %s, and open %s.%n",
            files.size() - kept,
            files.size(),
            kept == 0 ? "" : "; the others were there, and are as you left them",
            target,
            INDEX)
        .flush();
  }

  private static void write(Path file, Path copy) throws IOException {
    try {
      Files.createDirectories(Objects.requireNonNull(copy.toAbsolutePath().getParent()));
      OutputFile.at(copy).write(out -> Files.copy(file, out));
    } catch (IOException e) {
      throw new IOException("cannot write " + copy + ": " + OutputFile.reason(e), e);
    }
  }
}
