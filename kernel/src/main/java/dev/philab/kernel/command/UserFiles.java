package dev.philab.kernel.command;

import static java.util.Objects.requireNonNull;

import dev.philab.internal.Spelling;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.file.FileContent;
import dev.philab.kernel.file.OutputFile;
import dev.philab.support.Interrupts;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads and writes the files that commands name. A relative path starts at the notebook. */
public final class UserFiles {
  private static final long MAX_MEGABYTES = 256;
  private static final String NO_FILE = "it is a device or a pipe, not a file";

  private UserFiles() {}

  public static String read(String name) {
    Path path = path(name);
    try {
      if (!Files.exists(path)) {
        throw cannot("read", name, "there is no such file in " + folderOf(path) + nearest(path));
      }
      checkRegular(name, path);
      if (Files.size(path) > MAX_MEGABYTES << 20) {
        throw cannot("read", name, "it is larger than the limit of " + MAX_MEGABYTES + " MB");
      }
      return decode(path);
    } catch (IOException e) {
      throw failed("read", name, e);
    }
  }

  /** Bytes that are not UTF-8 become U+FFFD, which a parser can point at. */
  private static String decode(Path path) throws IOException {
    try {
      return Files.readString(path);
    } catch (CharacterCodingException e) {
      return new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
    }
  }

  /** Afterwards the file holds either all of the text or what it held before. */
  public static void write(String name, String text) {
    write(name, FileContent.of(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** The same for any content. */
  public static void write(String name, FileContent content) {
    try {
      checkWritable(name).write(content);
    } catch (IOException e) {
      throw failed("write", name, e);
    }
  }

  /** Throws now what writing would, as far as that can be known. */
  public static OutputFile checkWritable(String name) {
    try {
      OutputFile file = OutputFile.at(path(name));
      // Opening a pipe may wait for ever, and no interrupt ends that.
      if (file.isStream()) {
        throw cannot("write", name, NO_FILE);
      }
      file.checkReplaceable();
      return file;
    } catch (IOException e) {
      throw failed("write", name, e);
    }
  }

  /** The paths that start with what was typed, for completion. A folder's ends with a slash. */
  public static List<String> startingWith(String typed) {
    String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
    boolean wantsHidden = typed.startsWith(".", folder.length());
    try {
      Path path = path(folder);
      return namesIn(path).stream()
          .filter(name -> (folder + name).startsWith(typed))
          .filter(name -> wantsHidden || !name.startsWith("."))
          .map(name -> folder + name + (Files.isDirectory(path.resolve(name)) ? "/" : ""))
          .toList();
    } catch (CellException notAPath) {
      return List.of();
    }
  }

  public static Path path(String name) {
    boolean home = name.equals("~") || name.startsWith("~/");
    try {
      return Path.of(home ? home() + name.substring(1) : name).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw Errors.file("'" + name + "' is not a path: " + e.getReason());
    }
  }

  /** As in a shell, HOME comes first; the JVM looks only at the user database. */
  private static String home() {
    return System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
  }

  private static void checkRegular(String name, Path path) {
    if (Files.isDirectory(path)) {
      throw cannot("read", name, "it is a folder; name a file in it");
    }
    if (!Files.isRegularFile(path)) {
      throw cannot("read", name, NO_FILE);
    }
  }

  private static String nearest(Path missing) {
    return Spelling.hint(missing.getFileName().toString(), namesIn(folderOf(missing)));
  }

  /** Only the root has none, and the root exists. */
  private static Path folderOf(Path missing) {
    return requireNonNull(missing.getParent());
  }

  private static List<String> namesIn(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }

  private static CellException failed(String verb, String name, IOException e) {
    // An interrupt closes a file that is being read, which is no fault of the file.
    Interrupts.poll();
    return cannot(verb, name, OutputFile.reason(e));
  }

  private static CellException cannot(String verb, String name, String reason) {
    return Errors.file("cannot " + verb + " '" + name + "': " + reason);
  }
}
