package dev.philab.kernel.command;

import static java.util.Objects.requireNonNull;

import dev.philab.internal.Spelling;
import dev.philab.kernel.cell.CellException;
import dev.philab.support.Interrupts;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Reads and writes the files that commands name. A relative path starts at the notebook. */
final class UserFiles {
  private static final long MAX_MEGABYTES = 256;

  private UserFiles() {}

  static String read(String name) {
    Path path = path(name);
    try {
      if (!Files.exists(path)) {
        throw cannot("read", name, "there is no such file in " + folderOf(path) + nearest(path));
      }
      checkRegular("read", name, path);
      if (Files.size(path) > MAX_MEGABYTES << 20) {
        throw cannot("read", name, "it is larger than the limit of " + MAX_MEGABYTES + " MB");
      }
      return new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw failed("read", name, e);
    }
  }

  /** Afterwards the file holds either all of the text or what it held before. */
  static void write(String name, String text) {
    Path path = path(name);
    try {
      if (Files.exists(path)) {
        checkRegular("write", name, path);
        if (!Files.isWritable(path)) {
          throw cannot("write", name, "it is read-only");
        }
        // A link stays a link, and the file behind it is replaced.
        path = path.toRealPath();
      } else if (!Files.isDirectory(folderOf(path))) {
        throw cannot("write", name, "there is no folder " + folderOf(path));
      }
      replace(path, text);
    } catch (IOException e) {
      throw failed("write", name, e);
    }
  }

  /** The paths that start with what was typed, for completion. A folder's ends with a slash. */
  static List<String> startingWith(String typed) {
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

  private static void replace(Path path, String text) throws IOException {
    // Files.createTempFile would make a new file readable by its owner alone.
    Path draft = Files.createFile(path.resolveSibling(".philab-" + UUID.randomUUID()));
    try {
      PosixFileAttributeView old = Files.getFileAttributeView(path, PosixFileAttributeView.class);
      if (old != null && Files.exists(path)) {
        Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
      }
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        out.write(text.getBytes(StandardCharsets.UTF_8));
        out.getFD().sync();
      }
      Interrupts.poll();
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static Path path(String name) {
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

  private static void checkRegular(String verb, String name, Path path) {
    if (Files.isDirectory(path)) {
      throw cannot(verb, name, "it is a folder; name a file in it");
    }
    if (!Files.isRegularFile(path)) {
      throw cannot(verb, name, "it is a device or a pipe, not a file");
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
    if (e instanceof AccessDeniedException) {
      return cannot(verb, name, "permission denied");
    }
    String reason = e instanceof FileSystemException fault ? fault.getReason() : e.getMessage();
    return cannot(verb, name, reason == null ? e.toString() : reason);
  }

  private static CellException cannot(String verb, String name, String reason) {
    return Errors.file("cannot " + verb + " '" + name + "': " + reason);
  }
}
