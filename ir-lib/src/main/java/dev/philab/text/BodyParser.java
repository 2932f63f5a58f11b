package dev.philab.text;

import static java.util.Objects.requireNonNull;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Instruction;
import dev.philab.ir.Intrinsic;
import dev.philab.ir.MetadataValue;
import dev.philab.ir.Value;
import dev.philab.support.Interrupts;
import java.util.function.Supplier;

/** Reads a function's body: labels, instructions with their names and metadata, debug records. */
final class BodyParser {
  private final ParserState reading;
  private final Tokens tokens;
  private final FunctionScope scope;
  private final InstructionParser instructions;
  private final SourceMap.Body places;
  private final DebugRecordParser records;

  BodyParser(ParserState reading, FunctionScope scope, SourceMap.Body places) {
    this.reading = reading;
    this.tokens = reading.tokens;
    this.scope = scope;
    this.instructions = new InstructionParser(reading, scope);
    this.places = places;
    this.records = new DebugRecordParser(reading, scope);
  }

  void body() {
    tokens.expect("{");
    if (tokens.at("}")) {
      throw tokens.error("a body needs at least one instruction, such as 'ret void'");
    }
    while (!tokens.accept("}")) {
      if (atUseListOrder(tokens)) {
        skipUseListOrder(reading, scope::typedValue);
      } else {
        block();
      }
    }
    scope.finish();
  }

  /** The order of a use list has no meaning for the program, and {@code opt -S} omits it too. */
  static void skipUseListOrder(ParserState reading, Supplier<Value> typedValue) {
    Tokens tokens = reading.tokens;
    if (tokens.next().equals("uselistorder")) {
      requireNonNull(typedValue.get());
    } else {
      tokens.expect(TokenKind.GLOBAL, "a function's name");
      tokens.expect(",");
      tokens.expect(TokenKind.LOCAL, "a block's name");
    }
    tokens.expect(",");
    tokens.expect("{");
    tokens.listUntil("}", () -> tokens.number(Integer.MAX_VALUE));
  }

  static boolean atUseListOrder(Tokens tokens) {
    return tokens.at("uselistorder") || tokens.at("uselistorder_bb");
  }

  /** A block that lacks its terminator is read all the same, for the verifier to explain. */
  private void block() {
    int start = tokens.position();
    boolean labelled = tokens.at(TokenKind.LABEL);
    BasicBlock block =
        scope.defineBlock(
            labelled ? tokens.expect(TokenKind.LABEL, "a label") : FunctionScope.UNNAMED);
    places.put(block, start, start + 1);
    while (!block.hasTerminator() && !tokens.at(TokenKind.LABEL) && !tokens.at("}")) {
      Interrupts.poll();
      if (tokens.at(TokenKind.END) || tokens.at("define") || tokens.at("declare")) {
        throw tokens.expected("an instruction or '}'");
      } else if (tokens.at(TokenKind.DEBUG_RECORD)) {
        records.record();
      } else {
        instruction(block);
      }
    }
    if (block.hasTerminator() && (tokens.at(TokenKind.END) || tokens.at("define"))) {
      throw tokens.expected("'}'");
    }
  }

  private void instruction(BasicBlock block) {
    int start = tokens.position();
    int name = instructions.name();
    Instruction instruction = instructions.after(name);
    if (instruction.hasResult()) {
      scope.defineResult(instruction, name);
    }
    if (instruction instanceof Call call
        && (records.acceptCall(call, start) || !isComplete(call, start))) {
      return;
    }
    block.append(instruction);
    places.put(instruction, start, tokens.position());
    records.attachTo(instruction);
  }

  /** Whether a call's metadata is all there. Only the declaration of a scope may lack it. */
  private boolean isComplete(Call call, int start) {
    for (int i = 0; i < call.argumentCount(); i++) {
      Value argument = call.argument(i);
      if (argument instanceof MetadataValue wrapped
          && !reading.metadata.isComplete(wrapped.metadata())) {
        if (call.calls(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL) && !call.hasResult()) {
          return false;
        }
        throw tokens.error(start, "this call needs " + argument.reference() + ", which is missing");
      }
    }
    return true;
  }
}
