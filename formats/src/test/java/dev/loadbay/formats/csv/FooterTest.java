package dev.loadbay.formats.csv;

import dev.loadbay.formats.SmallFiles;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Notes and totals under the table. */
class FooterTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> skipsNotesThatCannotBeData() {
        return new SmallFiles(folder).cases("""
                too short ‖ item,qty¶bolt,4¶Source: the stores ‖ item·qty / bolt·4
                padded, after a gap ‖ item,qty¶bolt,4¶,¶Source: the stores,¶and the yard, ‖ item·qty / bolt·4
                a label and a value ‖ item,qty,bay¶bolt,4,A¶¶Source:,the stores, ‖ item·qty·bay / bolt·4·A
                cut at its commas ‖ item,qty¶bolt,4¶¶Source: stores, yard, office ‖ item·qty / bolt·4
                a sentence under numbers ‖ id,item¶1,bolt¶¶All counts are by hand, ‖ id·item / 1·bolt
                lines above a note ‖ item,qty¶bolt,4¶¶Stock list¶Copyright Acme ‖ item·qty / bolt·4
                a ruled line ‖ item,qty¶bolt,4¶---------- ‖ item·qty / bolt·4
                a page number ‖ item,qty¶bolt,4¶Page 1 of 1 ‖ item·qty / bolt·4
                a row count ‖ item,qty¶bolt,4¶(1 row) ‖ item·qty / bolt·4
                """);
    }

    @TestFactory
    Stream<DynamicTest> keepsLastRowsThatAreData() {
        return new SmallFiles(folder).cases("""
                sparse ‖ name,age¶Ann,31¶Bob, ‖ name·age / Ann·31 / Bob·∅
                sparse, after a gap ‖ name,age¶Ann,31¶¶Bob Reed, ‖ name·age / Ann·31 / Bob Reed·∅
                short, after a gap ‖ name,age¶Ann,31¶¶Bob Reed ‖ refuse bad_rows
                starts like a stamp ‖ item,qty¶bolt,4¶¶Printed paper, ‖ item·qty / bolt·4 / Printed paper·∅
                full, with a label ‖ memo,qty,bay¶bolt,4,A¶Note: call,9,B ‖ memo·qty·bay / bolt·4·A / Note: call·9·B
                one column ‖ memo¶call¶Note: write ‖ memo / call / Note: write
                notes loaded on request ‖ item,qty¶bolt,4¶¶Source: stores, ‖ item·qty / bolt·4 / Source: stores·∅ ‖ skip-footer=0
                a total that is no sum ‖ item,qty¶a,1¶b,2¶c,4¶Total,50 ‖ item·qty / a·1 / b·2 / c·4 / Total·50
                a sum without label or gap ‖ item,qty¶a,1¶b,2¶c,4¶d,7 ‖ item·qty / a·1 / b·2 / c·4 / d·7
                a fifth id ‖ id,shop¶1,a¶2,b¶3,c¶4,d¶5,Total Wine ‖ id·shop / 1·a / 2·b / 3·c / 4·d / 5·Total Wine
                a total of two rows ‖ item,qty¶a,1¶b,2¶Total,3 ‖ item·qty / a·1 / b·2 / Total·3
                """);
    }

    @TestFactory
    Stream<DynamicTest> asksAboutTotalsAndDoubtfulNotes() {
        return new SmallFiles(folder).cases("""
                could be a value ‖ memo,qty¶bolt,4¶Note: call, ‖ ask --skip-footer 1 --skip-footer 0
                a long name after a gap ‖ name,age¶Ann,31¶¶Mary Ann de Vries ‖ ask --skip-footer 1 --skip-footer 0
                data under a note ‖ item,qty,bay¶bolt,4,A¶Note: recount¶nut,9 ‖ ask --skip-footer 2 --skip-footer 0
                labelled total ‖ item,qty¶a,1¶b,2¶c,4¶Grand total,7 ‖ ask --skip-footer 1 --skip-footer 0
                total with a colon ‖ id,qty,bay¶1,1,A¶2,2,B¶3,4,C¶¶Total:,7, ‖ ask --skip-footer 1 --skip-footer 0
                total with a gap ‖ item,qty¶a,1¶b,2¶c,4¶,7 ‖ ask --skip-footer 1 --skip-footer 0
                total over notes ‖ item,qty¶a,1¶b,2¶c,4¶Total,7¶¶Source: stores ‖ ask --skip-footer 2 --skip-footer 1
                two totals ‖ item,qty¶a,1¶b,2¶c,4¶Total: shown,7¶Total: account,9 ‖ ask --skip-footer 2 --skip-footer 0
                total over an average ‖ item,qty¶a,1¶b,2¶c,3¶Total,6¶Average,2 ‖ ask --skip-footer 2 --skip-footer 0
                an invoice ‖ item,qty,net¶a,1,10¶b,2,20¶c,3,40¶,Subtotal,70¶,VAT,14¶,Total,84 ‖ ask --skip-footer 3 --skip-footer 0
                total over subtotals ‖ item,qty¶a,1¶b,2¶Total west,3¶c,4¶Total east,4¶Total,7 ‖ ask --skip-footer 1 --skip-footer 0
                total with a currency sign ‖ item,net¶a,1¶b,2¶c,4¶Total,$7 ‖ ask --skip-footer 1 --skip-footer 0
                total of a column with words ‖ item,net¶a,1¶b,n/a¶c,4¶Total,5 ‖ ask --skip-footer 1 --skip-footer 0
                padded lines above a note ‖ item,qty¶bolt,4¶¶Stock list,¶Copyright Acme, ‖ ask --skip-footer 2 --skip-footer 0
                total over doubtful notes ‖ item,qty¶a,1¶b,2¶c,4¶Total,7¶¶Counted on a rainy day, ‖ ask --skip-footer 2 --skip-footer 0
                a word under numbers, after a gap ‖ id,item¶1,bolt¶¶Draft, ‖ ask --skip-footer 1 --skip-footer 0
                a sentence right under numbers ‖ id,item¶1,bolt¶All counts are by hand, ‖ ask --skip-footer 1 --skip-footer 0
                answered ‖ item,qty¶a,1¶b,2¶c,4¶Total,7 ‖ item·qty / a·1 / b·2 / c·4 ‖ skip-footer=1
                """);
    }
}
