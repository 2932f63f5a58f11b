package dev.philab.kernel.jupyter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import io.github.spencerpark.jupyter.kernel.KernelConnectionProperties;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;

/** A client that sends a kernel in the same process some cells, and then shuts it down. */
public final class Rehearsal {
  private static final Gson GSON = new Gson();
  private static final int PATIENCE_MILLIS = 120_000;

  private final String connection;

  /** Chooses free ports on the loopback interface, and a key. */
  public Rehearsal() throws IOException {
    Map<String, Object> fields =
        new LinkedHashMap<>(
            Map.of("ip", "127.0.0.1", "transport", "tcp", "signature_scheme", "hmac-sha256"));
    fields.put("key", UUID.randomUUID().toString());
    List<ServerSocket> held = new ArrayList<>();
    for (String channel : List.of("shell", "control", "hb", "iopub", "stdin")) {
      held.add(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
      fields.put(channel + "_port", held.get(held.size() - 1).getLocalPort());
    }
    for (ServerSocket socket : held) {
      socket.close();
    }
    connection = GSON.toJson(fields);
  }

  /** What the kernel's connection file must hold. */
  public String connection() {
    return connection;
  }

  /**
   * Waits for the kernel, and has it run each cell.
   *
   * @throws IOException if it does not answer, or a cell fails
   */
  public void run(List<String> cells) throws IOException, GeneralSecurityException {
    KernelConnectionProperties properties = KernelConnectionProperties.parse(connection);
    try (ZContext context = new ZContext()) {
      ZMQ.Socket shell = context.createSocket(SocketType.DEALER);
      shell.setReceiveTimeOut(PATIENCE_MILLIS);
      // JeroMQ now and then loses a connection that it makes, and retries only after this time.
      shell.setHandshakeIvl(500);
      shell.connect("tcp://" + properties.getIp() + ":" + properties.getShellPort());
      ask(shell, properties, "kernel_info_request", Map.of());
      for (String cell : cells) {
        ask(shell, properties, "execute_request", Map.of("code", cell));
      }
      ask(shell, properties, "shutdown_request", Map.of("restart", false));
    }
  }

  private static void ask(
      ZMQ.Socket shell, KernelConnectionProperties properties, String type, Map<String, ?> content)
      throws IOException, GeneralSecurityException {
    Map<String, String> header =
        new HashMap<>(Map.of("msg_type", type, "version", "5.3", "date", "2026-01-01T00:00:00Z"));
    Stream.of("msg_id", "username", "session").forEach(field -> header.put(field, "rehearsal"));
    byte[][] parts =
        Stream.of(header, Map.of(), Map.of(), content)
            .map(part -> GSON.toJson(part).getBytes(UTF_8))
            .toArray(byte[][]::new);
    shell.sendMore("<IDS|MSG>");
    shell.sendMore(properties.createHMACGenerator().calculateSignature(parts));
    for (int i = 0; i < parts.length; i++) {
      shell.send(parts[i], i + 1 < parts.length ? ZMQ.SNDMORE : 0);
    }
    String reply = shell.recvStr();
    while (shell.hasReceiveMore()) {
      reply = shell.recvStr();
    }
    if (reply == null || !reply.contains("\"status\":\"ok\"")) {
      throw new IOException("the kernel answered " + content + " with " + reply);
    }
  }
}
