package dev.philab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the examples of docs/library.md true to the API. */
class LibraryGuideTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?s)```java\\R(.*?)```");

  @Test
  void theExamplesCompileAsOneProgram(@TempDir Path folder) throws IOException {
    String examples =
        EXAMPLE
            .matcher(Files.readString(Path.of("../docs/library.md")))
            .results()
            .map(found -> found.group(1))
            .collect(joining());
    String imports =
        Stream.concat(
                    Stream.of("java.nio.file", "java.util"),
                    Stream.of("ir", "pass", "pipeline", "text", "trace", "verify")
                        .map(name -> "dev.philab." + name))
                .map(name -> "import " + name + ".*;\n")
                .collect(joining())
            + "import static dev.philab.ir.IntType.*; import static dev.philab.ir.IntConstant.*;\n";
    Path source = folder.resolve("Guide.java");
    Files.writeString(
        source, imports + "class Guide { void run() throws Exception {\n" + examples + "}}");
    ByteArrayOutputStream complaints = new ByteArrayOutputStream();

    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, complaints, "-proc:none", source.toString());

    assertThat(examples).contains("Pipeline.parse");
    assertThat(status).as(complaints.toString(StandardCharsets.UTF_8)).isZero();
  }
}
