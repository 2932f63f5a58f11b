package dev.philab.kernel.command;

import dev.philab.ir.Instruction;
import dev.philab.kernel.view.Prose;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "%erase",
    header = "Erases an instruction that nothing uses.",
    description =
        """
        MemorySSA is updated in place, and loses the MemoryPhis that become trivial.
        It is built first if none is kept.""",
    footer = "%erase then:0 --as smaller")
final class EraseCommand extends Edit {
  @Parameters(paramLabel = "INSTRUCTION", description = "The instruction to erase.")
  private String name;

  @Override
  List<String> edit(Target target) {
    Instruction instruction = Operands.instruction(target.function(), name);
    checkErasable(instruction);
    String line = "Erased " + target.describe(instruction) + ".";
    target.editor().erase(instruction);
    return List.of(line);
  }

  static void checkErasable(Instruction instruction) {
    List<String> users =
        instruction.users().stream()
            .filter(user -> !user.equals(instruction))
            .map(Operands::spelling)
            .distinct()
            .toList();
    if (!users.isEmpty()) {
      throw Errors.usage(
          "cannot erase %s: it is still used by %s; erase its users first"
              .formatted(instruction, Prose.some(users)));
    }
    Instruction previous = instruction.previous();
    if (instruction.isTerminator()
        && instruction.next() == null
        && (previous == null || !previous.isTerminator())) {
      throw Errors.usage(
          "cannot erase %s: %s would be left without a terminator"
              .formatted(Operands.spelling(instruction), instruction.block()));
    }
  }
}
