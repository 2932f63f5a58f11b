package dev.philab.exercise.testing;

import dev.philab.experiment.search.Specimen;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalSymbol;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.IrModule;
import dev.philab.ir.Value;
import dev.philab.semantics.LibraryFunction;
import dev.philab.text.IrPrinter;
import dev.philab.text.SyntaxException;
import dev.philab.verify.InvalidIrException;
import dev.philab.verify.Verifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the names out of a function, and out of its module what it does not need. */
final class Disguise {
  private static final String NAME = "f";
  private static final Pattern REFERENCE = Pattern.compile("[@%$](?:\"[^\"]*\"|[\\w.$-]+)");
  private static final Pattern TYPE = Pattern.compile("(?m)^(%.+) = type ");

  /** The start of a line that defines a type, a comdat or a variable, or declares a function. */
  private static final Pattern DEFINITION =
      Pattern.compile("(?:declare [^@]*)?(" + REFERENCE.pattern() + ")(?: = |\\()");

  private Disguise() {}

  /** A copy with another name and with numbered values, beside the original. */
  static Specimen withoutNames(Specimen specimen) {
    IrModule module = specimen.module().copy();
    GlobalSymbol symbol = module.unusedSymbol(NAME);
    Function copy = module.put(specimen.function().copyAs(symbol));
    number(copy);
    return new Specimen(module, copy);
  }

  /**
   * A module in which globals and types have new names too, apart from the functions whose meaning
   * lies in their names. It has no metadata. Nothing, if that makes it invalid.
   */
  static Optional<Specimen> whole(Specimen specimen) {
    IrModule module = specimen.module().copy();
    number(module.put(specimen.function().copy()));
    String text = withoutUnusedLines(IrPrinter.brief(module).print());
    Map<String, String> names = new HashMap<>();
    names.put(specimen.function().toString(), "@" + NAME);
    Set<Value> known =
        specimen.function().instructions().stream()
            .flatMap(each -> each instanceof Call call ? Stream.of(call) : Stream.empty())
            .filter(call -> LibraryFunction.calledBy(call, module).isPresent())
            .map(Call::callee)
            .collect(Collectors.toSet());
    Set<String> left =
        REFERENCE.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    for (Global global : module.globals()) {
      if (left.contains(global.symbol().reference())
          && !known.contains(global.symbol())
          && !Intrinsic.isReserved(global.symbol().name())) {
        names.putIfAbsent(global.symbol().reference(), "@g" + names.size());
      }
    }
    List.copyOf(names.keySet())
        .forEach(
            name ->
                names.put(
                    "$" + name.substring(1),
                    "$" + Objects.requireNonNull(names.get(name)).substring(1)));
    List<String> types = TYPE.matcher(text).results().map(type -> type.group(1)).toList();
    IntStream.range(0, types.size()).forEach(i -> names.put(types.get(i), "%t" + (i + 1)));
    String renamed =
        REFERENCE
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(names.getOrDefault(found.group(), found.group())));
    return read(renamed, NAME);
  }

  /**
   * The same code, without the name of its source, and the types and globals that it does not use.
   */
  static Optional<Specimen> trimmed(Specimen specimen) {
    return read(
        withoutUnusedLines(IrPrinter.of(specimen.module()).print()),
        specimen.function().toString());
  }

  private static String withoutUnusedLines(String text) {
    List<String> lines =
        text.lines()
            .filter(line -> !line.startsWith("source_filename") && !line.startsWith("module asm"))
            .toList();
    Map<String, String> definitions = new HashMap<>();
    Deque<String> pending = new ArrayDeque<>();
    for (String line : lines) {
      Matcher definition = DEFINITION.matcher(line);
      if (definition.lookingAt()) {
        definitions.put(definition.group(1), line);
      } else {
        pending.add(line);
      }
    }
    while (!pending.isEmpty()) {
      String line = pending.remove();
      // A bare "comdat" stands for the one that has the name of its global.
      REFERENCE
          .matcher(line.contains(" comdat") ? line + " " + line.replace('@', '$') : line)
          .results()
          .flatMap(name -> Stream.ofNullable(definitions.remove(name.group())))
          .forEach(pending::add);
    }
    Set<String> unused = new HashSet<>(definitions.values());
    return lines.stream().filter(line -> !unused.contains(line)).collect(Collectors.joining("\n"));
  }

  private static Optional<Specimen> read(String text, String name) {
    try {
      IrModule module = Verifier.parse(text);
      return Optional.of(new Specimen(module, module.function(name)));
    } catch (SyntaxException | InvalidIrException e) {
      return Optional.empty();
    }
  }

  private static void number(Function function) {
    function.values().stream()
        .filter(value -> !value.name().isEmpty())
        .forEach(value -> value.setName(""));
    function.renumber();
  }
}
