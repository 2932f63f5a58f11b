package dev.philab.kernel.command;

import dev.philab.ir.BasicBlock;
import dev.philab.ir.IntType;
import dev.philab.ir.SimpleType;
import dev.philab.ir.Type;
import dev.philab.ir.Use;
import dev.philab.ir.Value;
import dev.philab.kernel.view.Prose;
import dev.philab.text.IrParser;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "%replace",
    header = "Makes the users of one value use another.",
    description =
        """
        The old value stays, for %erase to remove. If the new one is computed from the old one,
        it keeps that operand.""",
    footer = "%replace %sum 0")
final class ReplaceCommand extends Edit {
  @Parameters(index = "0", paramLabel = "OLD", description = "An instruction, argument or global.")
  private String oldName;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "NEW",
      description = "A value or a constant of the same type. A bare number is a constant.")
  private List<String> words;

  @Override
  List<String> edit(Target target) {
    Value old = Operands.value(target.module(), target.function(), oldName);
    if (old instanceof BasicBlock) {
      throw Errors.usage(old + " is a block; %redirect changes an edge that leads to it");
    }
    if (old.type() == SimpleType.VOID) {
      throw Errors.usage(oldName + " gives no value to replace; see %insert and %erase");
    }
    Value replacement = replacement(target, old.type());
    List<Use> changed = target.editor().replace(old, replacement);
    return List.of(
        "Replaced %s of %s by %s."
            .formatted(
                Prose.count(changed.size(), "use"),
                old.reference(),
                replacement.reference(target.module())));
  }

  private Value replacement(Target target, Type type) {
    String word = words.get(0);
    if (words.size() == 1 && isName(target, word, type)) {
      return Operands.value(target.module(), target.function(), word);
    }
    return Verbatim.of(target.session().text(), words)
        .parse(text -> IrParser.operand(target.module(), target.function(), type, text));
  }

  /** Whether a word stands for a value, which may lack its sigil, rather than for a constant. */
  private static boolean isName(Target target, String word, Type type) {
    if (word.matches("\\d+")) {
      return !(type instanceof IntType) && target.function().find(word).isPresent();
    }
    return target.function().find(word).isPresent()
        || word.matches("[%@].*|\\S+:\\d+")
        || word.matches(
            "(?!(?:true|false|null|none|undef|poison|zeroinitializer)$)[A-Za-z_.][\\w.]*");
  }
}
