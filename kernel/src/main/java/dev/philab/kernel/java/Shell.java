package dev.philab.kernel.java;

import static java.util.stream.Collectors.joining;

import dev.philab.kernel.cell.CellException;
import dev.philab.kernel.java.typing.Declared;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.UnresolvedReferenceException;

/** A JShell that runs in this JVM, with the library imported and {@code lab} declared. */
final class Shell {
  private final Interruption interruption;
  private final Leftovers leftovers = new Leftovers();
  private final Links links;
  private final Engine engine;
  private final JShell jshell;
  private final JavaErrors faults;
  private final LabVariable labVariable;
  private final List<Snippet> temporaries = new ArrayList<>();

  private Shell(Interruption interruption, Lab lab, Declarations declarations, Links links) {
    this.interruption = interruption;
    this.links = links;
    this.engine = new Engine(interruption, new CellLoader(declarations, links, leftovers));
    this.jshell = JShell.builder().executionEngine(engine, Map.of()).compilerOptions("-g").build();
    this.faults = new JavaErrors(jshell);
    Imports.ALL.forEach(this::importName);
    this.labVariable = new LabVariable(jshell, engine, lab, this::relink);
  }

  static Shell start(Interruption interruption, Lab lab, Declarations declarations, Links links) {
    return interruption.shield(() -> new Shell(interruption, lab, declarations, links));
  }

  /** Runs a cell. If it ends with an expression and no semicolon, shows the value. */
  void run(String cell, Consumer<Object> show) {
    interruption.shield(
        () -> {
          try {
            // A registered pass may have assigned it.
            labVariable.restore();
            valueOf(cell).ifPresent(value -> show(value, show, cell));
          } catch (InternalError e) {
            throw explained(e);
          } finally {
            tidy();
            labVariable.restore();
          }
          return true;
        });
  }

  /** JShell takes an overflow of the compiler's stack for a bug of its own. */
  private static CellException explained(InternalError error) {
    if (Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
        .anyMatch(StackOverflowError.class::isInstance)) {
      return new CellException(
          "CompileError", "the cell is nested too deeply for the Java compiler");
    }
    throw error;
  }

  /** The lines of cells that something was thrown through, each after a newline. */
  String locate(Throwable thrown) {
    return interruption.shield(() -> frames(thrown, ""));
  }

  Declared declared() {
    return Snippets.declared(jshell);
  }

  boolean isComplete(String cell) {
    return interruption.shield(() -> Piece.isComplete(cell, jshell.sourceCodeAnalysis()));
  }

  private Optional<Object> valueOf(String cell) {
    List<Snippet> snippets = new ArrayList<>();
    Optional<Object> value = Optional.empty();
    for (Piece piece : Piece.split(cell, jshell.sourceCodeAnalysis())) {
      interruption.poll();
      List<SnippetEvent> events = eval(piece.source(), Engine.RUN);
      for (SnippetEvent event : events) {
        faults.remember(event.snippet(), piece);
        snippets.add(event.snippet());
        if (Snippets.isTemporary(event.snippet())) {
          temporaries.add(event.snippet());
          engine.holder().ifPresent(leftovers::dropped);
        }
      }
      events.forEach(event -> check(event, snippets, cell));
      events.forEach(event -> dropWhatHides(event.snippet()));
      boolean isShown =
          events.stream().allMatch(Shell::isExpression)
              && !piece.endsWithSemicolon(jshell.sourceCodeAnalysis());
      value = isShown ? engine.value() : Optional.empty();
      if (labVariable.restore()) {
        throw new CellException(
            "CompileError",
            piece.error(0, "lab stands for the notebook, and cannot be assigned or declared"));
      }
    }
    faults.requireCompiled(snippets);
    return value;
  }

  /** So a test that imports {@code Sketch} gets the library's, whatever a student has declared. */
  private void dropWhatHides(Snippet snippet) {
    List<Snippet> hiding = Snippets.hiding(jshell, snippet);
    if (!hiding.isEmpty()) {
      engine.prepare(Engine.RUN);
      hiding.forEach(jshell::drop);
      relink();
    }
  }

  private void tidy() {
    engine.prepare(Engine.RUN);
    temporaries.forEach(jshell::drop);
    temporaries.clear();
    leftovers.release();
  }

  private void check(SnippetEvent event, List<Snippet> ofCell, String cell) {
    // A method or a class may name what a later piece declares. Nothing else may.
    boolean mayWait = event.status().isActive() && event.snippet().kind() != Snippet.Kind.VAR;
    if (event.status() != Snippet.Status.VALID && !mayWait) {
      faults.requireCompiled(ofCell);
    }
    if (event.exception() instanceof UnresolvedReferenceException unresolved) {
      faults.requireCompiled(List.of(unresolved.getSnippet()));
    }
    Optional<Throwable> thrown = engine.thrown();
    if (thrown.isPresent()) {
      throw failure(thrown.get(), cell);
    }
  }

  /** This may run a {@code toString} of the user's. */
  private void show(Object value, Consumer<Object> show, String cell) {
    try {
      interruption.allow();
      show.accept(value);
    } catch (OutOfMemoryError e) {
      interruption.defer();
      throw e;
    } catch (Throwable e) {
      interruption.defer();
      throw failure(e, cell);
    }
    interruption.defer();
  }

  private CellException failure(Throwable thrown, String cell) {
    interruption.poll();
    if (thrown instanceof OutdatedCodeError e) {
      return e.asCellException();
    }
    Throwable own = thrown instanceof RegisteredCodeException e ? e.thrown() : thrown;
    return new CellException(Wording.kind(own), Wording.message(own) + frames(own, cell));
  }

  /** JShell maps frames to snippets only for what a snippet throws, so an empty one throws it. */
  private String frames(Throwable thrown, String cell) {
    Engine.Action rethrow =
        snippet -> {
          throw new InvocationTargetException(thrown);
        };
    return eval("{}", rethrow).stream()
        .flatMap(event -> Stream.ofNullable(event.exception()))
        .map(translated -> faults.frames(translated, cell))
        .collect(joining());
  }

  private void importName(String name) {
    if (eval("import " + name + ";", Engine.RUN).get(0).status() != Snippet.Status.VALID) {
      throw new IllegalStateException("JShell cannot import " + name);
    }
  }

  /** The events of the source's own snippets, not those of the snippets that depend on them. */
  private List<SnippetEvent> eval(String source, Engine.Action action) {
    engine.prepare(action);
    List<SnippetEvent> events = jshell.eval(source);
    if (events.stream().map(SnippetEvent::snippet).anyMatch(Snippets::isDeclaration)) {
      relink();
    }
    return events.stream().filter(event -> event.causeSnippet() == null).toList();
  }

  private void relink() {
    links.update(Snippets.declarations(jshell));
  }

  private static boolean isExpression(SnippetEvent event) {
    return event.snippet().kind() == Snippet.Kind.EXPRESSION
        || Snippets.isTemporary(event.snippet());
  }
}
