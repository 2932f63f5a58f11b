package dev.philab.ir;

import dev.philab.internal.GraderHook;
import dev.philab.internal.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A function with its body, or without blocks if it is only declared. It does not know its module,
 * since several modules may share it once it is {@linkplain #freeze frozen}.
 */
public final class Function implements Global {
  private final FunctionHeader header;
  private final List<Argument> arguments;
  private boolean frozen;
  private long editCount;
  int instructionCount;
  final EdgeEdits edgeEdits = new EdgeEdits();
  private String step = "a call of erase()";

  /** Tells this function from its copies, without keeping it alive. */
  private final Object mark = new Object();

  /** The answer of {@link #instructions()}, until the next edit. Readers may race to set it. */
  private @Nullable List<Instruction> instructions;

  final Chain<BasicBlock> chain = new Chain<>();
  final LocalNames names = new LocalNames(this);
  final LocalNumbers numbers = new LocalNumbers(this);
  final List<@Nullable LocalValue> valuesById = new ArrayList<>();
  final List<@Nullable LocalValue> blocksById = new ArrayList<>();

  /** A function with unnamed arguments and no blocks yet. */
  public Function(FunctionHeader header) {
    this.header = header;
    List<Argument> made = new ArrayList<>();
    for (Type type : header.type().parameters()) {
      made.add(new Argument(type));
    }
    this.arguments = List.copyOf(made);
    for (Argument argument : arguments) {
      register(argument);
    }
  }

  public FunctionHeader header() {
    return header;
  }

  @Override
  public GlobalSymbol symbol() {
    return header.symbol();
  }

  @Override
  public GlobalProperties properties() {
    return header.properties();
  }

  public FunctionType type() {
    return header.type();
  }

  public List<Argument> arguments() {
    return arguments;
  }

  public Argument argument(int index) {
    return arguments.get(index);
  }

  public boolean isDeclaration() {
    return chain.first() == null;
  }

  public BasicBlock entry() {
    BasicBlock entry = chain.first();
    if (entry == null) {
      throw new IllegalStateException(this + " is only declared");
    }
    return entry;
  }

  /** The blocks as they are now, in the order of the text. The list does not follow later edits. */
  public List<BasicBlock> blocks() {
    return chain.toList();
  }

  /**
   * All instructions as they are now, in the order of the text. The list does not follow later
   * edits.
   */
  public List<Instruction> instructions() {
    List<Instruction> known = instructions;
    if (known == null) {
      Instruction[] all = new Instruction[instructionCount()];
      int count = 0;
      for (BasicBlock block : blocks()) {
        for (Instruction at = block.first(); at != null; at = at.next()) {
          all[count++] = at;
        }
      }
      known = List.of(all);
      instructions = known;
    }
    return known;
  }

  /** The size of {@link #instructions}, for which no list is made. */
  public int instructionCount() {
    return instructionCount;
  }

  /** Whether a {@code blockaddress} has been taken of one of its blocks. */
  public boolean hasAddressTakenBlock() {
    return blocks().stream().anyMatch(BasicBlock::isAddressTaken);
  }

  /** The PHIs that the blocks begin with, in the order of the text. */
  public List<Phi> phis() {
    return blocks().stream().flatMap(block -> block.phis().stream()).toList();
  }

  /**
   * Adds an empty block at the end. With an empty name it gets a number or a {@linkplain
   * #fixNumbers generated name}.
   */
  public BasicBlock addBlock(String name) {
    beginEdit();
    BasicBlock block = new BasicBlock();
    block.name = name;
    register(block);
    chain.insert(block, null);
    edgeEdits.noteEdited(block);
    return block;
  }

  /** The argument, block or instruction with this name or number. The {@code %} is optional. */
  public Optional<LocalValue> find(String reference) {
    String spelling = reference.startsWith("%") ? reference.substring(1) : reference;
    if (spelling.isEmpty() || !spelling.chars().allMatch(Character::isDigit)) {
      return names.find(Names.unquote(spelling));
    }
    return values().stream()
        .filter(value -> value.number().isPresent() && spelling.equals("" + value.number))
        .findFirst();
  }

  /** The arguments, blocks and instructions with results, in the order of the text. */
  public List<LocalValue> values() {
    List<LocalValue> values = new ArrayList<>();
    forEachLocal(values::add);
    values.removeIf(value -> value.type() == SimpleType.VOID);
    return List.copyOf(values);
  }

  /** The arguments, the blocks and all instructions, in the order of the text. */
  void forEachLocal(Consumer<LocalValue> action) {
    arguments.forEach(action);
    for (BasicBlock block : blocks()) {
      action.accept(block);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        action.accept(at);
      }
    }
  }

  /** The block with this name or number, which must exist. */
  public BasicBlock block(String reference) {
    return get(reference, BasicBlock.class, "block");
  }

  /** The instruction with this name or number, which must exist. */
  public Instruction instruction(String reference) {
    return get(reference, Instruction.class, "instruction");
  }

  private <T extends LocalValue> T get(String reference, Class<T> kind, String noun) {
    Optional<T> found = find(reference).filter(kind::isInstance).map(kind::cast);
    if (found.isEmpty()) {
      String wanted = reference.startsWith("%") ? reference : "%" + reference;
      List<String> known =
          values().stream().filter(kind::isInstance).map(Value::reference).toList();
      throw new NoSuchElementException(
          this + " has no " + noun + " " + wanted + Spelling.hint(wanted, known));
    }
    return found.get();
  }

  /** One more than the greatest {@linkplain LocalValue#id id} that a block has ever had. */
  public int blockIdLimit() {
    return blocksById.size();
  }

  /** One more than the greatest id that an argument or instruction has ever had. */
  public int valueIdLimit() {
    return valuesById.size();
  }

  public Optional<BasicBlock> blockWithId(int id) {
    return withId(blocksById, id).map(BasicBlock.class::cast);
  }

  /** The argument or instruction with this id. */
  public Optional<LocalValue> valueWithId(int id) {
    return withId(valuesById, id);
  }

  private static Optional<LocalValue> withId(List<@Nullable LocalValue> table, int id) {
    return Optional.ofNullable(id >= 0 && id < table.size() ? table.get(id) : null);
  }

  /** What is being done to the function, as a {@link UseAfterEraseException} would report it. */
  public String step() {
    return step;
  }

  /** Names what is about to be done to the function, such as a pass. */
  public void beginStep(String description) {
    step = description;
  }

  /**
   * From now on, no value's number changes or passes to another. A value that is moved out of order
   * gets a name that shows its number, and a new one without a name is named after its opcode.
   * Reading or freezing a function does this.
   */
  public void fixNumbers() {
    numbers.fix();
  }

  /**
   * Undoes {@link #fixNumbers}: the names that it caused go, and unnamed values are numbered
   * without gaps, as LLVM numbers them whenever it prints.
   */
  public void renumber() {
    beginEdit();
    numbers.release();
  }

  /**
   * A frozen copy for showing beside another function. Its numbers need not rise, so its text may
   * not be readable.
   *
   * @param labels a different {@linkplain Value#reference() reference} for each of the values
   */
  public Function relabelled(java.util.function.Function<LocalValue, String> labels) {
    return new FunctionCopier(this, header).relabelled(labels);
  }

  /** An editable copy with the same ids, names and order of uses. */
  public Function copy() {
    return new FunctionCopier(this, header).copy();
  }

  /** A {@link #copy} under another name. Where it mentions its old name, it still does. */
  public Function copyAs(GlobalSymbol symbol) {
    return copyAs(new FunctionHeader(symbol, type(), header.attributes(), properties()));
  }

  /** A {@link #copy} with another header, which must have the same type. */
  public Function copyAs(FunctionHeader other) {
    requireType(other.type());
    return new FunctionCopier(this, other).copy();
  }

  /**
   * Erases the body, and puts a copy of another function's in its place. A value that is named
   * there by the {@linkplain LocalValue#stem stem} of a numbered one here gets that number, if the
   * order allows.
   *
   * @param source valid, and of the same type; no block of either may have its address taken
   * @param earlier for a block or instruction of the source, the one here whose id it takes over.
   *     None may be given twice.
   */
  public void replaceBody(
      Function source, java.util.function.Function<LocalValue, Optional<LocalValue>> earlier) {
    requireType(source.type());
    new BodyReplacer(this, source).replace(earlier);
  }

  private void requireType(FunctionType other) {
    if (!other.equals(type())) {
      throw new IllegalArgumentException(this + " has the type " + type() + ", not " + other);
    }
  }

  /** Forbids all further edits. From then on any number of threads may read the function. */
  public void freeze() {
    if (!frozen) {
      // This also works out the numbers and positions, which a reader would otherwise write.
      numbers.fix();
      chain.number();
      blocks().forEach(block -> block.chain.number());
      names.dropIndex();
      frozen = true;
    }
  }

  public boolean isFrozen() {
    return frozen;
  }

  /** A number that grows with every edit, so that an unchanged function can be recognised. */
  public long editCount() {
    return editCount;
  }

  /**
   * Like {@link #editCount}, for the edits that may change the blocks or the edges between them.
   */
  public long edgeEditCount() {
    return edgeEdits.count();
  }

  /**
   * The blocks that have been added or moved, or whose last instruction has been edited, since
   * {@link #edgeEditCount} had this value. All others have the successors that they had then.
   */
  public List<BasicBlock> blocksEditedSince(long edgeEditCount) {
    return edgeEdits.since(edgeEditCount);
  }

  @Override
  public String toString() {
    return symbol().reference();
  }

  /** Every edit begins by calling this. */
  void beginEdit() {
    checkNotFrozen();
    GraderHook.REWRITE.announce("");
    editCount++;
    instructions = null;
  }

  void checkNotFrozen() {
    if (frozen) {
      throw new IllegalStateException(this + " is frozen; edit a copy of it");
    }
  }

  void register(LocalValue value) {
    identify(value);
    names.add(value);
    numbers.noteNew(value);
  }

  void identify(LocalValue value) {
    List<@Nullable LocalValue> table = tableOf(value);
    value.function = this;
    value.id = table.size();
    table.add(value);
    value.origin = mark;
  }

  /** Makes a new value a later version of one that has been erased. */
  void identifyAs(LocalValue value, LocalValue erased) {
    value.function = this;
    value.id = erased.id;
    value.origin = erased.origin;
    tableOf(value).set(value.id, value);
  }

  void forget(LocalValue value) {
    tableOf(value).set(value.id, null);
    names.remove(value);
    numbers.noteErased(value);
  }

  List<@Nullable LocalValue> tableOf(LocalValue value) {
    return value instanceof BasicBlock ? blocksById : valuesById;
  }
}
