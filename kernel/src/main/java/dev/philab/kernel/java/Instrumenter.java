package dev.philab.kernel.java;

import dev.philab.support.Interrupts;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes the classes of a cell poll for interrupts, as the library does, and keeps them from ending
 * the JVM. JShell's own way to stop code differs between JDKs, and reaches only code that JShell
 * called: not a registered pass that a command runs.
 */
final class Instrumenter extends ClassVisitor {
  private static final int VERSION_OFFSET = 4;
  private static final String GUARDS = Type.getInternalName(Guards.class);

  /** The method in which JShell puts a snippet's code. It runs once. */
  private static final String SNIPPET = "do_it$";

  private final int version;
  private final Leftovers leftovers;

  private Instrumenter(ClassWriter writer, int version, Leftovers leftovers) {
    super(Opcodes.ASM9, writer);
    this.leftovers = leftovers;
    this.version = version;
  }

  /** Also tells the leftovers which variables the class may use after its snippet has run. */
  static byte[] instrument(byte[] original, Leftovers leftovers) {
    // ASM refuses the classes of any JDK younger than itself, so it is shown an older number.
    ByteBuffer bytes = ByteBuffer.wrap(original.clone());
    int version = bytes.getInt(VERSION_OFFSET);
    bytes.putInt(VERSION_OFFSET, Opcodes.V17);
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(bytes.array()).accept(new Instrumenter(writer, version, leftovers), 0);
    return writer.toByteArray();
  }

  @Override
  public void visit(
      int shown, int access, String name, String signature, String parent, String[] interfaces) {
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    return new Body(super.visitMethod(access, name, descriptor, signature, exceptions), name);
  }

  /** Code can only run for ever by jumping back or by being called, so it polls at both. */
  private final class Body extends MethodVisitor {
    private final Set<Label> passed = new HashSet<>();
    private final Set<Label> handlers = new HashSet<>();
    private final String method;
    private boolean atHandler;

    Body(MethodVisitor next, String method) {
      super(Opcodes.ASM9, next);
      this.method = method;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      if (!method.equals(SNIPPET)) {
        leftovers.captured(Type.getObjectType(owner).getClassName());
      }
      super.visitFieldInsn(opcode, owner, name, descriptor);
    }

    @Override
    public void visitCode() {
      super.visitCode();
      poll();
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      if (passed.contains(target)) {
        poll();
      }
      super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
      if (type != null) {
        handlers.add(handler);
      }
      super.visitTryCatchBlock(start, end, handler, type);
    }

    @Override
    public void visitLabel(Label label) {
      passed.add(label);
      atHandler = handlers.contains(label);
      super.visitLabel(label);
    }

    /** A handler's frame is the last thing before its first instruction. */
    @Override
    public void visitFrame(int type, int locals, Object[] local, int depth, Object[] stack) {
      super.visitFrame(type, locals, local, depth, stack);
      if (atHandler) {
        super.visitInsn(Opcodes.DUP);
        callStatic(GUARDS, "caught", "(Ljava/lang/Throwable;)V");
      }
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      switch (owner + "." + name) {
        case "java/lang/System.exit" -> callStatic(GUARDS, "exit", "(I)V");
        case "java/lang/Runtime.exit", "java/lang/Runtime.halt" ->
            callStatic(GUARDS, "exit", "(Ljava/lang/Runtime;I)V");
        default -> super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      }
    }

    private void poll() {
      callStatic(Type.getInternalName(Interrupts.class), "poll", "()V");
    }

    private void callStatic(String owner, String name, String descriptor) {
      super.visitMethodInsn(Opcodes.INVOKESTATIC, owner, name, descriptor, false);
    }
  }
}
