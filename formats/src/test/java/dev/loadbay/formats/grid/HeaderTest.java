package dev.loadbay.formats.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loadbay.formats.SmallFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Where the table starts. */
class HeaderTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> skipsWhatStandsAboveTheHeader() {
        return new SmallFiles(folder).cases("""
                title and gap ‖ Stock report¶¶item,qty¶bolt,4¶nut,9 ‖ item·qty / bolt·4 / nut·9
                padded title ‖ Stock,,¶item,qty,bay¶bolt,4,A ‖ item·qty·bay / bolt·4·A
                date as a title ‖ 2026-03-31,,¶day,item,qty¶2026-03-01,bolt,4 ‖ day·item·qty / 2026-03-01·bolt·4
                title with a comma ‖ Stock, west hall¶¶item,qty,bay¶bolt,4,A ‖ item·qty·bay / bolt·4·A
                title wider than the table ‖ Stock,west,hall¶id,qty¶1,4¶2,9 ‖ id·qty / 1·4 / 2·9
                title with a stray quote ‖ "Big" report¶¶id,qty¶1,4¶2,9 ‖ id·qty / 1·4 / 2·9
                details ‖ Account:,4471¶Owner:,Ann¶item,qty,bay¶bolt,4,A ‖ item·qty·bay / bolt·4·A
                padded details ‖ Account:,4471,¶Owner:,Ann,¶item,qty,bay¶bolt,4,A ‖ item·qty·bay / bolt·4·A
                padded details and gap ‖ Account:,4471,¶,,¶item,qty,bay¶bolt,4,A ‖ item·qty·bay / bolt·4·A
                details over two columns ‖ Account:,4471¶Owner:,Ann¶item,qty¶bolt,4 ‖ item·qty / bolt·4
                details without colons ‖ Bank,Acme¶Account,4471¶¶item,qty,bay¶bolt,4,A ‖ item·qty·bay / bolt·4·A
                padded detail without colon ‖ Account,4471,¶item,qty,bay¶bolt,4,A¶nut,9,B ‖ item·qty·bay / bolt·4·A / nut·9·B
                a stamp without a colon ‖ Exported on,2026-04-01¶name,city¶Ann,Oslo ‖ name·city / Ann·Oslo
                a period without a colon ‖ Period,01.03.2026 - 31.03.2026¶item,qty¶bolt,4 ‖ item·qty / bolt·4
                details over text and a note ‖ Account:,4471¶name,city¶Ann,Oslo¶Bob,Rome¶Source: desk ‖ name·city / Ann·Oslo / Bob·Rome
                details over text ‖ Account:,4471¶name,city¶Ann,Oslo ‖ name·city / Ann·Oslo
                details over no header ‖ Account:,4471¶1,2.5,x¶2,3.5,y ‖ no header / 1·2.5·x / 2·3.5·y
                comments ‖ # made by hand¶# one, two, three, four¶item,qty¶bolt,4 ‖ item·qty / bolt·4
                comments over text ‖ # Source: a list¶name,city¶Ann,Oslo ‖ name·city / Ann·Oslo
                comments over one column ‖ # Source: a list¶name¶Ann¶Bob ‖ name / Ann / Bob
                comments over no header ‖ # readings¶1,2¶3,4 ‖ no header / 1·2 / 3·4
                code fence ‖ ```csv¶name,city¶Ann,Oslo¶``` ‖ name·city / Ann·Oslo
                title over text ‖ Staff,,¶name,city,role¶Ann,Oslo,cook ‖ name·city·role / Ann·Oslo·cook
                title over an unnamed index ‖ Staff list,,¶,name,city¶0,Ann,Oslo¶1,Bob,Rome ‖ ·name·city / 0·Ann·Oslo / 1·Bob·Rome
                title over no header ‖ Readings¶¶1,2¶3,4 ‖ no header / 1·2 / 3·4
                title over one column ‖ Sums paid in March¶¶amount¶4¶9 ‖ amount / 4 / 9
                title over no rows ‖ Staff list¶¶name,city,role ‖ name·city·role
                group names ‖ Part,,Stock,¶item,size,qty,price¶bolt,M8,4,2 ‖ item·size·qty·price / bolt·M8·4·2
                dashes under the header ‖ id,item¶--,----¶1,bolt¶2,nut ‖ id·item / 1·bolt / 2·nut
                a ruled line over text ‖ name|city¶----+----¶Ann|Oslo¶Bob|Rome ‖ name·city / Ann·Oslo / Bob·Rome
                a boxed list ‖ Stock list¶---------¶|id|qty|¶---------¶|1|4|¶|2|9|¶|3|5|¶--------- ‖ id·qty / 1·4 / 2·9 / 3·5
                repeated header ‖ item,qty¶item,qty¶bolt,4¶nut,9 ‖ item·qty / bolt·4 / nut·9
                """);
    }

    @TestFactory
    Stream<DynamicTest> joinsGroupNamesOnlyWhereTheNamesNeedThem() {
        return new SmallFiles(folder).cases("""
                repeated names ‖ ,North,,South,¶item,in,out,in,out¶bolt,1,2,3,4 ‖ item·North in·North out·South in·South out / bolt·1·2·3·4
                names under a group ‖ day,travel,,total¶,air,rail,¶Mon,1,2,3¶Tue,4,5,9 ‖ day·travel air·travel rail·total / Mon·1·2·3 / Tue·4·5·9
                repeated groups ‖ a,a,b,b¶x,y,x,y¶5,2,3,4¶5,6,7,8 ‖ a x·a y·b x·b y / 5·2·3·4 / 5·6·7·8
                a chosen row stands alone ‖ N,,S,¶x,y,x,y¶5,2,3,4 ‖ x·y·x·y / 5·2·3·4 ‖ header=2
                """);
    }

    @TestFactory
    Stream<DynamicTest> neverTakesDataForATitleOrAHeader() {
        return new SmallFiles(folder).cases("""
                dashes for no value ‖ name,city¶---,---¶Ann,Oslo¶---,---¶---,--- ‖ name·city / ---·--- / Ann·Oslo / ---·--- / ---·---
                sparse first row ‖ id,item,qty,bay¶1,,,¶2,nut,9,B ‖ id·item·qty·bay / 1·∅·∅·∅ / 2·nut·9·B
                empty names ‖ id,,,¶1,bolt,4,A¶2,nut,9,B ‖ id··· / 1·bolt·4·A / 2·nut·9·B
                empty names over text ‖ name,,¶Ann,Oslo,cook¶Bob,Oslo,cook ‖ name·· / Ann·Oslo·cook / Bob·Oslo·cook
                unnamed index over bad values ‖ ,a,b¶x,lost,gone¶y,1,2¶z,3,4 ‖ ·a·b / x·lost·gone / y·1·2 / z·3·4
                bad value in the first row ‖ name,score¶Ann,absent¶Bob,4¶Cy,5 ‖ name·score / Ann·absent / Bob·4 / Cy·5
                short first row ‖ item,qty,bay¶bolt,4¶nut,9,B¶pin,2,C ‖ refuse bad_rows
                long first row ‖ item,qty¶bolt,4,A¶nut,9¶pin,2 ‖ refuse bad_rows
                ragged first row, no header ‖ 1,2¶3,4,5¶6,7,9 ‖ refuse bad_rows
                gap under the header ‖ name,city¶¶Ann,Oslo¶Bob,Rome ‖ name·city / Ann·Oslo / Bob·Rome
                gap under one name ‖ name¶¶Ann¶Bob ‖ name / Ann / Bob
                double spacing ‖ name,score¶¶Ann,absent¶¶Bob,4¶¶Cy,5 ‖ name·score / Ann·absent / Bob·4 / Cy·5
                second header ‖ item,qty¶bolt,4¶¶item,qty¶nut,9¶pin,2 ‖ item·qty / bolt·4 / item·qty / nut·9 / pin·2
                header with a hash ‖ # id,qty¶1,4 ‖ # id·qty / 1·4
                one name with a hash ‖ # of items¶few¶many ‖ # of items / few / many
                names with colons ‖ name:,city:¶Ann,Oslo ‖ name:·city: / Ann·Oslo
                labels as data ‖ height:,12¶width:,13 ‖ no header / height:·12 / width:·13
                mostly empty columns ‖ a,b,c,,,,,¶d,e,f,,,,,¶g,h,i,,,,,¶j,k,l,m,n,o,p,q ‖ a·b·c····· / d·e·f·∅·∅·∅·∅·∅ / g·h·i·∅·∅·∅·∅·∅ / j·k·l·m·n·o·p·q
                """);
    }

    @TestFactory
    Stream<DynamicTest> tellsAHeaderFromData() {
        return new SmallFiles(folder).cases("""
                text ‖ name,city¶Ann,Oslo ‖ name·city / Ann·Oslo
                text and numbers ‖ Ann,31¶Bob,42 ‖ no header / Ann·31 / Bob·42
                codes ‖ 00731,bolt¶00732,nut ‖ no header / 00731·bolt / 00732·nut
                one column of numbers ‖ 4¶9 ‖ no header / 4 / 9
                counting rows ‖ 1,2,3¶4,5,6 ‖ no header / 1·2·3 / 4·5·6
                years over amounts ‖ region,2025,2026¶North,40,55 ‖ region·2025·2026 / North·40·55
                years over years ‖ Ann,1990,1995¶Bob,1984,2001 ‖ no header / Ann·1990·1995 / Bob·1984·2001
                dates over amounts ‖ region,2026-01-31,2026-02-28¶North,40,55 ‖ region·2026-01-31·2026-02-28 / North·40·55
                numbered columns ‖ ,0,1,2¶a,7,4,9 ‖ ·0·1·2 / a·7·4·9
                only a header ‖ item,qty ‖ item·qty
                only a header of years ‖ region,2025,2026 ‖ region·2025·2026
                only a row ‖ 7,bolt,2026-01-31 ‖ no header / 7·bolt·2026-01-31
                units ‖ item,mass,price¶,kg,$¶bolt,4,2¶nut,9,3 ‖ item·mass·price / bolt·4·2 / nut·9·3
                units in brackets ‖ time,flow¶[s],[l/min]¶1,4¶2,9 ‖ time·flow / 1·4 / 2·9
                a unit beside a value ‖ item,mass¶bolt,kg¶nut,9¶pin,2 ‖ item·mass / bolt·kg / nut·9 / pin·2
                separator after every row ‖ item,qty¶bolt,4,¶nut,9, ‖ item·qty / bolt·4 / nut·9
                separator after the header ‖ item,qty,¶bolt,4¶nut,9 ‖ item·qty / bolt·4 / nut·9
                """);
    }

    @TestFactory
    Stream<DynamicTest> asksWhereTheStartCanBeReadTwoWays() {
        return new SmallFiles(folder).cases("""
                a word among numbers ‖ 1,lost,4¶2,5,6¶3,7,9 ‖ ask --header none --header 1
                one year over amounts ‖ name,2025¶Ann,40¶Bob,55 ‖ ask --header 1 --header none
                a word for NULL ‖ Ann,NA¶Bob,4 ‖ ask --header 1 --header none
                addresses ‖ ann@example.org¶bob@example.org ‖ ask --header 1 --header none
                recurring values ‖ Ann,Oslo,cook¶Bob,Oslo,cook ‖ ask --header 1 --header none
                a missing name or a bad value ‖ id,,,score¶x,Ann,Oslo,absent¶y,Bob,Rome,4¶z,Cy,Graz,5 ‖ ask --header 2 --header 1 --header none
                a short title over two columns ‖ Staff list,¶name,city¶Ann,Oslo ‖ ask --header 2 --header 1 --header none
                sparse rows of text ‖ name,,¶Ann,,¶Bob,Rome,cook¶Cy,Graz,clerk ‖ ask --header 3 --header 1 --header none
                two tables ‖ item,qty¶bolt,4¶nut,9¶pin,2¶¶a,b,c,d¶1,2,3,5¶5,6,7,8¶9,1,2,3 ‖ ask --header 6 --header 1 --header none
                short header ‖ item,qty¶bolt,4,A¶nut,9,B ‖ ask --short-rows pad --header 2 --delimiter tab
                a list with commas ‖ Home address¶4 Mill Lane, Leeds, UK¶9 High St, York, GB ‖ ask --short-rows pad --header 2 --delimiter tab
                """);
    }

    @TestFactory
    Stream<DynamicTest> obeysTheOptions() {
        return new SmallFiles(folder).cases("""
                no header ‖ name,city¶Ann,Oslo ‖ no header / name·city / Ann·Oslo ‖ header=none
                a later row ‖ a,b¶c,d¶1,2 ‖ c·d / 1·2 ‖ header=2
                an empty row ‖ a,b¶¶1,2 ‖ refuse column_name ‖ header=2
                units as data ‖ a,b¶kg,m¶1,2¶3,4 ‖ a·b / kg·m / 1·2 / 3·4 ‖ header=1
                padding ‖ item,qty¶bolt,4,A¶nut,9,B¶pin ‖ item·qty· / bolt·4·A / nut·9·B / pin·∅·∅ ‖ short-rows=pad
                names ‖ a,b¶1,2 ‖ x·b / 1·2 ‖ columns=x
                unnamed spaces ‖ a,b,¶1,2," " ‖ a·b / 1·2
                unnamed spaces, as written ‖ a,¶1," "¶2, ‖ a· / 1·  / 2·∅ ‖ all-text ‖ header=1
                repeated names ‖ a,b¶1,2 ‖ refuse column_name ‖ columns=x,x
                """);
    }

    @Test
    void listsTheRowsThatItSkips() throws IOException {
        Path file = new SmallFiles(folder).write("Stock report¶Account:,4471¶item,mass,bay¶,kg,¶bolt,4,A¶nut,9,B");
        assertThat(SmallFiles.read(file).outcome().notes())
                .anyMatch(note -> note.contains("\"Stock report\", \"Account: 4471\""))
                .anyMatch(note -> note.contains("units at line 4"));
    }

    @Test
    void skipsTwentyTitlesAndAnyCommentsButAsksAboutMore() throws IOException {
        SmallFiles files = new SmallFiles(folder);
        String table = "item,qty¶bolt,4¶nut,9";
        String read = "item·qty / bolt·4 / nut·9";
        assertThat(SmallFiles.table(files.write("A line of title¶".repeat(20) + table)))
                .isEqualTo(read);
        assertThat(SmallFiles.table(files.write("# a comment, too, here¶".repeat(150) + table)))
                .isEqualTo(read);
        assertThat(SmallFiles.table(files.write("A line of title¶".repeat(21) + table)))
                .startsWith("ask --header 22");
    }
}
