package dev.philab.alias;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.Call;
import dev.philab.ir.Function;
import dev.philab.ir.Instruction;
import java.util.ArrayList;
import java.util.List;

/** Finds the calls of a function without listing its other instructions. */
final class CallScan {
  private CallScan() {}

  /** In the order of the text. */
  static List<Call> in(Function function) {
    List<Call> calls = new ArrayList<>();
    for (BasicBlock block : function.blocks()) {
      for (Instruction at = block.first(); at != null; at = at.next()) {
        if (at instanceof Call call) {
          calls.add(call);
        }
      }
    }
    return calls;
  }
}
