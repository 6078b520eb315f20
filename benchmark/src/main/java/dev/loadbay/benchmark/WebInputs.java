package dev.loadbay.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes the files that the web app's benchmark reads. Takes the project's root and the inputs' folder. */
public final class WebInputs {
    private WebInputs() {}

    public static void main(String[] arguments) throws IOException {
        Path data = Path.of(arguments[1]).toAbsolutePath();
        Inputs inputs = new Inputs(data);
        CommandLineClient commands = new CommandLineClient(Path.of(arguments[0]), data.resolve("long-history"));
        if (!Files.exists(commands.home())) {
            LongHistory.make(commands, inputs);
        }
        for (int rows : Tour.SIZES) {
            Tour.inEveryFormat(commands, inputs, rows);
        }
        inputs.csv(Shape.ORDERS, 1000);
        inputs.csv(Shape.ORDERS, 5_000_000);
        inputs.csv(Shape.NOTES, 1_500_000);
        inputs.csv(Shape.WIDE, 200_000);
        inputs.xlsx(500_000);
    }
}
