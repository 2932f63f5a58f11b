package dev.philab.text;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.Call;
import dev.philab.ir.DebugRecord;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntType;
import dev.philab.ir.Metadata;
import dev.philab.ir.MetadataValue;
import dev.philab.ir.Opcode;
import dev.philab.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads debug records, also in their older form of calls, and keeps them for their instruction. */
final class DebugRecordParser {
  private static final String INTRINSIC_PREFIX = "llvm.dbg.";

  /** For each kind of debug record, how many arguments it has. */
  private static final Map<String, Integer> RECORD_KINDS =
      Map.of("value", 4, "declare", 4, "declare_value", 4, "assign", 7, "label", 2);

  private final ParserState reading;
  private final Tokens tokens;
  private final FunctionScope scope;
  private final List<DebugRecord> pendingRecords = new ArrayList<>();

  DebugRecordParser(ParserState reading, FunctionScope scope) {
    this.reading = reading;
    this.tokens = reading.tokens;
    this.scope = scope;
  }

  /** Puts the records that have been read since the last instruction before this one. */
  void attachTo(Instruction instruction) {
    if (!pendingRecords.isEmpty()) {
      pendingRecords.forEach(instruction::addDebugRecord);
      pendingRecords.clear();
    }
  }

  /** Takes a call as a record, and tells whether it is one. */
  boolean acceptCall(Call call, int start) {
    String callee = call.calleeName();
    String kind =
        callee.startsWith(INTRINSIC_PREFIX) ? callee.substring(INTRINSIC_PREFIX.length()) : "";
    if (!(RECORD_KINDS.containsKey(kind) || kind.equals("addr"))
        || call.opcode() != Opcode.CALL
        || call.hasResult()) {
      return false;
    }
    List<Metadata> arguments = new ArrayList<>();
    for (int i = 0; i < call.argumentCount(); i++) {
      // An early llvm.dbg.value had an integer offset, which records do not have.
      if (call.signature().type().parameters().indexOf(IntType.I64) != i) {
        Value argument = call.argument(i);
        arguments.add(
            argument instanceof MetadataValue wrapped
                ? wrapped.metadata()
                : new Metadata.OfValue(argument));
      }
    }
    // A record cannot be written without a location; LLVM drops such a call as well.
    if (call.attachment("dbg").isPresent()) {
      arguments.add(call.attachment("dbg").get());
      if (kind.equals("addr")) {
        arguments.replaceAll(DebugRecordParser::dereferenced);
      }
      addRecord(kind.equals("addr") ? "value" : kind, arguments, start);
    }
    return true;
  }

  /**
   * The retired {@code llvm.dbg.addr} is a {@code #dbg_value} whose expression reads the address.
   */
  private static Metadata dereferenced(Metadata argument) {
    if (!(argument instanceof Metadata.Node node) || !node.kind().equals("DIExpression")) {
      return argument;
    }
    List<Metadata> operations = new ArrayList<>(node.elements());
    int fragment = operations.indexOf(new Metadata.Literal("DW_OP_LLVM_fragment"));
    operations.add(
        fragment < 0 ? operations.size() : fragment, new Metadata.Literal("DW_OP_deref"));
    return new Metadata.Node(node.kind(), operations, false);
  }

  void record() {
    String kind = tokens.text().startsWith("#dbg_") ? tokens.text().substring(5) : "";
    if (!RECORD_KINDS.containsKey(kind)) {
      throw tokens.expected("an instruction");
    }
    int start = tokens.expect(TokenKind.DEBUG_RECORD, "a debug record");
    tokens.expect("(");
    addRecord(
        kind, tokens.listUntil(")", () -> reading.metadata.metadata(scope::typedValue)), start);
  }

  private void addRecord(String kind, List<Metadata> arguments, int start) {
    int wanted = requireNonNull(RECORD_KINDS.get(kind));
    if (arguments.size() != wanted) {
      throw tokens.error(
          start,
          "#dbg_%s needs %d arguments, the last of them a location, but has %d"
              .formatted(kind, wanted, arguments.size()));
    }
    if (arguments.stream().allMatch(reading.metadata::isComplete)) {
      pendingRecords.add(new DebugRecord(kind, arguments));
    }
  }
}
