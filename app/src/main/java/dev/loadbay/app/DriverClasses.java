package dev.loadbay.app;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Loads the classes that a connection to a server needs, for the start-up cache. The build has no server to connect to,
 * so they are found by their packages.
 */
final class DriverClasses {
    private static final List<String> JAVAS_OWN = List.of(
            "sun/security/ssl",
            "sun/security/ec",
            "sun/security/x509",
            "sun/security/rsa",
            "com/sun/crypto/provider",
            "javax/net",
            "java/security/spec");

    private DriverClasses() {}

    static void load() throws IOException, URISyntaxException, ClassNotFoundException {
        for (String name : JAVAS_OWN) {
            load(Path.of(URI.create("jrt:/java.base")), name);
        }
        for (String name : List.of(
                "org.postgresql.Driver", "org.mariadb.jdbc.Driver", "dev.loadbay.destinations.SqlDestination")) {
            loadBeside(name);
        }
    }

    private static void loadBeside(String name) throws IOException, URISyntaxException, ClassNotFoundException {
        Class<?> known = Class.forName(name);
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(
                known.getProtectionDomain().getCodeSource().getLocation().toURI()))) {
            load(jar.getPath("/"), known.getPackageName().replace('.', '/'));
        }
    }

    private static void load(Path root, String folder) throws IOException, ClassNotFoundException {
        try (Stream<Path> files = Files.walk(root.resolve(folder))) {
            for (String file : files.map(path -> root.relativize(path).toString())
                    .filter(path -> path.endsWith(".class"))
                    .toList()) {
                try {
                    Class.forName(
                            file.replace(".class", "").replace('/', '.'), false, DriverClasses.class.getClassLoader());
                } catch (NoClassDefFoundError _) {
                    // It is for a library that Loadbay does without.
                }
            }
        }
    }
}
