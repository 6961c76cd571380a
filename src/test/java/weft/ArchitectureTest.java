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
        .whereLayer("uses")
        .mayOnlyBeAccessedByLayers("cli")
        .whereLayer("io")
        .mayOnlyBeAccessedByLayers("cli", "uses")
        .whereLayer("method")
        .mayOnlyBeAccessedByLayers("cli", "uses")
        .whereLayer("compute")
        .mayOnlyBeAccessedByLayers("cli", "uses", "method")
        .whereLayer("network")
        .mayOnlyBeAccessedByLayers("cli", "uses", "method", "io")
        .whereLayer("core")
        .mayNotAccessAnyLayer()
        .check(WEFT);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("weft.(**)").should().beFreeOfCycles().check(WEFT);
  }

  @Test
  void onlyTheCommandLineSeesPastTheComputeContract() {
    noClasses()
        .that()
        .resideOutsideOfPackages("weft.cli..", "weft.compute..")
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
