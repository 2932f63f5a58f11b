/**
 * Threads, "did you mean" hints, the limits of integer types and the hooks for graders. These
 * classes are public only so that PhiLab's packages can share them. They are no part of the
 * library's API, and may change in any release.
 */
@NullMarked
package dev.philab.internal;

import org.jspecify.annotations.NullMarked;
