/** The {@code loop-rotate} pass, which moves a loop's test from its top to its bottom. */
@NullMarked
package dev.philab.transform.looprotate;

import org.jspecify.annotations.NullMarked;
