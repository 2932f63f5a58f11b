package dev.philab.text;

import dev.philab.ir.Attachment;
import dev.philab.ir.Attribute;
import dev.philab.ir.AttributeSet;
import dev.philab.ir.Instruction;
import dev.philab.ir.IntConstant;
import dev.philab.ir.IntType;
import dev.philab.ir.IrModule;
import dev.philab.ir.LocalValue;
import dev.philab.ir.Metadata;
import dev.philab.ir.PointerType;
import dev.philab.ir.Type;
import dev.philab.ir.Value;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** A line of assembly that is being written, with LLVM's spacing. */
final class LineBuilder {
  private final IrModule module;
  private final StringBuilder text;

  /** The length of the text at which a word needs no space before it. */
  private int start;

  LineBuilder(IrModule module) {
    this(module, new StringBuilder());
  }

  /** For lines at the end of a longer text. */
  LineBuilder(IrModule module, StringBuilder text) {
    this.module = module;
    this.text = text;
    this.start = text.length();
  }

  /** Makes the next word follow with no space, as at the start of a line. */
  LineBuilder restart() {
    start = text.length();
    return this;
  }

  /** Appends with no space. */
  LineBuilder raw(String part) {
    text.append(part);
    return this;
  }

  /** Appends after a space, unless a list has just been opened. An empty part adds nothing. */
  LineBuilder word(String word) {
    if (!word.isEmpty()) {
      spaced().append(word);
    }
    return this;
  }

  LineBuilder word(Object part) {
    return word(part.toString());
  }

  LineBuilder number(long number) {
    spaced().append(number);
    return this;
  }

  LineBuilder type(Type type) {
    if (type instanceof IntType integer) {
      spaced().append('i').append(integer.bits());
      return this;
    }
    return word(type);
  }

  LineBuilder attributes(AttributeSet attributes) {
    List<Attribute> all = attributes.all();
    for (int i = 0; i < all.size(); i++) {
      word(all.get(i));
    }
    return this;
  }

  private StringBuilder spaced() {
    char last = text.length() == start ? '(' : text.charAt(text.length() - 1);
    return last == '(' || last == '[' ? text : text.append(' ');
  }

  LineBuilder words(Collection<?> parts) {
    if (!parts.isEmpty()) {
      parts.forEach(this::word);
    }
    return this;
  }

  LineBuilder comma() {
    text.append(',');
    return this;
  }

  /** Appends {@link Value#reference}. Local values and small integers need no string for that. */
  LineBuilder value(Value value) {
    if (value instanceof LocalValue local) {
      local.appendSpelling(spaced().append('%'));
      return this;
    }
    if (value instanceof IntConstant integer
        && integer.type().bits() > 1
        && integer.type().bits() <= Long.SIZE) {
      return number(integer.value().longValue());
    }
    return word(value.reference(module));
  }

  LineBuilder typed(Value value) {
    return type(value.type()).value(value);
  }

  /** The operands with their types, and commas between them. */
  LineBuilder typedOperands(Instruction user) {
    for (int i = 0; i < user.operandCount(); i++) {
      if (i > 0) {
        comma();
      }
      typed(user.operand(i));
    }
    return this;
  }

  /** The values with their types, and commas between them. */
  LineBuilder typedList(List<? extends Value> values) {
    return list(values, this::typed);
  }

  <T> LineBuilder list(List<? extends T> items, Consumer<T> writer) {
    for (int i = 0; i < items.size(); i++) {
      raw(i == 0 ? "" : ",");
      writer.accept(items.get(i));
    }
    return this;
  }

  LineBuilder metadata(Metadata metadata) {
    return word(metadata.text(module));
  }

  /** Each attachment, after the separator. */
  LineBuilder attachments(List<Attachment> attachments, String separator) {
    for (int i = 0; i < attachments.size(); i++) {
      Attachment each = attachments.get(i);
      raw(separator).word("!").raw(each.kind()).metadata(each.node());
    }
    return this;
  }

  /** The address space of a function or callee, which is left out only where all are 0. */
  LineBuilder codeAddressSpace(Type type) {
    int space = type instanceof PointerType pointer ? pointer.addressSpace() : 0;
    boolean usual = space == 0 && module.dataLayout().programAddressSpace() == 0;
    return usual ? this : addressSpace(space);
  }

  LineBuilder addressSpace(int space) {
    return word("addrspace(" + space + ")");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
