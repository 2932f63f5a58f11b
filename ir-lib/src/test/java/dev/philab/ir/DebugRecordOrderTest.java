package dev.philab.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DebugRecordOrderTest {
  @Property(seed = "1", tries = 30)
  void recordsKeepTheirOrderHoweverTheirInstructionsAreErased(@ForAll long seed) {
    Random random = new Random(seed);
    BasicBlock block =
        new IrModule().addFunction("f", FunctionType.of(SimpleType.VOID)).addBlock("entry");
    List<DebugRecord> records = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      Instruction instruction = block.append(Exit.unreachable());
      for (int count = random.nextInt(4); count > 0; count--) {
        records.add(new DebugRecord("label", List.of()));
        instruction.addDebugRecord(records.get(records.size() - 1));
      }
    }
    List<Instruction> doomed = new ArrayList<>(block.instructions());
    Collections.shuffle(doomed, random);

    doomed.forEach(Instruction::erase);

    assertThat(records).allMatch(record -> record.instruction() == null);
    Instruction heir = block.append(Exit.unreachable());
    assertThat(heir.debugRecords()).isEqualTo(records);
    assertThat(records).allMatch(record -> heir.equals(record.instruction()));
  }
}
