package dev.philab.kernel.command.runner;

import static java.util.Objects.requireNonNull;

import dev.philab.internal.Spelling;
import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Magic;
import dev.philab.kernel.command.syntax.CommandCall;
import dev.philab.support.Interrupts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Gives a command its arguments, and words picocli's complaints for a notebook. */
final class Arguments {
  /** Any other word is an argument, so negative numbers need no quoting. */
  private static final Pattern OPTION =
      Pattern.compile("(?!-(?:inf|nan)$)(--?[A-Za-z][\\w-]*)(=.*)?");

  private Arguments() {}

  /** The command, ready to run. */
  static Magic bind(CommandCall call) {
    Interrupts.poll();
    CommandLine parser = Commands.get(call.name());
    CommandSpec spec = parser.getCommandSpec();
    List<String> all = call.arguments();
    List<String> words =
        all.stream()
            .takeWhile(word -> !word.equals("--"))
            .flatMap(word -> asMeant(word, spec).stream())
            .toList();
    List<String> options = dashedWords(words, spec);
    if (options.contains("--help") || options.contains("-h")) {
      return bind(new CommandCall("%help", List.of(spec.name()), call.text(), ""));
    }
    options.forEach(word -> checkKnown(word, spec));
    try {
      Stream<String> rest = all.stream().dropWhile(word -> !word.equals("--"));
      parser.parseArgs(Stream.concat(withOptionalValues(words, spec), rest).toArray(String[]::new));
    } catch (ParameterException e) {
      throw misuse(spec, complaint(e, spec));
    }
    return parser.getCommand();
  }

  /** The words that may be options. In an answer, which follows the =, {@code -b} is arithmetic. */
  private static List<String> dashedWords(List<String> words, CommandSpec spec) {
    List<String> dashed = new ArrayList<>();
    String dashes = "-";
    for (String word : words) {
      if (word.startsWith(dashes)) {
        dashed.add(word);
      } else if (word.contains("=") && takes(spec, "ANSWER")) {
        dashes = "--";
      }
    }
    return dashed;
  }

  /** Slides turn {@code --} into a dash, and a pipeline is often pasted with opt's own flags. */
  private static Optional<String> asMeant(String word, CommandSpec spec) {
    String plain = word.replaceFirst("^[–—]-?", "--");
    if (spec.optionsMap().containsKey(plain.split("=", -1)[0])) {
      return Optional.of(plain);
    }
    return takes(spec, "PIPELINE")
        ? Optional.of(word.replaceFirst("^--?passes=", "")).filter(rest -> !rest.equals("-S"))
        : Optional.of(word);
  }

  /**
   * An option whose value can be left out takes the next word only if that is one of its values.
   */
  private static Stream<String> withOptionalValues(List<String> words, CommandSpec spec) {
    return IntStream.range(0, words.size())
        .mapToObj(
            i -> {
              OptionSpec option = spec.optionsMap().get(words.get(i));
              boolean isBare =
                  option != null
                      && !option.fallbackValue().isEmpty()
                      && (i + 1 == words.size() || !choices(option).contains(words.get(i + 1)));
              return words.get(i) + (isBare ? "=" + requireNonNull(option).fallbackValue() : "");
            });
  }

  private static boolean takes(CommandSpec spec, String label) {
    return spec.positionalParameters().stream().anyMatch(each -> each.paramLabel().endsWith(label));
  }

  private static List<String> choices(OptionSpec option) {
    List<String> choices = new ArrayList<>();
    option.completionCandidates().forEach(choices::add);
    return choices;
  }

  private static void checkKnown(String word, CommandSpec spec) {
    Matcher option = OPTION.matcher(word);
    if (option.matches() && !spec.optionsMap().containsKey(option.group(1))) {
      String hint =
          Set.of("--trace", "--explain").contains(option.group(1))
              ? ", since it has no steps to show"
              : Spelling.hint(option.group(1), spec.optionsMap().keySet());
      throw misuse(spec, spec.name() + " has no option " + option.group(1) + hint);
    }
  }

  private static String complaint(ParameterException e, CommandSpec spec) {
    if (e instanceof UnmatchedArgumentException extra) {
      return "%s does not expect '%s'; %s"
          .formatted(spec.name(), extra.getUnmatched().get(0), adviceOnExtraWords(spec));
    }
    if (e.getValue() != null && e.getArgSpec() instanceof OptionSpec option) {
      if (option.auxiliaryTypes()[0].isEnum()) {
        List<String> choices = choices(option);
        return "%s takes one of %s, not '%s'%s"
            .formatted(
                option.longestName(),
                String.join(", ", choices),
                e.getValue(),
                Spelling.hint(e.getValue(), choices));
      }
      if (List.of(int.class, long.class, Integer.class, Long.class).contains(option.type())) {
        return option.longestName() + " takes a whole number, not '" + e.getValue() + "'";
      }
    }
    if (e instanceof MissingParameterException missing && !missing.getMissing().isEmpty()) {
      ArgSpec first = missing.getMissing().get(0);
      String needy = first instanceof OptionSpec option ? option.longestName() : spec.name();
      return first.isOption() && first.required()
          ? spec.name() + " needs " + needy + " " + first.paramLabel()
          : needy + " needs " + first.paramLabel();
    }
    return String.valueOf(e.getMessage());
  }

  private static String adviceOnExtraWords(CommandSpec spec) {
    if (spec.name().startsWith("%%")) {
      return "this line holds only a name and options, and the text goes on the lines below it";
    }
    return spec.positionalParameters().isEmpty()
        ? "a function is given with --fn, and a snapshot with --from"
        : "a name with spaces needs quotes";
  }

  private static CellException misuse(CommandSpec spec, String message) {
    return Errors.usage(message + "\nUsage: " + new Manual(spec).synopsis());
  }
}
