package dev.philab.kernel.command.runner;

import dev.philab.internal.Spelling;
import dev.philab.kernel.command.Errors;
import dev.philab.kernel.command.Magic;
import dev.philab.kernel.command.edit.EditCommands;
import dev.philab.kernel.command.grade.GradeCommands;
import dev.philab.kernel.command.laboratory.LaboratoryCommands;
import dev.philab.kernel.command.look.LookCommands;
import dev.philab.kernel.command.passes.PassCommands;
import dev.philab.kernel.command.snapshot.SnapshotCommands;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Every command, in the order of the help. */
final class Commands {
  private static final Map<String, Class<? extends Magic>> BY_NAME =
      Stream.of(
              SnapshotCommands.ALL,
              EditCommands.ALL,
              LookCommands.ALL,
              PassCommands.ALL,
              LaboratoryCommands.ALL,
              GradeCommands.ALL,
              List.<Class<? extends Magic>>of(HelpCommand.class))
          .flatMap(List::stream)
          .collect(LinkedHashMap::new, (all, type) -> all.put(name(type), type), Map::putAll);
  private static final List<String> NAMES = List.copyOf(BY_NAME.keySet());

  private Commands() {}

  /** With their percent signs. */
  static List<String> names() {
    return NAMES;
  }

  /** A parser around a new instance of the command, if there is one of exactly this name. */
  static Optional<CommandLine> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name))
        .map(
            type ->
                new CommandLine(type)
                    .setExpandAtFiles(false)
                    .setInterpolateVariables(false)
                    .setPosixClusteredShortOptionsAllowed(false)
                    .setUnmatchedOptionsArePositionalParams(true)
                    .setCaseInsensitiveEnumValuesAllowed(true));
  }

  static CommandLine get(String name) {
    return find(name)
        .orElseThrow(
            () -> {
              String hint = Spelling.hint(name, names());
              return Errors.name(
                  "there is no command " + name + (hint.isEmpty() ? "; %help lists them" : hint));
            });
  }

  private static String name(Class<?> type) {
    return type.getAnnotation(Command.class).name();
  }
}
