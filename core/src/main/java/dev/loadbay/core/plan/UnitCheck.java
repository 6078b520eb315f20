package dev.loadbay.core.plan;

import dev.loadbay.core.Code;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.table.TableMemory;
import dev.loadbay.core.value.Traits;
import dev.loadbay.core.value.Units;
import java.util.Map;
import java.util.TreeMap;

/** Keeps a column in one currency from file to file, and says which unit was taken off its numbers. */
final class UnitCheck {
    private final TableMemory memory;
    private final Remarks remarks;

    /** By column, the sign of its unit after this import. */
    final Map<String, String> units;

    UnitCheck(TableMemory memory, Remarks remarks) {
        this.memory = memory;
        this.remarks = remarks;
        units = new TreeMap<>(memory.units());
    }

    /** The unit of a number column. {@code confirmed} says that the user has named the column that it goes into. */
    int unit(Evidence column, String name, boolean confirmed) {
        int unit = column.profile().units().isEmpty()
                ? Units.NONE
                : column.profile().units().getFirst().getKey();
        if (unit != Units.NONE) {
            remarks.note("The " + column.column()
                    + (unit == Units.PERCENT
                            ? " holds percentages, stored as fractions: 12% is 0.12."
                            : " holds amounts in " + Units.sign(unit) + ", stored without the sign."));
        }
        String sign = unit == Units.NONE ? currencyIn(column.label()) : Units.sign(unit);
        String before = memory.units().getOrDefault(name, sign);
        // Leaving a currency's sign off changes no amount, but 12 is not 12%.
        boolean changed =
                !before.equals(sign) && ((!before.isEmpty() && !sign.isEmpty()) || (before + sign).equals("%"));
        if (!column.profile().has(Traits.NUMBER)) {
            return unit;
        }
        if (changed && !confirmed) {
            remarks.ask(
                    Code.UNIT_CHANGED,
                    "The table's column " + name + " holds " + describe(before) + ", but " + column.cite(Traits.NUMBER)
                            + " and the rest of this file's are " + describe(sign) + ".",
                    Option.RENAME.answer(column.label() + "=" + name + "_2", "put them in a new column"),
                    Option.RENAME.answer(column.label() + "=" + name, "put them in the same one"));
        }
        units.put(name, changed || !sign.isEmpty() ? sign : before);
        return unit;
    }

    private static String currencyIn(String header) {
        return header.codePoints()
                .filter(sign -> Character.getType(sign) == Character.CURRENCY_SYMBOL)
                .mapToObj(Character::toString)
                .findFirst()
                .orElse("");
    }

    private static String describe(String sign) {
        return sign.isEmpty() ? "plain numbers" : sign.equals("%") ? "percentages" : "amounts in " + sign;
    }
}
