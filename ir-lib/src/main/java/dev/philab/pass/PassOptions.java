package dev.philab.pass;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The options chosen for one pass of a pipeline, as the {@link PassOption#spellings} written. */
public record PassOptions(List<String> written) {
  public PassOptions {
    written = List.copyOf(written);
  }

  /** For a {@link PassOption.Toggle}, which is on unless it was turned off. */
  public boolean isOn(String toggle) {
    return written.isEmpty() || !written.contains("no-" + toggle);
  }

  /** For a {@link PassOption.OptIn}, which is off unless it was asked for. */
  public boolean optsIn(String option) {
    return written.contains(option);
  }

  /** What was written after {@code name=}, if anything. */
  public Optional<String> value(String name) {
    return written.stream()
        .filter(each -> each.startsWith(name + "="))
        .map(each -> each.substring(name.length() + 1))
        .findFirst();
  }

  /** The number that was written, or else the default. */
  public int count(PassOption.Count option) {
    return value(option.name()).map(Integer::parseInt).orElse(option.standard());
  }

  /** The constant that was chosen, or else the first. */
  public <E extends Enum<E>> E choice(String name, E[] constants) {
    return Stream.of(constants)
        .filter(constant -> written.contains(name + "=" + constant))
        .findFirst()
        .orElse(constants[0]);
  }
}
