package dev.philab.alias;

/**
 * Whether answers come with their reasons. A pass asks thousands of questions, and reads no reason
 * unless it is traced. There is a method for each number of parts, since an array of them would be
 * made for an omitted reason too.
 */
enum Reasons {
  GIVEN,
  OMITTED;

  Reason of(String text) {
    return this == GIVEN ? Reason.of(text) : Reason.OMITTED;
  }

  Reason of(String pattern, Object a) {
    return this == GIVEN ? Reason.of(pattern, a) : Reason.OMITTED;
  }

  Reason of(String pattern, Object a, Object b) {
    return this == GIVEN ? Reason.of(pattern, a, b) : Reason.OMITTED;
  }

  Reason of(String pattern, Object a, Object b, Object c) {
    return this == GIVEN ? Reason.of(pattern, a, b, c) : Reason.OMITTED;
  }

  Reason of(String pattern, Object a, Object b, Object c, Object d) {
    return this == GIVEN ? Reason.of(pattern, a, b, c, d) : Reason.OMITTED;
  }
}
