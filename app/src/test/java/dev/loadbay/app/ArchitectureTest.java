package dev.loadbay.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the directions that docs/architecture.md describes. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.loadbay");

    @Test
    void modulesDependOnlyDownwards() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : List.of("core", "duckdb", "formats", "destinations", "iceberg", "workspace", "app")) {
            layers = layers.layer(module).definedBy("dev.loadbay." + module + "..");
        }
        layers.whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("duckdb")
                .mayOnlyAccessLayers("core")
                .whereLayer("formats")
                .mayOnlyAccessLayers("core", "duckdb")
                .whereLayer("destinations")
                .mayOnlyAccessLayers("core", "duckdb")
                .whereLayer("iceberg")
                .mayOnlyAccessLayers("core", "duckdb", "formats", "destinations")
                .whereLayer("workspace")
                .mayOnlyAccessLayers("core", "duckdb")
                .check(CLASSES);
    }

    @Test
    void onlyBuiltInNamesFormatsAndDestinations() {
        noClasses()
                .that()
                .resideInAPackage("dev.loadbay.app..")
                .and()
                .doNotHaveSimpleName("BuiltIn")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "dev.loadbay.formats..",
                        "dev.loadbay.destinations..",
                        "dev.loadbay.iceberg..",
                        "dev.loadbay.duckdb..")
                .check(CLASSES);
    }

    /** scripts/build leaves these libraries off the class path of every command but serve. */
    @Test
    void onlyTheServerUsesTheServersLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.loadbay.app.http..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.javalin..", "org.eclipse.jetty..", "jakarta..", "com.github.victools..", "com.nimbusds..")
                .check(CLASSES);
    }

    @Test
    void duckDbHasOneOpener() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.loadbay.duckdb..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.duckdb..")
                .check(CLASSES);
    }

    @Test
    void formatsNeverConvertOrInfer() {
        noClasses()
                .that()
                .resideInAPackage("dev.loadbay.formats..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.loadbay.core.infer..", "dev.loadbay.core.pipeline..")
                .check(CLASSES);
    }

    @Test
    void theFormatsPackagesHaveNoCycles() {
        slices().matching("dev.loadbay.formats.(*)..").should().beFreeOfCycles().check(CLASSES);
    }
}
