package dev.philab.text;

import dev.philab.ir.Argument;
import dev.philab.ir.Attachment;
import dev.philab.ir.AttributeList;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.BasicBlock;
import dev.philab.ir.ConstantExpression;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Function;
import dev.philab.ir.Global;
import dev.philab.ir.GlobalAlias;
import dev.philab.ir.GlobalProperties;
import dev.philab.ir.GlobalVariable;
import dev.philab.ir.Instruction;
import dev.philab.ir.IrModule;
import dev.philab.ir.Linkage;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataTable;
import dev.philab.ir.Preamble;
import dev.philab.support.Interrupts;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a module, or parts of it, as LLVM 22 assembly laid out as LLVM lays it out. */
public final class IrPrinter {
  private static final int COMMENT_COLUMN = 50;
  private static final String PADDING = " ".repeat(COMMENT_COLUMN);

  // Guesses at the length of a function's text, so that it seldom has to be moved as it grows.
  private static final int CHARS_PER_BLOCK = 80;
  private static final int CHARS_PER_INSTRUCTION = 48;

  private enum Detail {
    FULL,
    ALIGNED,
    BRIEF
  }

  private final IrModule module;
  private final Detail detail;

  /** The printer whose attribute groups keep their numbers here. */
  private final @Nullable IrPrinter model;

  private @Nullable AttributeGroups groups;

  private IrPrinter(IrModule module, Detail detail, @Nullable IrPrinter model) {
    this.model = model;
    this.module = module;
    this.detail = detail;
  }

  /** A printer that leaves nothing out. */
  public static IrPrinter of(IrModule module) {
    return new IrPrinter(module, Detail.FULL, null);
  }

  /** A full printer that, like opt, also states the alignments that the data layout implies. */
  public static IrPrinter withAlignments(IrModule module) {
    return new IrPrinter(module, Detail.ALIGNED, null);
  }

  /** A printer for readers: no metadata, debug records, attribute groups or comments. */
  public static IrPrinter brief(IrModule module) {
    return new IrPrinter(module, Detail.BRIEF, null);
  }

  /**
   * A printer for another module that gives equal attribute groups the numbers that they have here,
   * so that the two texts can be compared.
   */
  public IrPrinter alongside(IrModule other) {
    return new IrPrinter(other, detail, this);
  }

  /** The whole module. */
  public String print() {
    StringJoiner text = new StringJoiner("");
    print(text::add);
    return text.toString();
  }

  /**
   * The whole module, in pieces of whole lines. No piece is longer than a function or the metadata.
   */
  public void print(Consumer<String> out) {
    Paragraphs text = new Paragraphs(out);
    preamble(text::add);
    List<String> variables = new ArrayList<>();
    StringBuilder buffer = new StringBuilder();
    for (Global global : globalsWithRisingNumbers()) {
      if (global instanceof Function function) {
        text.add(variables);
        variables.clear();
        buffer.setLength(0);
        text.add(print(function, value -> List.of(), buffer));
      } else {
        variables.add(variableOrAlias(global));
      }
    }
    text.add(variables);
    if (detail != Detail.BRIEF) {
      text.add(groups().definitions());
      metadata(text::add);
    }
  }

  /** Hands on paragraphs with an empty line between them. */
  private static final class Paragraphs {
    private final Consumer<String> out;
    private boolean isFirst = true;

    Paragraphs(Consumer<String> out) {
      this.out = out;
    }

    void add(List<String> lines) {
      if (!lines.isEmpty()) {
        StringJoiner text = new StringJoiner("\n", "", "\n");
        lines.forEach(text::add);
        add(text.toString());
      }
    }

    void add(String paragraph) {
      if (!isFirst) {
        out.accept("\n");
      }
      isFirst = false;
      out.accept(paragraph);
    }
  }

  /** A function as below, or the line of a variable or an alias. */
  public String print(Global global) {
    return global instanceof Function function ? print(function) : variableOrAlias(global);
  }

  /** A function, with a newline at the end. */
  public String print(Function function) {
    return print(function, value -> List.of());
  }

  /** A function, with comment lines under the label of a block or above an instruction. */
  public String print(
      Function function, java.util.function.Function<LocalValue, List<String>> comments) {
    return print(function, comments, new StringBuilder());
  }

