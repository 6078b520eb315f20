package dev.loadbay.formats.csv;

import dev.loadbay.formats.SmallFiles;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Separators, quotes and escapes. */
class DialectTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> takesTheSeparatorOfTheMostConsistentTable() {
        return new SmallFiles(folder).cases("""
                semicolons around decimal commas ‖ 1,5;2,5¶3,5;4,5 ‖ no header / 1.5·2.5 / 3.5·4.5
                pipes around commas ‖ name|city¶Berg, Ann|Oslo ‖ name·city / Berg, Ann·Oslo
                commas around lists ‖ a,b¶x;y;z,u;v¶p;q;r,s;t ‖ a·b / x;y;z·u;v / p;q;r·s;t
                separators in quotes ‖ a,b,"c;d;e;f" ‖ a·b·c;d;e;f
                tabs under comments with commas ‖ # a, b¶# c, d¶# e, f¶id→qty¶1→4 ‖ id·qty / 1·4
                more notes than rows ‖ Stock report¶¶id;qty¶1;4¶2;9¶¶Note: one¶two¶three ‖ id·qty / 1·4 / 2·9
                sep line ‖ sep=|¶a,b|c¶x,y|z ‖ a,b·c / x,y·z
                chosen ‖ a,b!c¶x,y!z ‖ a,b·c / x,y·z ‖ delimiter=!
                tildes ‖ name~city¶Ann~Oslo ‖ name·city / Ann·Oslo
                spaces between numbers ‖ id x y¶1 2.5 7¶2 3.5 8 ‖ id·x·y / 1·2.5·7 / 2·3.5·8
                spaces that line up ‖ id  x    y¶1   2.5  7¶22  3.5  8 ‖ id·x·y / 1·2.5·7 / 22·3.5·8
                spaces between quotes ‖ "name" "city"¶"Ann Berg" "Oslo" ‖ name·city / Ann Berg·Oslo
                """);
    }

    @TestFactory
    Stream<DynamicTest> keepsAListInOneColumn() {
        return new SmallFiles(folder).cases("""
                names ‖ Full name¶Ann Berg¶Bob Reed ‖ Full name / Ann Berg / Bob Reed
                nicknames ‖ Ann "Annie" Berg¶Bob "Bobby" Reed ‖ no header / Ann "Annie" Berg / Bob "Bobby" Reed ‖ header=none
                addresses ‖ Home address line¶4 Mill Lane¶9 High Street ‖ Home address line / 4 Mill Lane / 9 High Street
                numbered names ‖ Product name¶Widget 1¶Widget 2 ‖ Product name / Widget 1 / Widget 2
                timestamps ‖ Seen at¶2026-01-31 10:00:00 ‖ Seen at / 2026-01-31 10:00:00
                timestamps with zones ‖ Date and time¶2026-01-31 10:00 CET ‖ Date and time / 2026-01-31 10:00 CET
                phone numbers ‖ 20 7946 1958¶20 7946 1959 ‖ no header / 20 7946 1958 / 20 7946 1959 ‖ header=none
                some semicolons ‖ tags¶a;b¶c¶d;e;f ‖ tags / a;b / c / d;e;f
                decimal commas ‖ amount¶1,5¶2,5 ‖ amount / 1.5 / 2.5
                """);
    }

    @TestFactory
    Stream<DynamicTest> readsQuotesInTheStandardWayUnlessThatFails() {
        return new SmallFiles(folder).cases("""
                apostrophes as text ‖ id,name¶1,'Ann'¶2,'Bob' ‖ id·name / 1·'Ann' / 2·'Bob'
                apostrophes as quotes ‖ id,name¶1,'Berg, Ann'¶2,'Bob' ‖ id·name / 1·Berg, Ann / 2·Bob
                backslashes as text ‖ id,path¶1,"D:\\new\\" ‖ id·path / 1·D:\\new\\
                backslashes as escapes ‖ id,says¶1,"a \\"b\\" c" ‖ id·says / 1·a "b" c
                escapes ruled out ‖ id,says¶1,"a \\"b\\" c" ‖ refuse bad_rows ‖ escape=double
                tabs without quoting ‖ id→says¶1→"Big" Al¶2→no ‖ id·says / 1·"Big" Al / 2·no
                stray quote in the first row ‖ id,name¶1,"Big" Al¶2,Bob ‖ id·name / 2·Bob ‖ bad-rows=skip
                stray quote, no header ‖ "Big" Al,1¶Bob,2¶Cy,3 ‖ refuse bad_rows
                stray quote in the header ‖ id,"a" b,qty¶1,x,4 ‖ id·"a" b·qty / 1·x·4
                stray quote that hides the width ‖ id,"a, b" c¶1,x¶2,y ‖ refuse unclosed_quote
                open quote in the header ‖ id,"name¶1,Ann ‖ refuse unclosed_quote
                open quote in the first row ‖ id,name¶1,"Ann¶2,Bob ‖ refuse unclosed_quote
                """);
    }

    @TestFactory
    Stream<DynamicTest> dropsSpacesOnlyIfTheyFollowEverySeparator() {
        return new SmallFiles(folder).cases("""
                every one ‖ name, city¶Ann, Oslo ‖ name·city / Ann·Oslo
                before quotes ‖ id, name¶1, "Berg, Ann" ‖ id·name / 1·Berg, Ann
                none before a quote ‖ name, city, bay¶Ann,"Oslo, N", A ‖ name·city·bay / Ann·Oslo, N·A
                nor before doubled ones ‖ name, nick, bay¶Ann,"the ""A"" one", B ‖ name·nick·bay / Ann·the "A" one·B
                some ‖ name,city¶Ann, Oslo ‖ name·city / Ann· Oslo
                kept ‖ name, city¶Ann, Oslo ‖ name·city / Ann· Oslo ‖ separator-spaces=keep
                """);
    }
}
