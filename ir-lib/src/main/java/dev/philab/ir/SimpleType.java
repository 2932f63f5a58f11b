package dev.philab.ir;

import java.util.Locale;

/** The types that are one keyword and hold no number. */
public enum SimpleType implements Type {
  VOID,
  LABEL,
  METADATA,
  TOKEN,
  X86_AMX;

  private final String keyword = name().toLowerCase(Locale.ROOT);

  @Override
  public boolean isSized() {
    return this == X86_AMX;
  }

  @Override
  public String toString() {
    return keyword;
  }
}
