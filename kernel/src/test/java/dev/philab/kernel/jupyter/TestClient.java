package dev.philab.kernel.jupyter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;

/** A Jupyter client on loopback sockets. It shares no framing or signing code with the kernel. */
public final class TestClient implements AutoCloseable {
  /** Only a hung kernel makes a test wait this long. */
  private static final int PATIENCE_MILLIS = 60_000;

  private static final String DELIMITER = "<IDS|MSG>";

  /** A message from the kernel. */
  public record Received(JsonObject header, String parentId, JsonObject content) {
    String type() {
      return header.get("msg_type").getAsString();
    }

    /** A field of the content that is a string or a number. */
    public String get(String field) {
      return content.get(field).getAsString();
    }

    String json(String field) {
      return content.get(field).toString();
    }
  }

  /** A request's reply, and what was published between its busy and idle statuses. */
  record Exchange(Received reply, List<Received> published) {
    List<String> types() {
      return published.stream().map(Received::type).toList();
    }

    String stdout() {
      return published.stream()
          .filter(message -> message.type().equals("stream"))
          .map(message -> message.get("text"))
          .collect(Collectors.joining());
    }
  }

  private final ZContext context = new ZContext();
  private final String key = UUID.randomUUID().toString();
  private final Map<String, Object> connection = new LinkedHashMap<>();
  private final Path connectionFile;
  final ZMQ.Socket shell = socket(SocketType.DEALER);
  final ZMQ.Socket control = socket(SocketType.DEALER);
  final ZMQ.Socket heartbeat = socket(SocketType.REQ);
  private final ZMQ.Socket iopub = socket(SocketType.SUB);

  /** Writes a connection file with free ports into the folder. */
  public TestClient(Path folder) throws IOException {
    connection.putAll(
        Map.of(
            "ip", "127.0.0.1", "transport", "tcp", "signature_scheme", "hmac-sha256", "key", key));
    List<ServerSocket> held = new ArrayList<>();
    for (String name : List.of("shell", "control", "hb", "iopub", "stdin")) {
      ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
      held.add(free);
      connection.put(name + "_port", free.getLocalPort());
    }
    for (ServerSocket free : held) {
      free.close();
    }
    connectionFile =
        Files.writeString(folder.resolve("connection.json"), new Gson().toJson(connection));
  }

  public Path connectionFile() {
    return connectionFile;
  }

  /** A command that starts a JVM with the tests' class path. */
  public static ProcessBuilder javaCommand(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command = new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"));
    command.command().addAll(List.of(arguments));
    // The JVM announces these on stderr.
    command
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return command;
  }

  /** Returns once the kernel answers and its publications reach us. */
  public void connect() {
    connect(shell, "shell");
    receive(shell, send(shell, "kernel_info_request", Map.of()));
    connect(control, "control");
    connect(heartbeat, "hb");
    // Small buffers make this a slow reader whenever a test is not reading.
    iopub.setRcvHWM(1);
    iopub.setReceiveBufferSize(65_536);
    iopub.subscribe("");
    connect(iopub, "iopub");
    try (ZMQ.Poller poller = context.createPoller(1)) {
      poller.register(iopub, ZMQ.Poller.POLLIN);
      do {
        receive(shell, send(shell, "kernel_info_request", Map.of()));
      } while (poller.poll(20) == 0);
    }
  }

  private void connect(ZMQ.Socket socket, String name) {
    socket.connect("tcp://127.0.0.1:" + connection.get(name + "_port"));
  }

  private ZMQ.Socket socket(SocketType type) {
    ZMQ.Socket socket = context.createSocket(type);
    socket.setReceiveTimeOut(PATIENCE_MILLIS);
    // JeroMQ now and then loses a connection that it makes (never one that it accepts, as the
    // kernel does), and only tries again when the handshake times out.
    socket.setHandshakeIvl(500);
    return socket;
  }

  /** Asks for a shutdown on the control channel, and returns the reply. */
  public Received shutDown() {
    return receive(control, send(control, "shutdown_request", Map.of("restart", false)));
  }

  /** Keeps the kernel's network thread at work, whether or not it echoes. */
  void pingUntilShellAnswers() {
    heartbeat.setReqRelaxed(true);
    try (ZMQ.Poller poller = context.createPoller(1)) {
      poller.register(shell, ZMQ.Poller.POLLIN);
      while (poller.poll(100) == 0) {
        heartbeat.send("ping", ZMQ.DONTWAIT);
      }
    }
  }

  Exchange execute(String code) {
    return ask("execute_request", Map.of("code", code));
  }

  Exchange ask(String type, Map<String, ?> content) {
    return finish(send(shell, type, content));
  }

  /** Sends a cell without waiting for it, and returns the request's id. */
  String submit(String code) {
    return send(shell, "execute_request", Map.of("code", code));
  }

  Exchange finish(String id) {
    return new Exchange(receive(shell, id), published(id));
  }

  String send(ZMQ.Socket socket, String type, Map<String, ?> content) {
    String id = UUID.randomUUID().toString();
    sendFrames(socket, frames(id, type, new Gson().toJson(content)));
    return id;
  }

  /** The delimiter, signature, header, parent header, metadata and content. */
  List<String> frames(String id, String type, String content) {
    String header =
        new Gson()
            .toJson(
                Map.of(
                    "msg_id",
                    id,
                    "msg_type",
                    type,
                    "username",
                    "test",
                    "session",
                    "test",
                    "date",
                    "2026-01-01T00:00:00Z",
                    "version",
                    "5.3"));
    return frames(header, content);
  }

  List<String> frames(String header, String content) {
    String signature = sign(List.of(header, "{}", "{}", content));
    return new ArrayList<>(List.of(DELIMITER, signature, header, "{}", "{}", content));
  }

  void sendFrames(ZMQ.Socket socket, List<String> frames) {
    for (int i = 0; i < frames.size(); i++) {
      socket.send(frames.get(i), i + 1 < frames.size() ? ZMQ.SNDMORE : 0);
    }
  }

  /** The next message on the socket, which must answer this request. */
  Received receive(ZMQ.Socket socket, String id) {
    Received message = next(socket);
    assertThat(message.parentId()).as("the parent of %s", message).isEqualTo(id);
    return message;
  }

  List<Received> published(String id) {
    assertThat(nextPublished(id).get("execution_state")).isEqualTo("busy");
    List<Received> messages = new ArrayList<>();
    Received message = nextPublished(id);
    while (!message.type().equals("status")) {
      messages.add(message);
      message = nextPublished(id);
    }
    assertThat(message.get("execution_state")).isEqualTo("idle");
    return messages;
  }

  Received nextPublished(String id) {
    Received message = next(iopub);
    while (!message.parentId().equals(id)) {
      message = next(iopub);
    }
    return message;
  }

  private Received next(ZMQ.Socket socket) {
    List<String> frames = new ArrayList<>();
    do {
      frames.add(Objects.requireNonNull(socket.recvStr(), "the kernel did not answer"));
    } while (socket.hasReceiveMore());
    int signature = frames.indexOf(DELIMITER) + 1;
    List<String> parts = frames.subList(signature + 1, frames.size());
    assertThat(frames.get(signature)).isEqualTo(sign(parts));
    return new Received(
        object(parts.get(0)),
        object(parts.get(1)).get("msg_id").getAsString(),
        object(parts.get(3)));
  }

  private static JsonObject object(String json) {
    return JsonParser.parseString(json).getAsJsonObject();
  }

  private String sign(List<String> parts) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
      return HexFormat.of().formatHex(mac.doFinal(String.join("", parts).getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
