package dev.loadbay.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.app.http.Api;
import dev.loadbay.core.Code;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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

        assertGenerated(DOCS.resolve("reference.md"), ReferencePage.text());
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
    void everyErrorCodeHasItsCauseAndItsWayOut() throws IOException {
        assertThat(found("(?m)^\\| `(\\w+)` \\| [^|]+ \\| [^|]+ \\|$", DOCS.resolve("errors.md")))
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(Code.values()).map(Code::id).toList());
    }

    @Test
    void everyOptionInTheDocsExists() throws IOException {
        Set<String> known = Commands.all().stream()
                .flatMap(command -> command.allSwitches().stream())
                .map(option -> "--" + option.name())
                .collect(Collectors.toSet());
        for (Path page : pages()) {
            // The scripts have options of their own.
            assertThat(found("scripts/[^`\\n]*|(?<![-\\w])(--[a-z][a-z-]+)", page))
                    .as(page.toString())
                    .isSubsetOf(known);
        }
    }

    @Test
    void everyLinkLeadsToAPageAndItsHeading() throws IOException {
        for (Path page : pages()) {
            for (String link : found("]\\((?!https:)([^)\\s]+)\\)", page)) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                assertThat(target).as("%s in %s", link, page).exists();
                if (parts.length == 2) {
                    assertThat(found("(?m)^#+ (.*)", target).stream()
                                    .map(heading -> heading.toLowerCase(Locale.ROOT)
                                            .replaceAll("[^\\w -]", "")
                                            .replace(' ', '-')))
                            .as("%s in %s", link, page)
                            .contains(parts[1]);
                }
            }
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(DOCS);
                Stream<Path> top = Files.list(DOCS.resolveSibling("."))) {
            return Stream.concat(docs, top)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList();
        }
    }

    /** What the pattern's first group matches in the page. */
    private static List<String> found(String pattern, Path page) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(page))
                .results()
                .map(match -> match.group(1))
                .filter(Objects::nonNull)
                .toList();
    }
}
