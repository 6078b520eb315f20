package dev.loadbay.core.plan;

import static java.util.Objects.requireNonNull;

import dev.loadbay.core.Code;
import dev.loadbay.core.Question;
import dev.loadbay.core.Refusal;
import dev.loadbay.core.Words;
import dev.loadbay.core.convert.Adjustment;
import dev.loadbay.core.infer.ColumnProfile;
import dev.loadbay.core.infer.Digits;
import dev.loadbay.core.infer.TypeInference;
import dev.loadbay.core.infer.TypeInference.Inferred;
import dev.loadbay.core.infer.Widening;
import dev.loadbay.core.infer.Witness;
import dev.loadbay.core.option.ChosenType;
import dev.loadbay.core.option.DecimalMark;
import dev.loadbay.core.option.ForColumn;
import dev.loadbay.core.option.Option;
import dev.loadbay.core.option.Options;
import dev.loadbay.core.option.Policies.TypeChange;
import dev.loadbay.core.plan.Mapping.Slot;
import dev.loadbay.core.read.SourceColumn;
import dev.loadbay.core.table.Bound;
import dev.loadbay.core.table.Table;
import dev.loadbay.core.table.TableColumn;
import dev.loadbay.core.type.DataType;
import dev.loadbay.core.value.Traits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides each column's type: the chosen one, the stored one or a wider one, the file's own, or the inferred one. */
final class ColumnTyper {
    /** A column's place, which {@code --type-change new-column} may have moved, and its type there. */
    record Typed(Slot slot, DataType type) {}

    private static final int DIGITS_OF_A_SECOND = 6;

    private final FileColumns file;
    private final Options options;
    private final @Nullable Table table;
    private final List<ForColumn<DataType>> chosenTypes;
    private final List<ForColumn<DataType>> types;
    private final List<ForColumn<BigDecimal>> factors;
    private final List<ForColumn<OptionalInt>> roundings;
    private final TypeChange policy;

    ColumnTyper(FileColumns file, Target target, Options chosen) {
        this.file = file;
        table = target.table();
        options = target.withRecipe(chosen);
        chosenTypes = typesIn(chosen);
        types = typesIn(options);
        factors = options.all(Option.FACTOR);
        roundings = options.all(Option.ROUND);
        boolean alterable = table != null && table.memory().created();
        policy = alterable ? options.find(Option.TYPE_CHANGE).orElse(TypeChange.WIDEN) : TypeChange.REJECT;
    }

    private static List<ForColumn<DataType>> typesIn(Options options) {
        return options.all(Option.TYPE).stream()
                .map(chosen -> new ForColumn<>(chosen.column(), chosen.value().type()))
                .toList();
    }

    /** The column, held to the size that its chosen type names. */
    TableColumn sized(TableColumn column, int index) {
        ChosenType chosen = file.setting(options.all(Option.TYPE), index).orElse(null);
        if (chosen == null || chosen.size().isEmpty()) {
            return column;
        }
        int size = chosen.size().getAsInt();
        return switch (chosen.type()) {
            case DataType.Simple.TEXT -> column.bounded(new Bound.Length(size));
            case DataType.Simple.BINARY -> column.bounded(new Bound.Size(size));
            case DataType type
            when (type == DataType.TIME || type instanceof DataType.Timestamp) && size < DIGITS_OF_A_SECOND ->
                column.bounded(new Bound.Tick(Math.powExact(10L, DIGITS_OF_A_SECOND - size)));
            default -> column;
        };
    }

    /** Whether the column will be stored as a type of this sort, as far as that is known before its notation is. */
    boolean expects(Slot slot, ColumnProfile profile, Predicate<DataType> sort, long valueClass) {
        DataType fixed = file.setting(types, slot.index()).orElse(isOpen(slot) ? null : storedType(slot));
        if (fixed != null && (sort.test(fixed) || policy != TypeChange.NEW_COLUMN || fixed.isBytes())) {
            return sort.test(fixed);
        }
        return !options.has(Option.ALL_TEXT) && profile.classes() == valueClass;
    }

    Adjustment adjustment(int index) {
        Optional<OptionalInt> rounding = file.setting(roundings, index);
        return new Adjustment(
                file.setting(factors, index).orElse(BigDecimal.ONE),
                rounding.isPresent(),
                rounding.orElse(OptionalInt.empty()));
    }

