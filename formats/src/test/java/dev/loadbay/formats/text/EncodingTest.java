package dev.loadbay.formats.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.loadbay.formats.Loaded;
import dev.loadbay.formats.SmallFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class EncodingTest {
    @TempDir
    Path folder;

    private Path write(byte[] bytes) throws IOException {
        return new SmallFiles(folder).write("input.csv", bytes);
    }

    @TestFactory
    Stream<DynamicTest> readsEachEncodingWithoutBeingTold() {
        return """
                windows-1252 Müller
                windows-1252 ••••1234,————
                windows-1252 Forlì,Cantù,Città
                windows-1252 £512 a week,£852 a month,£23 a day
                windows-1252 20 °C,5 µm,3 m²,½ cup
                windows-1252 São João,Conceição,Ações,Niterói,Brasília,Goiânia
                windows-1252 Hämeenlinna,Jyväskylä,Äänekoski,Pöytyä,Mäntsälä,Töölö
                windows-1252 Þórður,Ísafjörður,Hafnarfjörður,Egilsstaðir
                windows-1252 “quoted” text,it’s – here,5 €,à côté,été,créée
                windows-1252 Größe,Straße,Grüße,süß,Ärger,Öl,Übung
                windows-31j 東京都,大阪府,やまだ たろう,すずき はなこ,株式会社サンプル,ありがとうございます
                windows-31j 山田太郎,佐藤花子,鈴木一郎,高橋次郎,東京,大阪
                EUC-JP 東京都,大阪府,やまだ たろう,すずき はなこ,株式会社サンプル,ありがとうございます
                GBK 北京市,上海市,中国人民银行,有限公司,产品名称,销售部门,我们的工作
                GBK 张三,李四,王五,北京,上海,广州
                x-windows-950 台北市,高雄市,中華民國,有限公司,產品名稱,我們的工作
                x-windows-949 서울특별시,부산광역시,주식회사,감사합니다,대한민국
                windows-1251 Москва,Санкт-Петербург,Иванов Иван,Петрова Мария,отдел продаж
                windows-1251 молоко,хлеб,сахар,картофель,масло
                windows-1251 МОСКВА,ИВАНОВ,ПЕТРОВА,Новосибирск,Екатеринбург
                """.lines().map(line -> line.split(" ", 2)).map(parts -> dynamicTest(String.join(" ", parts), () -> {
            List<String> values = new ArrayList<>();
            for (int copy = 0; copy < 3; copy++) {
                values.addAll(List.of(parts[1].split(",")));
            }
            String text = "id,value\n7," + String.join("\n7,", values);
            Loaded loaded = SmallFiles.read(write(text.getBytes(Charset.forName(parts[0]))));
            assertThat(loaded.column(1)).as(parts[0]).isEqualTo(values);
        }));
    }

    @TestFactory
    Stream<DynamicTest> asksAboutOtherScriptsInsteadOfGarblingThem() {
        return """
                windows-1253 Θεσσαλονίκη
                windows-1255 ירושלים
                windows-1256 القاهرة
                x-windows-874 เชียงใหม่
                GB18030 北京
                KOI8-R Екатеринбург
                """.lines().map(line -> line.split(" ")).map(parts -> dynamicTest(parts[0], () -> {
            Path file = write(("id,town\n1," + parts[1]).getBytes(Charset.forName(parts[0])));
            assertThat(SmallFiles.refusal(file))
                    .hasMessageContaining("--encoding " + parts[0] + " (gives \"" + parts[1] + "\")");
        }));
    }

    @Test
    void aByteOrderMarkDecides() throws IOException {
        for (String name : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
            Path file = write("\uFEFFtown,qty\r\nForlì,4\r\n".getBytes(Charset.forName(name)));
            assertThat(SmallFiles.table(file)).as(name).isEqualTo("town·qty / Forlì·4");
        }
    }

    @Test
    void oneLateByteChangesTheEncoding() throws IOException {
        Path file = write(("town,qty\n" + "Modena,4\n".repeat(50_000) + "Forlì,9\n").getBytes(ISO_8859_1));
        assertThat(SmallFiles.read(file).column(0)).hasSize(50_001).endsWith("Forlì");
    }

    @Test
    void damagedUtf8IsAQuestion() throws IOException {
        byte[] bytes = ("town,qty\n" + "北京市,4\n".repeat(50) + "x,9\n").getBytes(UTF_8);
        bytes[bytes.length - 4] = (byte) 0xEC;
        assertThat(SmallFiles.refusal(write(bytes))).hasMessageContainingAll("mostly UTF-8", "line 52");
    }

    @Test
    void aChosenEncodingIsObeyedAndChecked() throws IOException {
        Path file = write("town,qty\nŁódź,4\n".getBytes(Charset.forName("windows-1250")));
        assertThat(SmallFiles.table(file, "encoding=windows-1250")).isEqualTo("town·qty / Łódź·4");
        assertThat(SmallFiles.refusal(file, "encoding=UTF-8")).hasMessageContaining("line 2 is not valid UTF-8");
    }

    @Test
    void utf16WithoutAMarkIsRefusedWithItsOption() throws IOException {
        Path file = write("town,qty\nModena,4\n".getBytes(UTF_16LE));
        assertThat(SmallFiles.refusal(file)).hasMessageContaining("--encoding UTF-16LE");
        assertThat(SmallFiles.table(file, "encoding=UTF-16LE")).isEqualTo("town·qty / Modena·4");
    }
}
