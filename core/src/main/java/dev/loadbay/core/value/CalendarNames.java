package dev.loadbay.core.value;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The names of months and weekdays. English ones are compared in place, and the others cost a look-up. */
final class CalendarNames {
    private static final List<String> MONTHS =
            List.of("january february march april may june july august september october november december".split(" "));
    private static final List<String> WEEKDAYS =
            List.of("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday");

    private CalendarNames() {}

    /** Takes an English month, and gives its number; 0 for none. */
    static int englishMonth(TextCursor text) {
        return english(text, MONTHS);
    }

    /** The same for a month in one of the other languages, if a number follows it. */
    static int otherMonth(TextCursor text) {
        int start = text.at;
        int month = text.takeWordBeforeNumber() ? Others.MONTHS.getOrDefault(plain(text.since(start)), 0) : 0;
        if (month == 0) {
            text.at = start;
        } else {
            text.take('.');
        }
        return month;
    }

    /** Other languages' weekdays count only in full, since "mar" is a Tuesday in three of them. */
    static boolean takeWeekday(TextCursor text) {
        int start = text.at;
        if (english(text, WEEKDAYS) > 0 && text.peek() != '-') {
            return true;
        }
        text.at = start;
        if (text.takeWordBeforeNumber() && Others.WEEKDAYS.contains(plain(text.since(start)))) {
            return true;
        }
        text.at = start;
        return false;
    }

    /** The place, from 1, of the name that stands here whole or as its first three letters; 0 for none. */
    private static int english(TextCursor text, List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if ((text.peek() | ' ') == name.charAt(0)
                    && (text.takeWord(name)
                            || text.takeWord(name, 3)
                            || (name.equals("september") && text.takeWord("sept")))) {
                text.take('.');
                return i + 1;
            }
        }
        return 0;
    }

    private static String plain(String word) {
        return Normalizer.normalize(word, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    /**
     * German, French, Spanish, Italian, Dutch and Portuguese, in which no word names two months. The runtime is built
     * without the JDK's locale data, so a test holds these lists to it.
     */
    private static final class Others {
        static final Map<String, Integer> MONTHS = numbered("""
                januar jänner jän janvier janv enero ene gennaio gen januari janeiro
                februar février fevrier févr fevr fév fev febrero febbraio februari fevereiro
                märz maerz mär mrz mars marzo maart mrt março marco
                avril avr abril abr aprile
                mai mayo maggio mag mei maio
                juni juin junio giugno giu junho
                juli juillet juil julio luglio lug julho
                août aout agosto ago augustus
                septembre septiembre setiembre settembre setembro set
                oktober okt octobre octubre ottobre ott outubro out
                novembre noviembre novembro
                dezember dez décembre decembre déc diciembre dic dicembre dezembro
                """);
        static final Set<String> WEEKDAYS = Set.of("""
                montag dienstag mittwoch donnerstag freitag samstag sonntag
                lundi mardi mercredi jeudi vendredi samedi dimanche
                lunes martes miércoles jueves viernes sábado domingo
                lunedì martedì mercoledì giovedì venerdì sabato domenica
                maandag dinsdag woensdag donderdag vrijdag zaterdag zondag
                segunda-feira terça-feira quarta-feira quinta-feira sexta-feira
                """.split("\\s"));

        private static Map<String, Integer> numbered(String lines) {
            Map<String, Integer> months = new HashMap<>();
            int month = 0;
            for (String line : lines.lines().toList()) {
                month++;
                for (String name : line.split(" ", -1)) {
                    months.put(name, month);
                }
            }
            return Map.copyOf(months);
        }
    }
}
