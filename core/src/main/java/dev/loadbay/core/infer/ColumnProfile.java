package dev.loadbay.core.infer;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Words;
import dev.loadbay.core.batch.Cells;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.NumberParser;
import dev.loadbay.core.value.Traits;
import dev.loadbay.core.value.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a column's cells have shown: their {@link Traits}, the first cell with each, their digits and their units.
 * Each worker keeps its own and must add cells in file order. Merging is by union, in any order and any number of
 * times, so the whole file's profile does not depend on how it was divided.
 */
public final class ColumnProfile {
    private final @Nullable Witness[] witnesses = new Witness[Long.SIZE];
    private final Digits underPoint = new Digits();
    private final Digits underComma = new Digits();
    private final Map<Integer, Witness> units = new TreeMap<>();
    private @Nullable Witness secondText;
    private long traits;
    private boolean unreported;
    private int lastUnit = Units.NONE;

    /** Records a cell's traits. {@code lines} holds the line of each row of {@code cells}. */
    public void add(long found, Cells cells, long[] lines, int row) {
        if ((found & (~traits | Traits.TEXT)) != 0) {
            addWitness(found, cells, lines[row], row);
        }
    }

    private void addWitness(long found, Cells cells, long line, int row) {
        long news = found & ~traits;
        if (news == 0 && secondText != null) {
            return;
        }
        unreported = true;
        Witness witness = new Witness(line, Words.shortened(cells.text(row), 200));
        if ((found & traits & Traits.TEXT) != 0 && secondText == null) {
            secondText = witness;
        }
        for (long rest = news; rest != 0; rest &= rest - 1) {
            witnesses[Long.numberOfTrailingZeros(rest)] = witness;
        }
        traits |= found;
    }

    /** Records what traits cannot say of the number that {@code number} has just parsed from this cell. */
    public void addNumber(NumberParser number, Cells cells, long[] lines, int row) {
        unreported |= underPoint.add(number, DecimalMark.POINT);
        unreported |= underComma.add(number, DecimalMark.COMMA);
        if (number.unit() != lastUnit || !number.surelyFitsDouble()) {
            addUnusual(number, cells, lines, row);
        }
    }

    private void addUnusual(NumberParser number, Cells cells, long[] lines, int row) {
        lastUnit = number.unit();
        if (lastUnit != Units.NONE && !units.containsKey(lastUnit)) {
            unreported = true;
            units.put(lastUnit, new Witness(lines[row], cells.text(row)));
        }
        DecimalMark mark = number.allows(DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
        if (!has(Traits.BEYOND_DOUBLE) && !number.isKeptBy(number.toDouble(mark), mark)) {
            add(Traits.BEYOND_DOUBLE, cells, lines, row);
        }
    }

    /** Adds what this profile has learned since the last call to the file's. Returns whether that may change the plan. */
    public boolean reportTo(ColumnProfile whole) {
        boolean changed = unreported && whole.merge(this);
        unreported = false;
        return changed;
    }

    private boolean merge(ColumnProfile other) {
        boolean changed = (other.traits & ~traits) != 0 || !units.keySet().containsAll(other.units.keySet());
        changed |= underPoint.merge(other.underPoint);
        changed |= underComma.merge(other.underComma);
        Witness firstText = witnesses[0];
        Witness otherFirstText = other.witnesses[0];
        if (firstText != null && otherFirstText != null && firstText.line() != otherFirstText.line()) {
            secondText =
                    Witness.earlier(secondText, firstText.line() > otherFirstText.line() ? firstText : otherFirstText);
        }
        secondText = Witness.earlier(secondText, other.secondText);
        for (long rest = other.traits; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            witnesses[bit] = Witness.earlier(witnesses[bit], other.witnesses[bit]);
        }
        other.units.forEach((unit, witness) -> units.merge(unit, witness, Witness::earlier));
        traits |= other.traits;
        return changed;
    }

    /** A copy whose numbers have this many more digits before and after the mark, and are then rounded to {@code mostScale}. */
    public ColumnProfile shifted(int wholeDigits, int scale, int mostScale) {
        ColumnProfile copy = new ColumnProfile();
        copy.merge(this);
        copy.underPoint.shift(wholeDigits, scale, mostScale);
        copy.underComma.shift(wholeDigits, scale, mostScale);
        if (wholeDigits > 0
                && Math.max(copy.underPoint.whole(), copy.underComma.whole()) > DataType.Decimal.NARROW_PRECISION) {
            copy.traits |= Traits.BEYOND_LONG;
        }
        return copy;
    }

    /** Whether some cell has one of these traits. */
    public boolean has(long any) {
        return (traits & any) != 0;
    }

    public long classes() {
        return traits & Traits.CLASSES;
    }

    /** The first cell with one of these traits, which some cell must have. */
    public Witness first(long any) {
        Witness first = null;
        for (long rest = traits & any; rest != 0; rest &= rest - 1) {
            first = Witness.earlier(first, witnesses[Long.numberOfTrailingZeros(rest)]);
        }
        return requireNonNull(first);
    }

    /** Whether two cells before this one are plain text. */
    boolean isSurelyTextBefore(Witness cell) {
        return secondText != null && secondText.line() <= cell.line();
    }

    /** Whether two cells are plain text. No later cell changes such a column, or what the report says of it. */
    public boolean isSurelyText() {
        return secondText != null;
    }

    public Digits digits(DecimalMark mark) {
        return mark == DecimalMark.POINT ? underPoint : underComma;
    }

    /** The units beside the column's numbers, each with its first cell, in file order. */
    public List<Map.Entry<Integer, Witness>> units() {
        return units.entrySet().stream()
                .sorted(Comparator.comparingLong(unit -> unit.getValue().line()))
                .toList();
    }
}
