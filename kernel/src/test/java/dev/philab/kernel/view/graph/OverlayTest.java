package dev.philab.kernel.view.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverlayTest {
  private static Graph graph(String... ids) {
    List<Node> nodes = Stream.of(ids).map(id -> Node.of(id, List.of())).toList();
    return Graph.of("f", Graph.Arrows.DOWN, nodes, List.of());
  }

  @Test
  void aBlockThatIsDeletedStaysAboveItsSuccessor() {
    Graph before = graph("A", "B", "C");
    Graph after = graph("A", "C");

    assertThat(Overlay.order(List.of(before, after))).containsExactly("A", "B", "C");
    assertThat(Overlay.of(before, after).nodes())
        .extracting(Node::id)
        .containsExactly("A", "B", "C");
  }
}
