package dev.philab.kernel.command;

/** Cells that several tests start from. */
public final class Samples {
  /** An if with two stack slots, and a loop with a PHI and an unused value. */
  public static final String TWO_FUNCTIONS =
      """
      %%ir start
      define i32 @pick(i1 %c) {
      entry:
        %slot = alloca i32
        %other = alloca i32
        store i32 1, ptr %slot
        br i1 %c, label %then, label %join
      then:
        store i32 2, ptr %slot
        br label %join
      join:
        store i32 3, ptr %other
        %v = load i32, ptr %slot
        ret i32 %v
      }

      define i32 @count(i32 %n) {
      entry:
        br label %loop
      loop:
        %i = phi i32 [ 0, %entry ], [ %next, %loop ]
        %next = add i32 %i, 1
        %unused = mul i32 %i, 2
        %more = icmp slt i32 %next, %n
        br i1 %more, label %loop, label %exit
      exit:
        ret i32 %next
      }
      """;

  /** The use of {@code %x} in line 11 is reached without its definition. */
  public static final String BROKEN =
      """
      %%ir broken --no-verify
      define i32 @f(i1 %c) {
      entry:
        br i1 %c, label %left, label %right
      left:
        %x = add i32 1, 2
        br label %join
      right:
        br label %join
      join:
        %y = add i32 %x, 1
        ret i32 0
      }
      define void @fine() {
        ret void
      }
      """;

  private Samples() {}
}
