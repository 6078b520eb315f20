package dev.loadbay.workspace.erasure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Tells whether a file is a copy of one of these. Only files of equal size are hashed. */
final class FileSet {
    private final Map<Long, List<StoredFile>> bySize;
    private final Map<Long, Set<String>> hashes = new HashMap<>();
    private final Map<Long, Set<String>> names = new HashMap<>();

    FileSet(Stream<StoredFile> files) {
        bySize = files.filter(file -> file.size() > 0).collect(groupingBy(StoredFile::size));
    }

    /** One whose content cannot be known is told by its name and its size. */
    boolean includes(StoredFile file) {
        List<StoredFile> ofSize = bySize.get(file.size());
        if (ofSize == null) {
            return false;
        }
        return file.hash()
                .map(hash -> hashes.computeIfAbsent(file.size(), _ -> hashesOf(ofSize))
                        .contains(hash))
                .orElseGet(() ->
                        names.computeIfAbsent(file.size(), _ -> namesOf(ofSize)).contains(file.name()));
    }

    private static Set<String> hashesOf(List<StoredFile> files) {
        return files.stream().flatMap(file -> file.hash().stream()).collect(toSet());
    }

    private static Set<String> namesOf(List<StoredFile> files) {
        return files.stream().map(StoredFile::name).collect(toSet());
    }
}
