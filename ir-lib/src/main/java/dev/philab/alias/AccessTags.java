package dev.philab.alias;

import dev.philab.ir.Instruction;
import dev.philab.ir.Metadata;
import org.jspecify.annotations.Nullable;

/**
 * What the front end promises about an access, in its metadata.
 *
 * @param type the {@code !tbaa} tag
 * @param scopes the {@code !alias.scope} list: the scopes that the access belongs to
 * @param avoidedScopes the {@code !noalias} list: the scopes whose accesses it stays clear of
 */
public record AccessTags(
    @Nullable Metadata type, @Nullable Metadata scopes, @Nullable Metadata avoidedScopes) {
  public static final AccessTags NONE = new AccessTags(null, null, null);

  public static AccessTags of(Instruction instruction) {
    if (instruction.attachments().isEmpty()) {
      return NONE;
    }
    Metadata type = instruction.attachment("tbaa").orElse(null);
    Metadata scopes = instruction.attachment("alias.scope").orElse(null);
    Metadata avoided = instruction.attachment("noalias").orElse(null);
    return type == null && scopes == null && avoided == null
        ? NONE
        : new AccessTags(type, scopes, avoided);
  }

  /** Whether nothing is promised. */
  public boolean isEmpty() {
    return type == null && scopes == null && avoidedScopes == null;
  }
}