  private String print(
      Function function,
      java.util.function.Function<LocalValue, List<String>> comments,
      StringBuilder text) {
    String header = header(function);
    if (function.isDeclaration()) {
      return header + "\n";
    }
    text.ensureCapacity(header.length() + likelyLength(function));
    text.append(header).append(" {\n");
    LineBuilder line = new LineBuilder(module, text);
    InstructionPrinter instructions = instructionPrinter(line);
    for (BasicBlock block : function.blocks()) {
      label(block, text, line);
      comment(comments.apply(block), text);
      for (Instruction at = block.first(); at != null; at = at.next()) {
        Interrupts.poll();
        debugRecords(at, line);
        comment(comments.apply(at), text);
        line.raw("  ").restart();
        instructions.print(at);
        line.attachments(shown(at.attachments()), ",");
        text.append('\n');
      }
    }
    return text.append("}\n").toString();
  }

  private static int likelyLength(Function function) {
    return CHARS_PER_BLOCK * function.blocks().size()
        + CHARS_PER_INSTRUCTION * function.instructionCount();
  }

  private static void comment(List<String> lines, StringBuilder text) {
    for (int i = 0; i < lines.size(); i++) {
      text.append("; ").append(lines.get(i)).append('\n');
    }
  }

  /** An instruction, not indented. A switch, an invoke or a landing pad takes several lines. */
  public String print(Instruction instruction) {
    LineBuilder line = new LineBuilder(module);
    instructionPrinter(line).print(instruction);
    return line.attachments(shown(instruction.attachments()), ",").toString();
  }

  private InstructionPrinter instructionPrinter(LineBuilder line) {
    return new InstructionPrinter(
        line, detail == Detail.ALIGNED ? module.dataLayout() : null, this::group);
  }

  /** A declaration, or a definition up to its opening brace. */
  public String header(Function function) {
    GlobalProperties properties = function.properties();
    AttributeList attributes = function.header().attributes();
    List<Attachment> attachments = shown(properties.attachments());
    boolean declared = function.isDeclaration();
    List<String> early = new ArrayList<>();
    List<String> late = new ArrayList<>();
    for (String word : properties.qualifiers()) {
      (word.endsWith("unnamed_addr") ? late : early).add(word);
    }
    LineBuilder line = new LineBuilder(module).word(declared ? "declare" : "define");
    line.attachments(declared ? attachments : List.of(), "");
    line.word(properties.linkage() == Linkage.EXTERNAL ? "" : properties.linkage());
    line.words(early).attributes(attributes.result());
    line.word(function.type().result()).value(function.symbol()).raw("(");
    for (Argument argument : function.arguments()) {
      line.raw(argument.index() == 0 ? "" : ",").type(argument.type());
      line.attributes(argument.attributes()).word(declared ? "" : argument);
    }
    if (function.type().isVariadic()) {
      line.raw(function.arguments().isEmpty() ? "..." : ", ...");
    }
    line.raw(")").words(late);
    line.codeAddressSpace(function.symbol().type()).raw(group(attributes.function()));
    clauses(line, properties, "");
    return line.attachments(declared ? List.of() : attachments, "").toString();
  }

  /** LLVM reads {@code @1} only before {@code @2}, so the numbered ones swap places as needed. */
  private List<Global> globalsWithRisingNumbers() {
    Predicate<Global> isNumbered = global -> Lexer.isDigit(global.symbol().spelling().charAt(0));
    Iterator<Global> rising =
        module.globals().stream()
            .filter(isNumbered)
            .sorted(Comparator.comparing(global -> new BigInteger(global.symbol().spelling())))
            .iterator();
    List<Global> globals = new ArrayList<>(module.globals());
    globals.replaceAll(global -> isNumbered.test(global) ? rising.next() : global);
    return globals;
  }

  private void preamble(Consumer<List<String>> add) {
    Preamble preamble = module.preamble();
    add.accept(
        Stream.of(
                "source_filename = \"" + preamble.sourceFilename() + '"',
                "target datalayout = \"" + preamble.dataLayout() + '"',
                "target triple = \"" + preamble.triple() + '"')
            .filter(line -> !line.endsWith("\"\""))
            .toList());
    add.accept(preamble.inlineAsm().stream().map(rest -> "module asm" + rest).toList());
    add.accept(
        preamble.namedTypes().stream().map(type -> type + " = type " + type.body()).toList());
    add.accept(
        preamble.comdats().entrySet().stream()
            .map(comdat -> "$" + comdat.getKey() + " = comdat " + comdat.getValue())
            .toList());
  }

