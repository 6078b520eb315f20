package dev.loadbay.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.loadbay.core.Code;
import dev.loadbay.core.Job;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.pipeline.Tuning;
import dev.loadbay.core.read.Format;
import dev.loadbay.core.read.Input;
import dev.loadbay.core.read.Source;
import dev.loadbay.formats.csv.CsvFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * What the fuzz targets share. A target is a {@code *FuzzTest} with Jazzer's two methods, which {@code scripts/fuzz}
 * calls, and a test that runs it on its seeds.
 */
public final class Fuzzing {
    /** A few bytes may rightly stand for billions of rows, so a read is cancelled once it has allocated this much. */
    private static final long CANCELLED_PAST = 48 << 20;

    /** Room for what is allocated between two checkpoints. */
    private static final long MOST_ALLOCATED = 256 << 20;

    private static final Set<Code> FAULTS = Set.of(Code.INTERNAL, Code.IO, Code.FILE_CHANGED);
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final ClassLoadingMXBean CLASSES = ManagementFactory.getClassLoadingMXBean();
    private static final Path FILE = temporaryFile();

    private Fuzzing() {}

    /** A table or a clean refusal. */
    public record Result(Loaded loaded, Refusal refusal, long allocated) {
        public boolean isTable() {
            return refusal == null;
        }

        /** Two faults in one file may be met in either order, so of a refusal only the fact is compared. */
        public void assertSameAs(Result other) {
            if (!isCancelled() && !other.isCancelled()) {
                assertThat(summary()).as("%s, and %s", refusal, other.refusal).isEqualTo(other.summary());
            }
        }

        public boolean isCancelled() {
            return refusal != null && refusal.code() == Code.CANCELLED;
        }

        private List<Object> summary() {
            return isTable() ? List.of(loaded.columns(), loaded.rows(), loaded.rejects()) : List.of();
        }
    }

    /** Reads on the calling thread. Throws on a fault of Loadbay's own, and on allocation out of proportion. */
    public static Result read(Format format, byte[] bytes, int sampleCells, Options options) throws IOException {
        Files.write(FILE, bytes);
        Result result;
        long classes;
        // Jazzer allocates much to instrument a class, so a read that has loaded one is not held to account.
        do {
            classes = CLASSES.getTotalLoadedClassCount();
            result = read(format, sampleCells, options);
        } while (result.allocated() > CANCELLED_PAST && CLASSES.getTotalLoadedClassCount() > classes);
        Refusal refusal = result.refusal();
        if (refusal != null && (FAULTS.contains(refusal.code()) || refusal.getCause() instanceof VirtualMachineError)) {
            throw new AssertionError(refusal.getMessage(), refusal);
        }
        assertThat(result.allocated()).as("bytes allocated").isLessThan(MOST_ALLOCATED);
        return result;
    }

    private static Result read(Format format, int sampleCells, Options options) throws IOException {
        long before = THREADS.getCurrentThreadAllocatedBytes();
        LongSupplier allocated = () -> THREADS.getCurrentThreadAllocatedBytes() - before;
        Job job = new Job(Job.Listener.SILENT, () -> allocated.getAsLong() > CANCELLED_PAST, Duration.ZERO);
        Formats formats = new Formats(format instanceof CsvFormat ? List.of(format) : List.of(format, new CsvFormat()));
        try (Input input = formats.open(FILE, "fuzz", options, job);
                Source source = input.parts().getFirst().opener().open(options, job)) {
            Loaded loaded = Loaded.run(source, new Tuning(1, sampleCells, 0), options, job);
            return new Result(loaded, loaded.refusal(), allocated.getAsLong());
        } catch (Refusal early) {
            return new Result(null, early, allocated.getAsLong());
        }
    }

    /** The settings whose bits are set in {@code choices}, after those that are {@code always} there. */
    public static Options options(int choices, List<String> settings, String... always) {
        return Loaded.options(IntStream.range(0, settings.size())
                        .filter(bit -> (choices >> bit & 1) != 0)
                        .mapToObj(settings::get)
                        .toArray(String[]::new))
                .over(Loaded.options(always));
    }

    /** Each character is one byte. */
    public static List<byte[]> bytes(String... seeds) {
        return Arrays.stream(seeds).map(seed -> seed.getBytes(ISO_8859_1)).toList();
    }

    public static void writeSeeds(String corpus, List<byte[]> seeds) throws IOException {
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(Path.of(corpus, "seed-" + i), seeds.get(i));
        }
    }

    public static Path temporaryFile() {
        try {
            Path file = Files.createTempFile("fuzz", "");
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
