/**
 * The {@code licm} pass: hoisting what a loop does not change, and promoting memory to registers.
 */
@NullMarked
package dev.philab.transform.licm;

import org.jspecify.annotations.NullMarked;