  private void metadata(Consumer<List<String>> add) {
    MetadataTable table = module.metadata();
    add.accept(
        table.named().entrySet().stream()
            .map(
                named -> definition(named.getKey(), new Metadata.Node("", named.getValue(), false)))
            .toList());
    add.accept(
        table.numbered().entrySet().stream()
            .map(numbered -> definition(numbered.getKey(), numbered.getValue()))
            .toList());
  }

  private String definition(Object name, Metadata node) {
    return "!" + name + " = " + node.text(module);
  }

  private String variableOrAlias(Global global) {
    GlobalProperties properties = global.properties();
    boolean declared = global instanceof GlobalVariable variable && variable.initializer() == null;
    LineBuilder line = new LineBuilder(module).value(global.symbol()).word("=");
    line.word(properties.linkage() == Linkage.EXTERNAL && !declared ? "" : properties.linkage());
    String late = "externally_initialized";
    properties.qualifiers().stream().filter(word -> !word.equals(late)).forEach(line::word);
    AttributeSet attributes = AttributeSet.EMPTY;
    if (global instanceof GlobalAlias alias) {
      line.word(alias.kind()).word(alias.valueType()).comma();
      // Here, and only here, LLVM writes a cast or a getelementptr without its type.
      line.word(alias.target() instanceof ConstantExpression ? "" : alias.target().type());
      line.value(alias.target());
    } else if (global instanceof GlobalVariable variable) {
      if (global.symbol().type().addressSpace() != 0) {
        line.addressSpace(global.symbol().type().addressSpace());
      }
      line.word(properties.qualifiers().contains(late) ? late : "");
      line.word(variable.isConstant() ? "constant" : "global").word(variable.valueType());
      Optional.ofNullable(variable.initializer()).ifPresent(line::value);
      attributes = variable.attributes();
    }
    clauses(line, properties, ",");
    return line.attachments(shown(properties.attachments()), ",").raw(group(attributes)).toString();
  }

  private static void clauses(LineBuilder line, GlobalProperties properties, String separator) {
    for (GlobalProperties.Clause clause : properties.clauses()) {
      line.raw(separator).word(clause.keyword()).raw(clause.text());
      Optional.ofNullable(clause.constant()).ifPresent(line::typed);
    }
  }

  private void label(BasicBlock block, StringBuilder text, LineBuilder line) {
    Interrupts.poll();
    if (block.isEntry() && isLabelImplied(block)) {
      return;
    }
    int start = text.append(block.isEntry() ? "" : "\n").length();
    block.appendSpelling(text).append(':');
    if (detail != Detail.BRIEF && !block.isEntry()) {
      List<BasicBlock> sources = block.predecessors();
      text.append(PADDING, 0, Math.max(1, COMMENT_COLUMN - (text.length() - start)));
      text.append(sources.isEmpty() ? "; No predecessors!" : "; preds = ");
      line.restart();
      for (int i = 0; i < sources.size(); i++) {
        line.raw(i == 0 ? "" : ",").value(sources.get(i));
      }
    }
    text.append('\n');
  }

  /** An entry without a label takes the number after that of the last unnamed argument. */
  private static boolean isLabelImplied(BasicBlock entry) {
    int implied = 0;
    for (Argument argument : entry.function().arguments()) {
      if (argument.name().isEmpty()) {
        implied = Integer.parseInt(argument.reference().substring(1)) + 1;
      }
    }
    return entry.first() != null && entry.reference().equals("%" + implied);
  }

  private void debugRecords(Instruction next, LineBuilder line) {
    List<DebugRecord> records = detail == Detail.BRIEF ? List.of() : next.debugRecords();
    for (int i = 0; i < records.size(); i++) {
      line.raw("    #dbg_").raw(records.get(i).kind()).raw("(");
      line.<Metadata>list(records.get(i).arguments(), line::metadata).raw(")\n");
    }
  }

  private List<Attachment> shown(List<Attachment> attachments) {
    return detail != Detail.BRIEF ? attachments : List.of();
  }

  private String group(AttributeSet attributes) {
    return detail == Detail.BRIEF || attributes.isEmpty() ? "" : groups().reference(attributes);
  }

  private AttributeGroups groups() {
    if (groups == null) {
      groups = model == null ? new AttributeGroups(module) : model.groups().extendedTo(module);
    }
    return groups;
  }
}
