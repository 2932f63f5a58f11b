/**
 * Small services that every other package may use: interruption, worker threads and "did you mean"
 * hints.
 */
@NullMarked
package dev.philab.support;

import org.jspecify.annotations.NullMarked;
