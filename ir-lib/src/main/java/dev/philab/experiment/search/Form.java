package dev.philab.experiment.search;

/** How the functions of a search keep their variables. */
public enum Form {
  /** In SSA values, for passes such as {@code lcssa}. */
  SSA("one value, defined in one block and used in another"),
  /** In stack slots, for {@code mem2reg} and the passes on memory. */
  SLOTS("one slot, stored to in the entry and up to one other block, and loaded once");

  private final String smallCode;

  Form(String smallCode) {
    this.smallCode = smallCode;
  }

  /** The code that the exhaustive part of a search puts in each graph, in every possible way. */
  String smallCode() {
    return smallCode;
  }
}
