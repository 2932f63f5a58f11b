package dev.philab.kernel.command.grade;

import static java.util.Objects.requireNonNullElse;

import dev.philab.generate.GeneratorOptions;
import dev.philab.generate.GeneratorOptions.Feature;
import dev.philab.generate.Seeds;
import dev.philab.generate.SketchGenerator;
import dev.philab.kernel.command.Change;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Session;
import dev.philab.kernel.workspace.Snapshot;
import dev.philab.sketch.Sketch;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "%generate",
    header = "Makes up a textbook function from a seed, such as a student's name.",
    description =
        """
        The same seed and options give the same function in every release. Its blocks are
        entry, B1, B2, ... and exit. B1 and B2 have a frontier, and each of the variables
        a, b, ... needs a PHI. It is printed as a sketch, and called f unless --fn names it.\
        """,
    footer = "%generate --seed week 3 $student --blocks 10 --as quiz")
final class GenerateCommand extends Change {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w+)}|\\$([A-Za-z]\\w*)");

  /**
   * As other tools write a placeholder: {@code {student}}, {@code <student_id>}, {@code %student}.
   */
  private static final Pattern FOREIGN_REFERENCE =
      Pattern.compile("(?i)[{<\\[]++\\h*+student\\w*+\\h*+[}>\\]]+|[$%][\\h{(]*+student\\w*[})%]*");

  @Option(
      names = "--seed",
      required = true,
      arity = "1..*",
      paramLabel = "TEXT",
      hideParamSyntax = true,
      description =
          "Any words; case and spacing do not matter. $student stands for the student's ID.")
  private List<String> words;

  @Option(
      names = "--blocks",
      paramLabel = "N",
      description =
          "From 4 to "
              + GeneratorOptions.MAX_BLOCKS
              + ". Default: "
              + GeneratorOptions.DEFAULT_BLOCKS
              + ".")
  private int blocks = GeneratorOptions.DEFAULT_BLOCKS;

  @Option(
      names = "--loops",
      paramLabel = "N",
      description = "Natural loops. Default: one for every 6 blocks.")
  private @Nullable Integer loops;

  @Option(names = "--irreducible", description = "Adds a cycle with two entries.")
  private boolean irreducible;

  @Option(
      names = "--variables",
      paramLabel = "N",
      description =
          "From 2 to "
              + GeneratorOptions.MAX_VARIABLES
              + ", besides the loops' counters. Default: "
              + GeneratorOptions.DEFAULT_VARIABLES
              + ".")
  private int variables = GeneratorOptions.DEFAULT_VARIABLES;

  @Option(names = "--memory", description = "Adds loads and stores through the pointers p and q.")
  private boolean memory;

  @Override
  public void run(Session session) {
    if (from != null) {
      throw Errors.usage("%generate starts a new module, so it takes nothing from '" + from + "'");
    }
    String seed = seed(session);
    String text = Errors.parsed(() -> SketchGenerator.text(seed, options()));
    String name = requireNonNullElse(fn, "f").replaceFirst("^@", "");
    Sketch sketch = Errors.parsed(() -> Sketch.parse(name, text));
    keep(session, Snapshot.built(session.text(), sketch.module()));
    session.update(session.workspace().select(sketch.function().symbol()));
    if (!quiet) {
      session.say(
          "Built %s from the seed '%s'%s.\n"
              .formatted(
                  sketch.function(), Seeds.normalize(seed), as == null ? "" : ", as '" + as + "'"));
      session.print(text);
    }
    draw(session, sketch.function());
  }

  private GeneratorOptions options() {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    if (irreducible) {
      features.add(Feature.IRREDUCIBLE);
    }
    if (memory) {
      features.add(Feature.MEMORY);
    }
    int wanted = requireNonNullElse(loops, GeneratorOptions.defaultLoops(blocks, features));
    return new GeneratorOptions(blocks, wanted, variables, features);
  }

  /** A misspelt {@code $student} is refused, or it would give the whole class one function. */
  private String seed(Session session) {
    String typed = String.join(" ", words);
    List<String> names =
        REFERENCE
            .matcher(typed)
            .results()
            .map(found -> requireNonNullElse(found.group(1), found.group(2)))
            .toList();
    for (String name : names) {
      if (!name.equals("student")) {
        throw Errors.usage("a seed can refer to $student, but not to $" + name);
      }
    }
    Matcher foreign = FOREIGN_REFERENCE.matcher(REFERENCE.matcher(typed).replaceAll(""));
    if (foreign.find()) {
      throw Errors.usage("for the student's ID write $student, not " + foreign.group());
    }
    return names.isEmpty()
        ? typed
        : REFERENCE.matcher(typed).replaceAll(Matcher.quoteReplacement(student(session)));
  }

  /** A wrong ID makes every answer wrong, so even {@code --quiet} tells of one. */
  private String student(Session session) {
    Optional<String> claimed =
        session
            .worksheet()
            .answer("student")
            .map(Answer::new)
            .filter(answer -> !answer.isBlank())
            .map(Answer::text);
    Student student = Student.of(claimed);
    boolean differs = claimed.filter(name -> !isSame(name, student.name())).isPresent();
    if (differs || !quiet) {
      session.say(
          "This is the function of '%s', %s%s."
              .formatted(
                  student.name(),
                  student.source(),
                  differs ? ", although the notebook says '" + claimed.orElseThrow() + "'" : ""));
    }
    return student.name();
  }

  private static boolean isSame(String claimed, String name) {
    try {
      return Seeds.normalize(claimed).equals(Seeds.normalize(name));
    } catch (IllegalArgumentException unknownCharacter) {
      return claimed.equals(name);
    }
  }
}
