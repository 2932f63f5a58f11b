package dev.philab.kernel.view.page;

import static java.util.Objects.requireNonNull;

import com.google.gson.stream.JsonWriter;
import dev.philab.kernel.view.draw.Svg;
import dev.philab.kernel.view.layout.Box;
import dev.philab.support.Interrupts;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * The pictures of all slides as JSON. Neighbouring pictures differ in a line or two, so each
 * distinct piece of SVG is stored once, and a picture is a list of runs of pieces.
 */
final class SlideData {
  private final Map<String, Integer> pieces = new LinkedHashMap<>();
  private final Map<String, int[]> piecesOfLine = new HashMap<>();

  private SlideData() {}

  static void write(List<Slideshow> shows, Writer out) throws IOException {
    SlideData data = new SlideData();
    JsonWriter json = new JsonWriter(out);
    json.beginObject().name("shows").beginArray();
    for (Slideshow show : shows) {
      json.beginObject().name("slider").value(show.control() == Slideshow.Control.SLIDER);
      json.name("opening").value(show.opening());
      json.name("width").value(largest(show, Box::width));
      json.name("height").value(largest(show, Box::height));
      json.name("pictures").beginArray();
      for (Slide slide : show.slides()) {
        json.beginArray();
        for (int bound : data.runs(slide.picture())) {
          json.value(bound);
        }
        json.endArray();
      }
      json.endArray().endObject();
    }
    json.endArray().name("pieces").beginArray();
    for (String piece : data.pieces.keySet()) {
      json.value(piece);
    }
    json.endArray().endObject();
  }

  private static int largest(Slideshow show, ToIntFunction<Box> side) {
    return show.slides().stream()
        .map(slide -> slide.picture().scene())
        .mapToInt(side)
        .max()
        .orElseThrow();
  }

  /** Pairs of numbers: the first piece of a run, and the one after its last. */
  private List<Integer> runs(Svg picture) {
    Interrupts.poll();
    List<Integer> runs = new ArrayList<>();
    for (String line : picture.lines()) {
      for (int piece : piecesOfLine.computeIfAbsent(line, this::cut)) {
        if (!runs.isEmpty() && runs.get(runs.size() - 1) == piece) {
          runs.set(runs.size() - 1, piece + 1);
        } else {
          runs.add(piece);
          runs.add(piece + 1);
        }
      }
    }
    return runs;
  }

  /** A piece is about one line of code, or the start of a node. */
  private int[] cut(String line) {
    IntStream.Builder numbers = IntStream.builder();
    int start = 0;
    for (int tag = line.indexOf('<', 1); tag >= 0; tag = line.indexOf('<', tag + 1)) {
      if (line.startsWith("<text ", tag) || line.startsWith("<rect ", tag)) {
        numbers.add(number(line.substring(start, tag)));
        start = tag;
      }
    }
    return numbers.add(number(line.substring(start).concat("\n"))).build().toArray();
  }

  private int number(String piece) {
    pieces.putIfAbsent(piece, pieces.size());
    return requireNonNull(pieces.get(piece));
  }
}