    Typed type(Slot slot, Evidence written, DecimalMark mark, boolean chosenMark, Remarks remarks) {
        DataType kept = isOpen(slot) ? null : storedType(slot);
        int scale = kept instanceof DataType.Decimal decimal
                ? decimal.scale()
                : kept instanceof DataType.Whole ? 0 : Integer.MAX_VALUE;
        ColumnProfile profile = adjustment(slot.index()).apply(written.profile(), scale);
        Evidence column = new Evidence(written.index(), written.label(), profile, written.source());
        Optional<DataType> chosen = file.setting(types, slot.index()).map(type -> sized(type, profile, mark));
        if (isOpen(slot)) {
            boolean stays = slot.stored() != null
                    && profile.classes() == 0
                    && file.get(slot.index()).declared() == null;
            return new Typed(
                    slot, chosen.orElseGet(() -> stays ? storedType(slot) : own(column, mark, chosenMark, remarks)));
        }
        DataType stored = storedType(slot);
        if (stored instanceof DataType.Decimal roomy && roomy.isOversized()) {
            return new Typed(slot, within(roomy, profile.digits(mark)));
        }
        DataType choice = file.setting(chosenTypes, slot.index()).orElse(null);
        if (choice != null) {
            return new Typed(slot, retyped(slot, stored, choice, profile, mark));
        }
        DataType remembered = file.setting(types, slot.index()).orElse(null);
        if (policy == TypeChange.REJECT
                || (remembered != null && !remembered.equals(DataType.Decimal.UNSIZED))
                || Widening.holdsAll(stored, profile, mark)
                || dropsOffsets(slot, stored, profile)) {
            return new Typed(slot, stored);
        }
        if (widens()) {
            DataType wider = Widening.widened(stored, profile, mark);
            if (policy == TypeChange.ASK && !wider.equals(stored)) {
                askToWiden(column, stored, wider, remarks);
            }
            return new Typed(slot, wider);
        }
        return secondColumn(slot, own(column, mark, chosenMark, remarks), profile, mark);
    }

    private boolean widens() {
        return policy == TypeChange.WIDEN || policy == TypeChange.ASK;
    }

    private void askToWiden(Evidence column, DataType stored, DataType wider, Remarks remarks) {
        List<Question.Answer> answers = new ArrayList<>();
        answers.add(Option.TYPE_CHANGE.answer(Words.of(TypeChange.REJECT), "count such values as bad"));
        boolean gainsDecimals = wider instanceof DataType.Decimal decimal
                && decimal.scale() > (stored instanceof DataType.Decimal former ? former.scale() : 0);
        if (gainsDecimals || stored == DataType.DATE) {
            answers.add(Option.ROUND.answer(
                    file.reference(column.index()), gainsDecimals ? "round them" : "drop the time of day"));
        }
        answers.add(Option.TYPE_CHANGE.answer(Words.of(TypeChange.WIDEN), "widen the column"));
        remarks.questions()
                .add(new Question(
                        Code.WIDEN,
                        "A value does not fit the " + column.column() + ", which would change from " + stored + " to "
                                + wider + " in every row of the table.",
                        answers));
    }

    private boolean dropsOffsets(Slot slot, DataType stored, ColumnProfile profile) {
        return stored instanceof DataType.Timestamp
                && profile.classes() == Traits.DATE
                && file.setting(options.all(Option.TO_ZONE), slot.index()).isPresent();
    }

    /** Whether a column that is text would be so with any values. An unnamed one is kept only if it has some. */
    boolean ignoresValues(Slot slot) {
        SourceColumn column = file.get(slot.index());
        boolean given = options.has(Option.ALL_TEXT)
                || column.declared() != null
                || file.setting(types, slot.index()).isPresent();
        return !column.header().isEmpty() && (isOpen(slot) ? given : storedType(slot) == DataType.TEXT);
    }

    /** Whether the column has no type to keep: it is new, or Loadbay made it and it holds only NULLs. */
    private boolean isOpen(Slot slot) {
        return slot.stored() == null
                || (policy != TypeChange.REJECT
                        && requireNonNull(table).onlyNulls().contains(slot.name()));
    }

    private DataType storedType(Slot slot) {
        TableColumn column = requireNonNull(slot.stored());
        if (column.type() == null) {
            throw new Refusal(
                    Code.TYPE_CHANGE,
                    "The column " + column.name() + " has the type " + column.sqlType()
                            + ", whose values Loadbay cannot check. Leave it out with "
                            + Option.SKIP_COLUMN
                                    .answer(file.label(slot.index()), "")
                                    .asArgument() + ".");
        }
        return column.type();
    }

