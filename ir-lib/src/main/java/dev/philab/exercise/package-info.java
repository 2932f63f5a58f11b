/** Judges a student's answers by computing the right ones, and gives hints that keep them back. */
@NullMarked
package dev.philab.exercise;

import org.jspecify.annotations.NullMarked;
