package weft;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses WEFT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("weft");

  @Test
  void importsPointOneWay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .ensureAllClassesAreContainedInArchitecture()
        .layer("cli")
        .definedBy("weft.cli..")
        .layer("api")
        .definedBy("weft.api..", "weft.batch..")
        .layer("uses")
        .definedBy("weft.evaluate..", "weft.query..", "weft.report..")
        .layer("io")
        .definedBy("weft.io..")
        .layer("method")
        .definedBy("weft.method..")
        .layer("compute")
        .definedBy("weft.compute..")
        .layer("network")
        .definedBy("weft.network..")
        .layer("core")
        .definedBy("weft.core..")
        .whereLayer("cli")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("api")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("uses")
        .mayOnlyBeAccessedByLayers("cli", "api")
        .whereLayer("io")
        .mayOnlyBeAccessedByLayers("cli", "api", "uses")
        .whereLayer("method")
        .mayOnlyBeAccessedByLayers("cli", "api", "uses")
        .whereLayer("compute")
        .mayOnlyBeAccessedByLayers("cli", "api", "uses", "method")
        .whereLayer("network")
        .mayOnlyBeAccessedByLayers("cli", "api", "uses", "method", "io")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .check(WEFT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("weft.(**)").should().beFreeOfCycles().check(WEFT);
  }

  @Test
  void onlyTheApiAndTheCommandLineSeePastTheComputeContract() {
    noClasses()
        .that()
        .resideOutsideOfPackages("weft.cli..", "weft.api", "weft.compute..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("weft.compute.*..")
        .check(WEFT);
  }

  @ParameterizedTest
  @CsvSource({
    "jcuda.., weft.compute.cuda",
    "jdk.incubator.vector.., weft.compute.cpu",
    "picocli.., weft.cli"
  })
  void aLibraryStaysInItsPackage(String library, String home) {
    noClasses()
        .that()
        .resideOutsideOfPackage(home)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(WEFT);
  }
}