    /** The type that the file itself gives the column. */
    private DataType own(Evidence column, DecimalMark mark, boolean chosenMark, Remarks remarks) {
        DataType declared = file.get(column.index()).declared();
        boolean recomputed = declared != null
                && declared.isNumber()
                && !(declared instanceof DataType.Floating)
                && !adjustment(column.index()).isNone();
        if (options.has(Option.ALL_TEXT) || (declared != null && !recomputed)) {
            return declared == null || options.has(Option.ALL_TEXT) ? DataType.TEXT : declared;
        }
        Inferred inferred = TypeInference.infer(column.profile(), mark, chosenMark);
        Witness misfit = inferred.misfit();
        if (misfit != null) {
            String remedy = inferred.nullWord()
                    ? " If it means no value, add "
                            + Option.NULL.answer(misfit.value().strip(), "").asArgument() + "."
                    : "";
            if (inferred.nullWord()
                    && column.profile().has(Traits.NUMBER)
                    && misfit.value().strip().equals("-")) {
                remedy += " If it means zero, add "
                        + Option.MAP.answer(column.label() + ":-=0", "").asArgument() + ".";
            }
            remarks.note("The " + column.column() + " is text because " + column.cite(misfit) + " stands among "
                    + inferred.nearly() + "." + remedy);
        }
        return inferred.type();
    }

    /** The decimal that holds as much of these digits as both Loadbay and a column of more than 38 digits can. */
    private static DataType within(DataType.Decimal roomy, Digits digits) {
        int whole = Math.min(digits.whole(), Math.min(roomy.wholeDigits(), DataType.Decimal.MAX_PRECISION));
        int scale = Math.min(digits.scale(), Math.min(roomy.scale(), DataType.Decimal.MAX_PRECISION - whole));
        int precision = DataType.Decimal.holding(whole, scale).orElseThrow().precision();
        return new DataType.Decimal(Math.max(1, Math.min(precision, roomy.wholeDigits() + scale)), scale);
    }

    private static DataType sized(DataType type, ColumnProfile profile, DecimalMark mark) {
        if (!type.equals(DataType.Decimal.UNSIZED)) {
            return type;
        }
        Digits digits = profile.digits(mark);
        int whole = Math.min(digits.whole(), DataType.Decimal.MAX_PRECISION);
        return DataType.Decimal.holding(whole, Math.min(digits.scale(), DataType.Decimal.MAX_PRECISION - whole))
                .orElseThrow();
    }

    private DataType retyped(Slot slot, DataType stored, DataType choice, ColumnProfile profile, DecimalMark mark) {
        boolean anyDecimal = choice.equals(DataType.Decimal.UNSIZED);
        if (choice.toString().equals(stored.toString()) || (anyDecimal && stored instanceof DataType.Decimal)) {
            return anyDecimal && widens() ? Widening.widened(stored, profile, mark) : stored;
        }
        DataType wanted = anyDecimal
                ? Widening.widened(new DataType.Decimal(DataType.Decimal.MAX_PRECISION, 0), profile, mark)
                : choice;
        if (policy == TypeChange.REJECT || !Widening.isLossless(stored, wanted)) {
            throw new Refusal(
                    Code.TYPE_CHANGE,
                    "The column " + slot.name() + " is " + stored + " and cannot become " + wanted
                            + (policy == TypeChange.REJECT
                                    ? ": Loadbay does not alter this table."
                                    : " without a risk to its values.")
                            + " Leave --type out, or fill a new column with --rename.");
        }
        return wanted;
    }

    private Typed secondColumn(Slot slot, DataType type, ColumnProfile profile, DecimalMark mark) {
        String stem = slot.name() + "_" + (type instanceof DataType.Decimal ? "decimal" : type.toString());
        for (int number = 1; ; number++) {
            String name = number == 1 ? stem : stem + "_" + number;
            TableColumn second = requireNonNull(table).column(name).orElse(null);
            if (file.find(name) != FileColumns.NONE) {
                continue;
            }
            if (second == null) {
                return new Typed(new Slot(slot.index(), name, null), type);
            }
            if (second.type() != null && Widening.holdsAll(second.type(), profile, mark)) {
                return new Typed(new Slot(slot.index(), name, second), second.type());
            }
        }
    }
}
