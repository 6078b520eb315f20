package dev.loadbay.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Draws the ratios in the table of docs/performance.md, so that the page stays the one place that holds them. */
final class Chart {
    private static final Pattern RACE =
            Pattern.compile("(?m)^\\| `([^`]+)` \\|.*\\| ([^|]+) \\| [^|]+ \\| ([\\d.]+)x \\|$");
    private static final int LABELS = 470;
    private static final int UNIT = 90;
    private static final int LONGEST = 4;
    private static final int ROW = 20;
    private static final int TOP = 30;

    private Chart() {}

    static void draw(Path docs) throws IOException {
        List<MatchResult> races = RACE.matcher(Files.readString(docs.resolve("performance.md")))
                .results()
                .toList();
        int height = TOP + races.size() * ROW + 10;
        StringBuilder svg = new StringBuilder("<svg xmlns='http://www.w3.org/2000/svg' width='"
                + (LABELS + LONGEST * UNIT + 50) + "' height='" + height
                + "' font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' fill='#fff'/>\n");
        for (int mark = 1; mark <= 2; mark++) {
            int x = LABELS + mark * UNIT;
            svg.append("<path d='M" + x + " 22V" + height + "' stroke='#999' stroke-dasharray='3'/><text x='" + x
                    + "' y='16' text-anchor='middle'>" + (mark == 1 ? "as fast" : "the goal") + "</text>\n");
        }
        for (int i = 0; i < races.size(); i++) {
            svg.append(bar(races.get(i), TOP + i * ROW));
        }
        Files.writeString(docs.resolve("images/speed.svg"), svg.append("</svg>\n"));
    }

    private static String bar(MatchResult race, int y) {
        double ratio = Double.parseDouble(race.group(3));
        long width = Math.round(Math.min(ratio, LONGEST) * UNIT);
        return "<text x='8' y='" + (y + 11) + "'>" + race.group(1) + "</text><text x='150' y='" + (y + 11)
                + "' fill='#555'>" + race.group(2).replace("`", "") + "</text>"
                + "<rect x='" + LABELS + "' y='" + y + "' width='" + width + "' height='14' fill='"
                + (ratio >= 2 ? "#1a7f4b" : ratio >= 1 ? "#4a7fb5" : "#c8742b") + "'/>"
                + "<text x='" + (LABELS + width + 5) + "' y='" + (y + 11) + "'>" + race.group(3) + "</text>\n";
    }
}
