package dev.loadbay.app;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loadbay.core.Json;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each value comes back equal or is rejected, in tables that Loadbay creates and in other people's. */
@ParameterizedClass
@EnumSource(Server.class)
class ValuesContractTest extends ContractTest {
    private static final Set<Server> NONE = Set.of();
    private static final Set<Server> MYSQLS = Set.of(Server.MARIADB, Server.MYSQL);

    /** {@code ndjson} is the value as an export spells it. */
    private record Boundary(String type, String csv, String ndjson, Set<Server> rejecting) {
        static Boundary bare(String type, String value) {
            return new Boundary(type, value, value, NONE);
        }

        static Boundary text(String type, String value) {
            return new Boundary(type, '"' + value.replace("\"", "\"\"") + '"', Json.write(value), NONE);
        }

        Boundary rejectedBy(Set<Server> servers) {
            return new Boundary(type, csv, ndjson, servers);
        }
    }

    private static final List<Boundary> BOUNDARIES = List.of(
            Boundary.bare("integer", "9223372036854775807"),
            Boundary.bare("integer", "-9223372036854775808"),
            Boundary.bare("integer", "0"),
            Boundary.bare("decimal(38,10)", "9999999999999999999999999999.9999999999"),
            Boundary.bare("decimal(38,10)", "-9999999999999999999999999999.9999999999"),
            Boundary.bare("decimal(38,10)", "-0.0000000001"),
            Boundary.bare("decimal(38,10)", "0.0000000000"),
            Boundary.bare("decimal(18,3)", "-999999999999999.999"),
            Boundary.bare("decimal(18,3)", "10000.000"),
            Boundary.bare("decimal(18,3)", "0.010"),
            Boundary.bare("double", "1.7976931348623157E308"),
            Boundary.bare("double", "4.9E-324"),
            Boundary.bare("double", "0.30000000000000004"),
            Boundary.text("double", "NaN").rejectedBy(Set.of(Server.MARIADB, Server.MYSQL, Server.SQLITE)),
            Boundary.text("double", "-Infinity").rejectedBy(MYSQLS),
            Boundary.bare("boolean", "true"),
            Boundary.bare("boolean", "false"),
            Boundary.text("date", "0001-01-01"),
            Boundary.text("date", "1582-10-10"),
            Boundary.text("date", "9999-12-31"),
            Boundary.text("time", "00:00:00"),
            Boundary.text("time", "23:59:59.999999"),
            Boundary.text("timestamp", "0001-01-01T00:00:00"),
            Boundary.text("timestamp", "2026-09-27T03:00:00"),
            Boundary.text("timestamp", "9999-12-31T23:59:59.999999"),
            Boundary.text("timestamptz", "1969-12-31T23:59:59.000001Z"),
            Boundary.text("timestamptz", "2040-06-01T12:00:00Z"),
            Boundary.text("text", ""),
            Boundary.text("text", "NULL"),
            Boundary.text("text", "\\N"),
            Boundary.text("text", "007"),
            Boundary.text("text", " it's a \"b\",\r\n\t\\ '); DROP TABLE t; -- ? {fn x} \u001a "),
            Boundary.text("text", "ends in \\"),
            Boundary.text("text", "'"),
            Boundary.text("text", "日本語 😀 é"),
            Boundary.text("text", "x".repeat(70_000)),
            Boundary.text("text", "a\0b").rejectedBy(Set.of(Server.POSTGRESQL, Server.POSTGRESQL_18, Server.PGBOUNCER)),
            Boundary.text("binary", Base64.getEncoder().encodeToString(new byte[] {0, -1, '\\', '\'', '\n', 26})));

    ValuesContractTest(Server server) {
        super(server);
    }

    @Test
    void boundaryValuesComeBackEqualOrAreRejected() {
        List<String> types = BOUNDARIES.stream().map(Boundary::type).distinct().toList();
        StringBuilder csv = new StringBuilder(
                IntStream.range(0, types.size()).mapToObj(i -> ",c" + i).collect(joining("", "n", "\n")));
        List<String> expected = new ArrayList<>();
        for (int n = 0; n < BOUNDARIES.size(); n++) {
            Boundary value = BOUNDARIES.get(n);
            csv.append(types.stream()
                    .map(type -> "," + (type.equals(value.type()) ? value.csv() : ""))
                    .collect(joining("", "" + n, "\n")));
            if (!value.rejecting().contains(server)) {
                expected.add(IntStream.range(0, types.size())
                        .mapToObj(
                                i -> ",\"c" + i + "\":" + (types.get(i).equals(value.type()) ? value.ndjson() : "null"))
                        .collect(joining("", "{\"n\":" + n, "}")));
            }
        }
        List<String> options =
                new ArrayList<>(List.of("--bad-rows", "skip", "--no-provenance", "--skip-footer", "0", "--key", "n"));
        IntStream.range(0, types.size()).forEach(i -> options.addAll(List.of("--type", "c" + i + "=" + types.get(i))));
        Run created = load(csv.toString(), options.toArray(String[]::new)).ok();
        assertThat(on("export", "t").ok().out().lines()).containsExactlyElementsOf(expected);

        // The same again through staging, and through the tables that undo keeps.
        Run updated = load(csv.toString(), "--mode", "upsert", "--bad-rows", "skip", "--skip-footer", "0")
                .ok();
        assertThat(counts(updated).get(2)).isEqualTo(expected.size());
        assertThat(on("export", "t").ok().out().lines()).containsExactlyInAnyOrderElementsOf(expected);
        undo(updated).ok();
        assertThat(on("export", "t").ok().out().lines()).containsExactlyInAnyOrderElementsOf(expected);
        undo(created).ok();
        assertThat(database.tables()).isEqualTo(withLedger());
    }

