package dev.loadbay.benchmark;

import java.io.IOException;
import java.nio.file.Path;

/** Makes the files that the web app's benchmark reads, in the folder that it is given. */
public final class WebInputs {
    private WebInputs() {}

    public static void main(String[] arguments) throws IOException {
        Inputs inputs = new Inputs(Path.of(arguments[0]).toAbsolutePath());
        inputs.csv(Shape.ORDERS, 1000);
        inputs.csv(Shape.ORDERS, 5_000_000);
        inputs.csv(Shape.NOTES, 1_500_000);
        inputs.csv(Shape.WIDE, 200_000);
        inputs.xlsx(500_000);
    }
}
