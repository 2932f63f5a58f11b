package dev.philab.ir;

import dev.philab.internal.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The contents of one {@code .ll} file.
 *
 * <p>To keep an old version, {@link #freeze} it and {@link #copy} it. The copy shares every
 * function until {@link #edit} is asked for one.
 */
public final class IrModule {
  private final Preamble preamble;
  private final DataLayout dataLayout;
  private final Map<String, Global> globals = new LinkedHashMap<>();
  private MetadataTable metadata = MetadataTable.EMPTY;
  private boolean frozen;
  private long editCount;

  /** An empty module with LLVM's default data layout. */
  public IrModule() {
    this(Preamble.EMPTY);
  }

  /** An empty module. */
  public IrModule(Preamble preamble) {
    this(preamble, DataLayout.of(preamble.dataLayout(), preamble.triple()));
  }

  private IrModule(Preamble preamble, DataLayout dataLayout) {
    this.preamble = preamble;
    this.dataLayout = dataLayout;
  }

  public Preamble preamble() {
    return preamble;
  }

  public DataLayout dataLayout() {
    return dataLayout;
  }

  public MetadataTable metadata() {
    return metadata;
  }

  public void setMetadata(MetadataTable table) {
    beginEdit();
    metadata = table;
  }

  /** Variables, aliases and functions, in the order in which they were added. */
  public List<Global> globals() {
    return List.copyOf(globals.values());
  }

  public Optional<Global> global(GlobalSymbol symbol) {
    return Optional.ofNullable(globals.get(symbol.spelling()));
  }

  /** The global with this name or number. The {@code @} and any quotes are optional. */
  public Optional<Global> find(String reference) {
    String spelling = reference.startsWith("@") ? reference.substring(1) : reference;
    return Optional.ofNullable(globals.get(spelling))
        .or(() -> global(GlobalSymbol.named(Names.unquote(spelling))));
  }

  /** The symbol with this name, or with as many underscores after it as no global has yet. */
  public GlobalSymbol unusedSymbol(String name) {
    return Stream.iterate(name, each -> each + "_")
        .map(GlobalSymbol::named)
        .filter(symbol -> global(symbol).isEmpty())
        .findFirst()
        .orElseThrow();
  }

  /** The functions, whether defined or only declared. */
  public List<Function> functions() {
    return globals.values().stream()
        .filter(Function.class::isInstance)
        .map(Function.class::cast)
        .toList();
  }

  /** The functions that have a body. */
  public List<Function> definitions() {
    return functions().stream().filter(function -> !function.isDeclaration()).toList();
  }

  /** The function that a value is the address of. */
  public Optional<Function> function(Value address) {
    return address instanceof GlobalSymbol symbol
            && globals.get(symbol.spelling()) instanceof Function function
        ? Optional.of(function)
        : Optional.empty();
  }

  /** The variable that a value is the address of. */
  public Optional<GlobalVariable> variable(Value address) {
    return address instanceof GlobalSymbol symbol
            && globals.get(symbol.spelling()) instanceof GlobalVariable variable
        ? Optional.of(variable)
        : Optional.empty();
  }

  /**
   * Whether the program may run with another definition of a global than the one that is here. The
   * linker may replace a weak one. With the module flag {@code SemanticInterposition}, the loader
   * may replace any that is not {@code dso_local}.
   */
  public boolean isInterposable(Global global) {
    GlobalProperties properties = global.properties();
    return properties.linkage().isInterposable()
        || (!properties.isDsoLocal() && metadata.isFlagSet("SemanticInterposition"));
  }

  /** Whether the variable has, when the program starts, just the size and value written here. */
  public boolean hasDefinitiveInitializer(GlobalVariable variable) {
    return variable.initializer() != null
        && !isInterposable(variable)
        && variable.properties().linkage() != Linkage.APPENDING
        && !variable.properties().qualifiers().contains("externally_initialized");
  }

  /** The function with this name, which must exist. */
  public Function function(String reference) {
    if (find(reference).orElse(null) instanceof Function function) {
      return function;
    }
    String wanted = reference.startsWith("@") ? reference : "@" + reference;
    List<String> known = functions().stream().map(Function::toString).toList();
    throw new NoSuchElementException(
        "there is no function " + wanted + Spelling.hint(wanted, wanted.substring(1), known));
  }

  /** Adds a global, or puts it in the place of the one with the same name. */
  public <T extends Global> T put(T global) {
    beginEdit();
    globals.put(global.symbol().spelling(), global);
    return global;
  }

  /** Adds a function that has no blocks yet, and names as many arguments as there are names. */
  public Function addFunction(String name, FunctionType type, String... argumentNames) {
    Function function = new Function(FunctionHeader.of(name, type));
    if (global(function.symbol()).isPresent()) {
      throw new IllegalArgumentException(function + " exists already");
    }
    for (int i = 0; i < argumentNames.length; i++) {
      function.argument(i).setName(argumentNames[i]);
    }
    return put(function);
  }

  /** This module's version of a function, first replaced by an editable copy if it is frozen. */
  public Function edit(Function function) {
    beginEdit();
    Function own =
        function(function.symbol())
            .orElseThrow(() -> new NoSuchElementException("there is no function " + function));
    return own.isFrozen() ? put(own.copy()) : own;
  }

  /** An editable module that shares the frozen functions and has copies of the others. */
  public IrModule copy() {
    IrModule copy = new IrModule(preamble, dataLayout);
    copy.metadata = metadata;
    for (Global global : globals.values()) {
      copy.put(global instanceof Function own && !own.isFrozen() ? own.copy() : global);
    }
    return copy;
  }

  /** Forbids all further edits of the module and its functions, and returns it. */
  public IrModule freeze() {
    functions().forEach(Function::freeze);
    frozen = true;
    return this;
  }

  public boolean isFrozen() {
    return frozen;
  }

  /** Grows whenever a global or the metadata is put in. Each function counts its own edits. */
  public long editCount() {
    return editCount;
  }

  private void beginEdit() {
    if (frozen) {
      throw new IllegalStateException("the module is frozen; edit a copy of it");
    }
    editCount++;
  }
}
