package dev.philab.kernel.view.markup;

/** What singles out a line, a node or an edge. Each has a sign, so none rests on colour alone. */
public enum Mark {
  /** Of no account, such as an unreachable block. */
  DIMMED("~", "#8c959f", "#f6f8fa"),
  NONE("", "#57606a", "#ffffff"),
  REMOVED("-", "#cf222e", "#ffe5e3"),
  ADDED("+", "#1a7f37", "#d9f7e0"),
  /** A line of which a part was removed or added. */
  CHANGED("±", "#7a5c00", "#fff8e0"),
  /** The matter at hand: a focus, a use, a path. */
  MARKED("►", "#b35900", "#fff1c2"),
  DEFINITION("●", "#0860ca", "#dcecff"),
  FAULT("!", "#cf222e", "#ffe5e3");

  private final String sign;
  private final String colour;
  private final String tint;

  Mark(String sign, String colour, String tint) {
    this.sign = sign;
    this.colour = colour;
    this.tint = tint;
  }

  public String sign() {
    return sign;
  }

  /** For outlines and signs on a light ground. */
  public String colour() {
    return colour;
  }

  /** A light ground for what is marked. */
  public String tint() {
    return tint;
  }

  /** The text with this mark's sign before it. */
  public String signed(String text) {
    if (this == NONE) {
      return text;
    }
    return text.isEmpty() ? sign : sign + " " + text;
  }
}
