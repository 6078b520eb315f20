package dev.loadbay.formats.excel;

import dev.loadbay.core.FileKind;
import dev.loadbay.core.Words;
import dev.loadbay.core.load.FileFormat;
import dev.loadbay.core.load.Load;
import dev.loadbay.core.plan.ImportPlan;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a workbook of one sheet, from which every value reads back equal. */
public final class XlsxOutput implements FileFormat {
    @Override
    public FileKind kind() {
        return FileKind.of("Excel workbook", "xlsx");
    }

    @Override
    public Load start(ImportPlan plan, Path file, boolean forSpreadsheet) throws IOException {
        if (plan.columns().size() > Area.MOST_COLUMNS) {
            throw XlsxLoad.tooLarge(
                    "A sheet holds " + Words.count(Area.MOST_COLUMNS, "column") + ", and the table has more.");
        }
        return new XlsxLoad(plan, file);
    }
}
