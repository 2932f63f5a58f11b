/**
 * The pass {@code dse}. {@code KillerWalk} goes up MemorySSA from each write and finds earlier ones
 * that it may kill; {@code PathSearch} follows every path down from such a write and decides its
 * fate; {@code NoOpSearch} finds writes of what is there already; and {@code Eraser} removes them.
 */
@NullMarked
package dev.philab.transform.dse;

import org.jspecify.annotations.NullMarked;
