package dev.philab.kernel.view.page;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;

/**
 * The script that ends an output. Its sources are modules, so that they can be linted and typed.
 * Here they are joined in one block, without their imports, comments and indentation, and deflated,
 * since every picture in a notebook stores a copy.
 */
final class Script {
  /** Lines that hold only a comment or an import; casts; indentation and {@code export}. */
  private static final Pattern UNNEEDED =
      Pattern.compile("(?m)^ *(?://|import ).*\n|(?s:/\\*\\*.*?\\*/)\\s*|^\\s+|^export ");

  /**
   * Blanks beside punctuation, outside strings. The sources have no regular expression with any.
   */
  private static final Pattern STRING_OR_BLANKS =
      Pattern.compile("(\"[^\"\n]*\"|`[^`\n]*`)|\\s*([-{}()\\[\\],;:?=<>|&*+/%!])\\s*");

  /**
   * Frequent names of the sources, which each get a letter or two. None may be the name of a
   * property of the DOM or of the slides' data, or stand as text in a template.
   */
  private static final List<String> SHORTENED =
      List.of(
          """
          element scene camera event frame definition mention viewer each content cursor definitions
          selected edges box pointers addButton marks controls mark advance addSvg mentions fitting
          index output other READABLE all bounds parent boxOf wholeHeight view numbers stage steps
          dragged follow description styles status clamp distance layer boxes roles attributes nameOf
          finder overlap isFar shown group rowOf keyOf place changePicture members direction reveal
          everything addDiv selector MENTIONS elements properties addChanging textIn measured outlines
          partHeight byKey whole parsed subject between showSentence picker drawOverlay
          """
              .split("\\s+"));

  private static final Pattern STRING_OR_WORD = Pattern.compile("\"[^\"\n]*\"|\\w+");

  private static final String STYLES = style("viewer.css");
  private static final String VIEWER =
      Stream.of("dom.js", "scene.js", "camera.js", "selection.js", "overlay.js", "viewer.js")
          .map(Script::code)
          .collect(joining());

  private static final String STEPS_STYLES = STYLES + style("steps.css");
  private static final String STEPS_VIEWER = VIEWER + code("steps.js");

  /**
   * Inflates the code, and runs it as a second script of the same output. That needs no more of the
   * page's permission than the first did, which {@code eval} would. A browser that cannot inflate
   * keeps the static images.
   */
  private static final String LOADER =
      """
      <script>{let o=document.currentScript.parentElement;\
      new Response(new Response(Uint8Array.from(atob('PACKED'),c=>c.charCodeAt(0))).body\
      .pipeThrough(new DecompressionStream('deflate'))).text()\
      .then(text=>o.append(Object.assign(document.createElement('script'),{text})))}</script>\
      """;

  /** The code is given its own output, and looks at no other. */
  private static final String OUTPUT = "document.currentScript.parentElement";

  static final String FOR_PICTURE =
      element(out -> out.write("{%sshowPicture(%s,`%s`)}".formatted(VIEWER, OUTPUT, STYLES)));

  private interface Source {
    void writeTo(Writer out) throws IOException;
  }

  private Script() {}

  /** The script for slideshows, with their pictures as {@link SlideData} writes them. */
  static String forSteps(List<Slideshow> shows) {
    return element(
        out -> {
          out.append('{').append(STEPS_VIEWER).append("showSteps(").append(OUTPUT);
          out.append(",`").append(STEPS_STYLES).append("`,");
          SlideData.write(shows, out);
          out.append(")}");
        });
  }

  private static String element(Source code) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(new DeflaterOutputStream(packed), StandardCharsets.UTF_8))) {
      code.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return LOADER.replace("PACKED", Base64.getEncoder().encodeToString(packed.toByteArray()));
  }

  private static String style(String name) {
    return source(name).replaceAll("\\s*([{};,>])\\s*|(:) ", "$1$2").replace(";}", "}");
  }

  private static String code(String name) {
    String dense =
        STRING_OR_BLANKS.matcher(source(name)).replaceAll("$1$2").replaceAll("[;,]}", "}");
    return STRING_OR_WORD
        .matcher(dense)
        .replaceAll(word -> Matcher.quoteReplacement(shortened(word.group())));
  }

  private static String shortened(String word) {
    int index = SHORTENED.indexOf(word);
    if (index < 0) {
      return word.equals("const") ? "let" : word;
    }
    return List.of("", "$", "_", "Z").get(index / 26) + (char) ('A' + index % 26);
  }

  private static String source(String name) {
    try (InputStream in = requireNonNull(Script.class.getResourceAsStream(name))) {
      return UNNEEDED
          .matcher(new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r", ""))
          .replaceAll("");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
