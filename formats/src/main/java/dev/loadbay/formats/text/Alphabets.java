package dev.loadbay.formats.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells when Windows-1252 is in doubt, which the detector library cannot for Latin letters. It never picks an encoding. */
final class Alphabets {
    private static final Pattern WORD = Pattern.compile("\\p{L}{4,40}");

    /** Signs that stand before or after a Western word, and are letters in Windows-1250. */
    private static final Pattern SIGNS = Pattern.compile("^[£¥¿¡¼¾]|[¹ºª]$|(?<=m|ft|in|inch|metre|meter)³$");

    /** French, German, Italian, Spanish, Catalan, Portuguese, Dutch, Danish and Norwegian, Swedish and Finnish, Icelandic. */
    private static final List<Pattern> WESTERN = spellings(
            "[àâæçéèêëîïôœûüÿ]|ù$",
            "[äöüßé]",
            "[àèéìòù]$",
            "[áéíóúüñ]",
            "[àçéèíïóòúü]",
            "[áàâãçéêíóôúü]|õe",
            "[áéèëíïóöúü]",
            "[æøåéèêóòô]",
            "[åäöéüšž]",
            "[áðéíóúýþæö]");

    /** Polish, Czech, Slovak, Hungarian, Croatian and Slovene, Romanian. */
    private static final List<Pattern> CENTRAL =
            spellings("[ąćęłńóśźż]", "[áčďéěíňóřšťúůýž]", "[áäčďéíĺľňóôŕšťúýž]", "[áéíóöőúüű]", "[čćđšž]", "[ăâîşţ]");

    private Alphabets() {}

    private static List<Pattern> spellings(String... letters) {
        return Stream.of(letters)
                .map(own -> Pattern.compile("(?:[a-z]|" + own + ")*"))
                .toList();
    }

    /** Given the same bytes in both encodings, whether more words can be spelled only as Central European than only as Western. */
    static boolean favourCentral(String western, String central) {
        int balance = 0;
        for (MatchResult word : WORD.matcher(central).results().toList()) {
            String other = western.substring(word.start(), word.end());
            if (!other.equals(word.group())) {
                balance += Boolean.compare(
                        spells(CENTRAL, word.group()),
                        spells(WESTERN, SIGNS.matcher(other).replaceAll("")));
            }
        }
        return balance > 0;
    }

    private static boolean spells(List<Pattern> languages, String word) {
        // Names such as "CôteIvoire" and "CittàResidenza" are several words.
        return Stream.of(word.split("(?<=\\p{Ll})(?=[A-Z])"))
                .map(part -> part.toLowerCase(Locale.ROOT))
                .allMatch(part -> languages.stream()
                        .anyMatch(language -> language.matcher(part).matches()));
    }
}
