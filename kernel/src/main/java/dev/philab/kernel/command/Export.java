package dev.philab.kernel.command;

import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.export.Format;
import dev.philab.kernel.export.Page;
import dev.philab.kernel.file.FileContent;
import dev.philab.kernel.view.Figure;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The file of {@code --out}, which is written when its command has run. The extension chooses among
 * what was shown: the first picture, the first table, or for HTML everything.
 */
public final class Export {
  private final Showing command;
  private final String file;
  private final Page page;
  private final List<Figure> figures = new ArrayList<>();
  private final List<Figure> lastResorts = new ArrayList<>();

  /** Refuses a name that cannot be written, whatever the command will show. */
  Export(Showing command, String file, String title) {
    this.command = command;
    this.file = file;
    this.page = new Page(title);
    List<Format> possible =
        Stream.of(Format.values())
            .filter(format -> command.mayShowTable() || !format.isForTables())
            .toList();
    if (!Page.isNameOfOne(file) && Format.of(file).filter(possible::contains).isEmpty()) {
      throw refusal(mustEndIn(possible));
    }
    UserFiles.checkWritable(file);
  }

  /** Saves one figure without a command, and returns the lines that say so. */
  public static String save(Figure figure, String file) {
    Look command =
        new Look() {
          @Override
          protected Figure figure(Session session) {
            return figure;
          }
        };
    Export export = new Export(command, file, file);
    export.add(figure);
    return export.save();
  }

  void print(String text) {
    if (Page.isNameOfOne(file)) {
      page.print(text);
    }
  }

  void add(Figure figure) {
    add(figure, figures);
  }

  /** Adds a figure that is chosen only if no other fits the format. */
  void addLastResort(Figure figure) {
    add(figure, lastResorts);
  }

  private void add(Figure figure, List<Figure> list) {
    list.add(figure);
    if (Page.isNameOfOne(file)) {
      page.add(figure.display());
    }
  }

  /** Whether something has been shown that the file can hold. */
  private boolean hasContent() {
    return Format.of(file).map(format -> choice(format).isPresent()).orElse(true);
  }

  /**
   * Whether what a failing command has shown is what the file was asked for. A last resort must not
   * replace the picture of an earlier result.
   */
  boolean isWorthSavingOnFailure() {
    return Format.of(file).map(format -> figures.stream().anyMatch(format::canHold)).orElse(true)
        || (hasContent() && !Files.exists(UserFiles.path(file)));
  }

  /** Writes the file, and returns the lines that say so. */
  String save() {
    if (!hasContent()) {
      List<Format> fitting =
          Stream.of(Format.values()).filter(format -> choice(format).isPresent()).toList();
      if (fitting.isEmpty() && command.mayLackPicture()) {
        return "There is no picture to save.";
      }
      throw refusal(
          fitting.isEmpty() ? "this output is neither a picture nor a table" : mustEndIn(fitting));
    }
    List<String> report = new ArrayList<>(List.of("Wrote " + file + "."));
    byte[] bytes =
        Format.of(file)
            .map(format -> format.write(choice(format).orElseThrow(), report::add))
            .orElseGet(() -> page.html().getBytes(StandardCharsets.UTF_8));
    UserFiles.write(file, FileContent.of(bytes));
    return String.join("\n", report);
  }

  private Optional<Figure> choice(Format format) {
    return Stream.concat(figures.stream(), lastResorts.stream())
        .filter(format::canHold)
        .findFirst();
  }

  private String mustEndIn(List<Format> formats) {
    List<String> extensions =
        Stream.concat(formats.stream().map(Format::toString), command.ownExtension().stream())
            .toList();
    return "the name must end in " + String.join(", ", extensions) + " or " + Page.EXTENSION;
  }

  private CellException refusal(String reason) {
    return Errors.usage("cannot write '" + file + "': " + reason);
  }
}
