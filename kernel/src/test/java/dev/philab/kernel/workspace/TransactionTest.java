package dev.philab.kernel.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.philab.ir.Function;
import dev.philab.pass.Analyses;
import dev.philab.text.IrParser;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransactionTest {
  private final Snapshot base =
      Snapshot.read(
          "read",
          IrParser.read(
              """
              define void @edited(ptr %p) {
                store i8 1, ptr %p
                ret void
              }
              define void @visited() {
                ret void
              }
              """),
          "text",
          null);
  private final Function edited = base.module().function("edited");
  private final Function visited = base.module().function("visited");
  private final Transaction transaction = new Transaction(base, "edit");

  @Test
  void aFunctionThatIsNotChangedStaysShared() {
    transaction.edit(edited, analyses -> analyses.erase(analyses.function().instructions().get(0)));
    transaction.edit(visited, Analyses::memorySsa);
    Snapshot result = transaction.commit();
    assertThat(result.module().function("visited")).isSameAs(visited);
    assertThat(result.keepsMemorySsa(visited)).isTrue();
    assertThat(result.module().function("edited").instructions()).hasSize(1);
    assertThat(result.module().function("edited").isFrozen()).isTrue();
    assertThat(edited.instructions()).hasSize(2);
    assertThat(base.keepsMemorySsa(visited)).isFalse();
  }

  @Test
  void aFunctionThatIsBrokenGetsFaultsAndKeepsItsMemorySsaForTheRepair() {
    transaction.edit(
        edited,
        analyses -> {
          analyses.memorySsa();
          analyses.erase(analyses.function().entry().terminator());
        });
    Snapshot result = transaction.commit();
    Function broken = result.module().function("edited");
    assertThat(result.findings(List.of(broken)).get(0).report()).contains("@edited", "terminator");
    assertThat(result.keepsMemorySsa(broken)).isTrue();
    assertThat(result.isValid(visited)).isTrue();
  }

  @Test
  void aCopyIsVerifiedWithItsOwnBlocksBehindItsBlockAddresses() {
    String text =
        """
        define ptr @f() {
        entry:
          unreachable
        label:
          ret ptr blockaddress(@f, %label)
        }
        """;
    Snapshot start = Snapshot.read("read", IrParser.read(text), "text", null);
    Transaction atOnce = new Transaction(start, "edit");

    atOnce.editAtOnce(
        start.module().definitions(), analyses -> analyses.function().block("label").moveToFront());

    assertThat(start.isValid()).isTrue();
    assertThat(atOnce.commit().findings(atOnce.changed()))
        .singleElement()
        .satisfies(
            found -> assertThat(found.report()).contains("address of the entry block %label"));
  }

  @Test
  void aNewDeclarationIsAChange() {
    transaction.edit(edited, Analyses::dominators);
    assertThat(transaction.isEmpty()).isTrue();
    transaction.edit(visited, analyses -> analyses.module().addFunction("log", visited.type()));
    assertThat(transaction.changed()).isEmpty();
    assertThat(transaction.isEmpty()).isFalse();
  }

  @Test
  void aFunctionIsEditedOnlyOnce() {
    transaction.edit(visited, Analyses::dominators);
    assertThatThrownBy(() -> transaction.edit(visited, Analyses::dominators))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
