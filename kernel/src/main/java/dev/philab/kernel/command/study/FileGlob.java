package dev.philab.kernel.command.study;

import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.UserFiles;
import dev.philab.support.Interrupts;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds the files that a pattern such as {@code tests/*.ll} or {@code tests/**.ll} stands for. */
public final class FileGlob {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private FileGlob() {}

  /** The files of each pattern in turn. One that is found again, by any path, is left out. */
  public static List<String> files(List<String> globs) {
    Map<Path, String> files = new LinkedHashMap<>();
    for (String glob : globs) {
      matches(glob).forEach(file -> files.putIfAbsent(identity(file), file));
    }
    return List.copyOf(files.values());
  }

  /** The same for all spellings of a file, and for symbolic links to it. */
  private static Path identity(String file) {
    Path path = UserFiles.path(file);
    try {
      return path.toRealPath();
    } catch (IOException e) {
      // The file is reported when it is read.
      return path.toAbsolutePath();
    }
  }

  /**
   * The files in order of name, spelt as the pattern spells their folder. A folder stands for all
   * the .ll files below it. The name of one file stands for itself, even if that is missing.
   */
  private static List<String> matches(String glob) {
    Matcher wildcard = WILDCARD.matcher(glob);
    boolean isFolder = Files.isDirectory(UserFiles.path(glob));
    boolean isPattern = wildcard.find();
    if (!isFolder && (!isPattern || Files.exists(UserFiles.path(glob)))) {
      return List.of(glob);
    }
    int split = isFolder ? glob.length() : glob.lastIndexOf('/', wildcard.start()) + 1;
    Path folder = UserFiles.path(split == 0 ? "." : glob.substring(0, split));
    // In a shell, a/**/b also matches a/b.
    String pattern = isFolder ? "**.ll" : glob.substring(split).replace("**/", "{**/,}");
    int depth = pattern.contains("**") ? Integer.MAX_VALUE : pattern.split("/", -1).length;
    List<String> found;
    try {
      PathMatcher matcher = folder.getFileSystem().getPathMatcher("glob:" + pattern);
      found =
          filesBelow(folder.resolve("."), depth).stream()
              .filter(matcher::matches)
              .map(file -> Path.of(glob.substring(0, split)).resolve(file).toString())
              .sorted()
              .toList();
    } catch (PatternSyntaxException e) {
      throw Errors.usage("'" + glob + "' is no file pattern: " + e.getDescription());
    } catch (IOException e) {
      throw Errors.file(
          "cannot list the files of '" + glob + "': a folder is missing or may not be read");
    }
    if (found.isEmpty()) {
      throw Errors.file("no file matches '" + glob + "'");
    }
    return found;
  }

  /**
   * Their paths from the folder. Links are followed, and one that leads nowhere counts as a file,
   * so that it is reported when it is read.
   */
  private static List<Path> filesBelow(Path folder, int depth) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        folder,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            Interrupts.poll();
            if (attributes.isRegularFile() || attributes.isSymbolicLink()) {
              files.add(folder.relativize(file));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
            // A link back to a folder that is being listed leads to no new file.
            if (cause instanceof FileSystemLoopException) {
              return FileVisitResult.CONTINUE;
            }
            throw cause;
          }
        });
    return files;
  }
}