    @Test
    void theDatabasesOwnDriverReadsWhatWasWritten() {
        load("n;amount;day;seen;note\n-7;1.234,50;31/03/2026;2026-03-31 23:59:59;Forlì's\n")
                .ok();
        String text = server.isMySqlLike() ? "CHAR(19)" : server == Server.ICEBERG ? "STRING" : "TEXT";
        assertThat(select("n, amount, CAST(day AS " + text
                        + "), left(CAST(seen AS CHAR(26)), 19), note, _source_file"
                                .replace("left(", "substr(")
                                .replace(", 19)", ", 1, 19)")))
                .containsExactly("-7|1234.50|2026-03-31|2026-03-31 23:59:59|Forlì's|file0.csv");
    }

    @Test
    void aValueThatAColumnWouldRoundOrCutIsBad() {
        sql("CREATE TABLE t (n SMALLINT, price DECIMAL(5,2), code VARCHAR(3), day DATE, required INTEGER NOT NULL)");
        Run run = load("""
                n,price,code,day,required
                32767,999.99,äöü,2026-03-31,1
                32768,1,a,2026-03-31,1
                1.5,1,a,2026-03-31,1
                1,1.005,a,2026-03-31,1
                1,1000,a,2026-03-31,1
                1,1,a,2026-03-31 10:00,1
                1,1,a,2026-02-30,1
                1,1,a,2026-03-31,
                1,1,"abc ",2026-03-31,1
                """, "--bad-rows", "skip").ok();
        // DuckDB forgets the length of a VARCHAR, and keeps the value whole.
        // So does Iceberg, whose narrowest integer has 32 bits.
        List<String> kept = switch (server) {
            case DUCKDB -> List.of("1|abc ", "32767|äöü");
            case ICEBERG -> List.of("1|abc ", "32767|äöü", "32768|a");
            default -> List.of("32767|äöü");
        };
        assertThat(select("n, code")).isEqualTo(kept);
        assertThat(counts(run)).containsExactly(9L, (long) kept.size(), 0L, 0L, 9L - kept.size());
    }

    @Test
    void namesAreQuotedEverywhere() {
        sql(
                "CREATE TABLE \"My \"\"T\"\"; ?\" (\"Select\" INTEGER PRIMARY KEY, \"it's \\ a ? \"\"name\"\"\\\" VARCHAR(9))");
        String[] options = {"--table", "my \"T\"; ?", "--mode", "upsert"};
        load("select,its a name\n1,a\n", options).ok();
        Run second = load("select,its a name\n1,b\n2,c\n", options).ok();
        assertThat(sql("SELECT * FROM \"My \"\"T\"\"; ?\" ORDER BY 1")).containsExactly("1|b", "2|c");
        undo(second).ok();
        assertThat(sql("SELECT * FROM \"My \"\"T\"\"; ?\"")).containsExactly("1|a");
    }

    @Test
    void headersBecomeNamesThatTheDatabaseCanHave() {
        String longName = "é".repeat(70);
        Run run = load("xmin," + longName + "a," + longName + "b,order\n1,2,3,4\n", "--no-provenance")
                .ok();
        assertThat(select("*")).containsExactly("1|2|3|4");
        assertThat(counts(load("xmin," + longName + "a," + longName + "b,order\n5,6,7,8\n")
                                .ok())
                        .get(1))
                .isOne();
        assertThat(select("*")).containsExactly("1|2|3|4", "5|6|7|8");
        assertThat(run.json().get("columns")).hasSize(4);
    }

    @Test
    void queriesOnlyRead() {
        load("n,price,day\n1,2.50,2026-03-31\n").ok();
        assertThat(on("sql", "select n + 1 as m, day from t where n = 1;").ok().out())
                .isEqualToIgnoringNewLines("{\"m\":2,\"day\":\"2026-03-31\"}");
        for (String write : List.of(
                "delete from t",
                "drop table t",
                "select 1; commit; delete from t",
                "with d as (delete from t returning n) select * from d",
                "with d as (select 1) delete from t")) {
            on("sql", write);
            assertThat(select("n")).as(write).containsExactly("1");
        }
        on("sql", "delete from t").refused("database", "read-only");
    }

    @Test
    void aChosenTypesSizeIsALimit() {
        String[] options = {"--type", "sku=varchar(3)", "--type", "at=timestamp(0)", "--bad-rows", "skip"};
        Run run = load(
                        "sku,at\nAB,2026-01-02 10:00:00\nAB-1234,2026-01-02 10:00:00\nCD,2026-01-02 10:00:00.5\n",
                        options)
                .ok();
        assertThat(rejects(run)).hasSize(2).first().asString().contains("too long", "varchar(3)");
        load("sku,at\nEFGH,2026-01-02 10:00:00\n", "--bad-rows", "stop").refused("bad_rows", "too long");
        assertThat(select("sku")).containsExactly("AB");
        if (!server.isFile()) {
            assertThatThrownBy(() -> sql("INSERT INTO t (sku) VALUES ('EFGH')")).hasMessageContaining("too long");
        }
    }
}
