/**
 * The pass {@code early-cse}. {@code CseWalk} walks the dominator tree with a table of what is
 * {@code Available}, and asks {@code MemoryState} whether what it knows of memory still holds.
 * {@code CseNarrator} puts its steps into words.
 */
@NullMarked
package dev.philab.transform.cse;

import org.jspecify.annotations.NullMarked;
