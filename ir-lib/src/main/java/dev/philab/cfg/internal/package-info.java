/**
 * What the editor shares with the passes. Public only for PhiLab's other packages, and no part of
 * the API.
 */
@NullMarked
package dev.philab.cfg.internal;

import org.jspecify.annotations.NullMarked;
