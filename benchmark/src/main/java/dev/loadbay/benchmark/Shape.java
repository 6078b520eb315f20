package dev.loadbay.benchmark;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tables that the benchmark makes up. A row is made from its number and a seeded generator. */
enum Shape {
    /** Twelve mixed columns, with 3% of two of them empty. */
    ORDERS,
    /** The same, as Excel saves them in Italy. */
    EURO,
    /** Long quoted text with commas, quotes and line breaks. */
    NOTES,
    /** 300 columns of numbers. */
    WIDE,
    /** A log with every field quoted: UUIDs, instants with offsets, coordinates, URLs and a sparse column. */
    EVENTS,
    /** A bank's export from the US: 3/4/2026 1:05:09 PM, -$1,234.50, quoted names, codes with leading zeros. */
    PAYMENTS;

    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);
    private static final int WIDE_COLUMNS = 300;
    private static final List<String> STATES = List.of("new", "paid", "shipped", "delivered", "returned");
    private static final List<String> TOWNS =
            List.of("Parma", "Cantù", "München", "León", "Nantes", "Braga", "Liège", "Oslo");
    private static final List<String> WORDS =
            List.of(("parcel gate driver ramp torn crate return credit note stock shelf order wrong size"
                            + " friday courier sealed damp barcode confirm")
                    .split(" "));

    List<String> header() {
        return switch (this) {
            case ORDERS, EURO ->
                List.of(
                        "order_id customer_id ordered_on shipped_at status region sku quantity unit_price total paid contact"
                                .split(" "));
            case PAYMENTS -> List.of("reference paid_at payee account amount rate cleared due_on memo".split(" "));
            case NOTES -> List.of("id", "opened_on", "status", "body");
            case WIDE -> IntStream.range(0, WIDE_COLUMNS).mapToObj(i -> "m" + i).toList();
            case EVENTS -> List.of("event_id", "seen_at", "user_id", "latitude", "longitude", "url", "millis", "error");
        };
    }

    List<@Nullable Object> row(int number, SplittableRandom random) {
        LocalDateTime moment = START.plusSeconds(random.nextInt(63_000_000));
        return Arrays.<@Nullable Object>asList(
                switch (this) {
                    case ORDERS, EURO -> order(number, moment, random);
                    case PAYMENTS -> payment(number, moment, random);
                    case NOTES -> new Object[] {number + 1, moment.toLocalDate(), pick(STATES, random), note(random)};
                    case WIDE ->
                        IntStream.range(0, WIDE_COLUMNS)
                                .<Object>mapToObj(i -> i % 2 == 0
                                        ? BigDecimal.valueOf((long) (random.nextGaussian() * 500_000), 4)
                                        : (Object) random.nextInt(100_000))
                                .toArray();
                    case EVENTS ->
                        new @Nullable Object[] {
                            new UUID(random.nextLong(), random.nextLong()),
                            moment.atOffset(ZoneOffset.ofHours(random.nextInt(1, 4))),
                            random.nextInt(1, 2_000_000),
                            BigDecimal.valueOf(random.nextInt(-90_000_000, 90_000_000), 6),
                            BigDecimal.valueOf(random.nextInt(-180_000_000, 180_000_000), 6),
                            "/" + pick(WORDS, random) + "/" + pick(WORDS, random) + "?page=" + random.nextInt(40),
                            random.nextInt(3000),
                            random.nextInt(50) == 0 ? pick(WORDS, random) + " failed" : null
                        };
                });
    }

    private static @Nullable Object[] order(int number, LocalDateTime placed, SplittableRandom random) {
        int customer = random.nextInt(1, 400_000);
        int quantity = random.nextInt(1, 60);
        long cents = random.nextInt(50, 90_000);
        return new @Nullable Object[] {
            number + 1,
            customer,
            placed.toLocalDate(),
            random.nextInt(100) < 3 ? null : placed.plusSeconds(random.nextInt(400_000)),
            pick(STATES, random),
            pick(TOWNS, random),
            "SKU-" + Integer.toString(100_000 + random.nextInt(50_000)).substring(1),
            quantity,
            BigDecimal.valueOf(cents, 2),
            BigDecimal.valueOf(cents * quantity, 2),
            random.nextInt(5) > 0,
            random.nextInt(100) < 3 ? null : pick(WORDS, random) + "." + customer + "@example.com"
        };
    }

    private static @Nullable Object[] payment(int number, LocalDateTime paid, SplittableRandom random) {
        return new @Nullable Object[] {
            "PAY-" + Long.toHexString(random.nextLong() >>> 24) + "-" + number,
            paid,
            pick(TOWNS, random) + " " + pick(WORDS, random) + (random.nextInt(3) == 0 ? ", Inc." : " LLC"),
            Integer.toString(100_000_000 + random.nextInt(20_000_000)).substring(1),
            BigDecimal.valueOf((long) (random.nextGaussian() * 400_000), 2),
            BigDecimal.valueOf(random.nextInt(500_000, 1_500_000), 6),
            random.nextInt(10) > 0,
            random.nextInt(4) == 0 ? null : paid.toLocalDate().plusDays(30),
            random.nextInt(3) == 0
                    ? null
                    : pick(WORDS, random) + " " + pick(WORDS, random) + " #" + random.nextInt(99_999)
        };
    }

    private static String note(SplittableRandom random) {
        StringBuilder note = new StringBuilder(pick(WORDS, random));
        for (int words = random.nextInt(5, 80); words > 0; words--) {
            int joint = random.nextInt(24);
            note.append(joint == 0 ? "\n" : joint == 1 ? " \"sic\" " : joint < 4 ? ", " : " ")
                    .append(pick(WORDS, random));
        }
        return note.toString();
    }

    private static String pick(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
