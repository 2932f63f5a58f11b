package dev.philab.kernel.file;

import static java.util.Objects.requireNonNull;

import dev.philab.support.Interrupts;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.concurrent.ThreadLocalRandom;

/** Where a name leads that is to be written. A link stays a link, even one to a missing file. */
public final class OutputFile {
  /** As in Linux. */
  private static final int MAX_LINKS = 40;

  private final Path target;

  private OutputFile(Path target) {
    this.target = target;
  }

  /**
   * Follows the links of a path.
   *
   * @throws IOException if it cannot be written, with a {@link #reason}
   */
  public static OutputFile at(Path name) throws IOException {
    Path path = name.toAbsolutePath();
    for (int links = 0; links <= MAX_LINKS; links++) {
      if (Files.isDirectory(path)) {
        throw new IOException("it is a folder; name a file in it");
      }
      Path folder = requireNonNull(path.getParent());
      if (!Files.isDirectory(folder)) {
        throw new IOException("there is no folder " + folder);
      }
      path = folder.toRealPath().resolve(path.getFileName());
      if (isDescriptor(path) || !Files.isSymbolicLink(path)) {
        return new OutputFile(path);
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    throw new IOException("its links form a cycle");
  }

  /** Why reading or writing a file failed, without its name. */
  public static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    String reason =
        failure instanceof FileSystemException fault ? fault.getReason() : failure.getMessage();
    return reason == null ? failure.toString() : reason;
  }

  /** The file behind all links. It need not exist. */
  public Path target() {
    return target;
  }

  /** Whether it is a device, a pipe or an open descriptor, which cannot be replaced. */
  public boolean isStream() {
    return isDescriptor(target) || (Files.exists(target) && !Files.isRegularFile(target));
  }

  /** Afterwards a file holds either all of the content or what it held before. */
  public void write(FileContent content) throws IOException {
    if (isStream()) {
      try (OutputStream out = new FileOutputStream(target.toFile(), true)) {
        content.writeTo(out);
      }
    } else {
      checkReplaceable();
      replace(content);
    }
  }

  /** Throws if the file is read-only, or if its folder is. */
  public void checkReplaceable() throws IOException {
    if (Files.exists(target) && !Files.isWritable(target)) {
      throw new IOException("it is read-only");
    }
    if (!Files.isWritable(requireNonNull(target.getParent()))) {
      throw new IOException("permission denied for the folder " + target.getParent());
    }
  }

  /** {@code /dev/stdout} leads to one of these, and from there to whatever the shell has opened. */
  private static boolean isDescriptor(Path real) {
    return real.startsWith("/proc") || real.startsWith("/dev/fd");
  }

  private void replace(FileContent content) throws IOException {
    Path draft = createDraft();
    try {
      // A signal, such as that of Ctrl-C, ends the program without running the finally block.
      draft.toFile().deleteOnExit();
      try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
        copyAccess(draft);
        content.writeTo(out);
        out.getFD().sync();
      }
      Interrupts.poll();
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private Path createDraft() throws IOException {
    // Files.createTempFile would make a new file readable by its owner alone.
    String name = ".philab-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    return Files.createFile(target.resolveSibling(name));
  }

  private void copyAccess(Path draft) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view == null || !Files.exists(target)) {
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    view.setPermissions(old.permissions());
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException ignored) {
      // Only root may give a file away, and only a member of a group may give one to it.
    }
  }
}
