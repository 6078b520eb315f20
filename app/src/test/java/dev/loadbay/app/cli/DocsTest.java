package dev.loadbay.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.app.BuiltIn;
import dev.loadbay.app.http.Api;
import dev.loadbay.core.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The docs say what the command line does. */
class DocsTest {
    private static final Path DOCS = Path.of("../docs");

    @Test
    void theReferenceIsTheHelp() throws IOException {

        String expected = Commands.all().stream()
                .map(command -> "\n## " + command.name() + "\n\n```\n"
                        + (command.name().equals("check")
                                ? Help.of(command, BuiltIn.ADAPTERS)
                                        .replaceFirst("(?s)Options:.*\n\n", "Options: those of import.\n\n")
                                : Help.of(command, BuiltIn.ADAPTERS))
                        + "```\n")
                .collect(joining(
                        "",
                        "# Command reference\n\nThis is what `loadbay COMMAND --help` prints. [The command line](command-line.md) explains the common tasks.\n",
                        ""));
        assertGenerated(DOCS.resolve("reference.md"), expected);
    }

    /** The web app's types are made from this file. */
    @Test
    void theOpenApiDocumentIsTheServers() throws IOException {
        assertGenerated(DOCS.resolve("openapi.json"), Api.document());
    }

    /** Run with -Ddocs.update=true to rewrite the page. */
    private static void assertGenerated(Path page, String expected) throws IOException {
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(page, expected);
        }
        assertThat(page).content(UTF_8).isEqualTo(expected);
    }

    @Test
    void everyErrorCodeIsExplained() throws IOException {
        assertThat(Files.readString(DOCS.resolve("errors.md")))
                .contains(Arrays.stream(Code.values())
                        .map(code -> "`" + code.id() + "`")
                        .toList());
    }

    @Test
    void everyOptionInTheDocsExists() throws IOException {
        Set<String> known = Commands.all().stream()
                .flatMap(command -> command.allSwitches().stream())
                .map(option -> "--" + option.name())
                .collect(Collectors.toSet());
        try (Stream<Path> pages = Files.list(DOCS).filter(Files::isRegularFile)) {
            for (Path page :
                    Stream.concat(pages, Stream.of(Path.of("../README.md"))).toList()) {
                assertThat(Pattern.compile("(?<![-\\w])--[a-z][a-z-]+")
                                .matcher(Files.readString(page))
                                .results()
                                .map(found -> found.group()))
                        .as(page.toString())
                        .isSubsetOf(known);
            }
        }
    }
}
